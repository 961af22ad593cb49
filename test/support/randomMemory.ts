import fc from 'fast-check';
import { DAY, NOW, note } from './memoryDisk';

const WORDS = [
  'deploy',
  'staging',
  'first',
  'cache',
  // A line that ends in a dash goes on in the next one.
  '— then',
  '部署之前',
  '확인',
  '😀',
  '@owner',
  '`npm test`',
  'a: b',
  '#12',
  '---',
  '<b>',
];
const words = (max) =>
  fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: max }).map((list) => list.join(' '));

/** Each shape makes the lines of one piece of an index, from a number, a note's file name and some words. */
const ENTRIES = [
  (n, file, text) => `- [Title ${n}](${file}) — ${text}`,
  (n, file, text) => `- [Title ${n}](./${file}): ${text}`,
  (n, file) => `* [Title (${n}) says it all](${file})`,
  (n, file, text) => `- ★ [**Title ${n}**](${file}) — ${text}`,
  (n, file, text) => `- [Title ${n}](${file}) — ${text}\n  wrapped ${n} ${text}`,
  (n, file, text) => `- ${file} — ${n} ${text}`,
  (n, file, text) => `- [[${file.slice(0, -3)}]] ${n} ${text}`,
  (n, file, text) => `- Group ${n}\n  - [Title ${n}](${file}) — ${text}`,
  (n, file, text) =>
    `\n| File | Hook ${n} |\n| --- | --- |\n| \`${file}\` | ${n} ${text} |\n| other ${n} | ${text} |\n`,
];
const OTHERS = [
  (n, text) => `\n## Section ${n} ${text}\n`,
  (n) => `\n### Part ${n}`,
  (n, text) => `Fact ${n}. ${text}`,
  (n, text) => `\nParagraph ${n} ${text}\ngoes on ${n}.\n`,
  (n, text) => `\nRun this ${n}:\n\n\`\`\`sh\n# not a heading ${n}\n\n- [x](not-a-link.md) ${text}\n\`\`\`\n`,
  (n, text) => `\n<!-- comment ${n} ${text} -->\n`,
  (n, text) => `\n> quote ${n} ${text}\n`,
  (n) => `\n---\n\nAfter a rule ${n}\n`,
  (n, text) => `- plain item ${n} ${text}`,
  (n) => `\n**Label ${n}**`,
  (n, text) => `Leads in ${n}:\n1. step ${n} ${text}\n2. then ${n}`,
];

const piece = fc.record({
  isEntry: fc.boolean(),
  shape: fc.nat(98),
  text: fc.oneof(
    { weight: 40, arbitrary: words(12) },
    { weight: 1, arbitrary: words(12).map((text) => `${text} `.repeat(300).trim()) },
  ),
  type: fc.constantFrom('user', 'feedback', 'project', 'project', 'reference'),
  age: fc.nat(300),
});

/** A memory folder in the shapes of real ones: `tree` and `times` for `lookAt`, and the names of its `notes`. */
export function memories({ minLength = 2, maxLength, folder = 'memory', prefix = 'note' }) {
  return fc
    .record({
      pieces: fc.array(piece, { minLength, maxLength, size: 'max' }),
      top: fc.constantFrom('', '# Memory\n\n', '---\nkey: value\n---\n# Memory\n'),
      eol: fc.constantFrom('\n', '\r\n'),
      bom: fc.constantFrom('', '\uFEFF'),
      lastEnd: fc.constantFrom('', '\n'),
    })
    .map(({ pieces, top, eol, bom, lastEnd }) => {
      const [tree, times, notes] = [{}, {}, []];
      const save = (text) => bom + text.replaceAll('\n', eol);
      const lines = pieces.map(({ isEntry, shape, text, type, age }, n) => {
        if (!isEntry && n > 1) return OTHERS[shape % OTHERS.length](n, text);
        const name = `${prefix}-${n}`;
        const related = notes.length > 0 ? `See [the other](${notes.at(-1)}) and [[${notes[0].slice(0, -3)}]].\n` : '';
        tree[`${folder}/${name}.md`] = save(note(name, type, `Body ${n} of ${folder}: ${text}\n${related}`));
        times[`${folder}/${name}.md`] = NOW - age * DAY;
        notes.push(`${name}.md`);
        return ENTRIES[shape % ENTRIES.length](n, `${name}.md`, text);
      });
      tree[`${folder}/MEMORY.md`] = save(top + lines.join('\n') + lastEnd);
      return { tree, times, notes };
    });
}
