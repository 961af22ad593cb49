import fc from 'fast-check';
import { expect, test } from 'vitest';
import { effort } from '../../support/effort';
import { pathOf } from '../../support/memoryDisk';
import { byPath, planOn, run, undone } from '../../support/plans';

const FILES = ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md', '.cursorrules'];
const sentence = (id, verb = 'holds') => `P${id}x ${verb} for part${id} of area${id} in zone${id} and tier${id}.`;

/** Each passage has a mark of its own, such as P3x. What stands under "Never" has a mark with a B. */
const SHAPES = {
  paragraph: (id, words) => `${words(id)}\n`,
  wrapped: (id, words) => `${words(id).replace(' of ', '\nof ')}\n`,
  items: (id, words, bullet) =>
    `${bullet} ${words(id)}\n  ${bullet} ${words(`${id}a`)}\n${bullet} ${words(`${id}b`)}\n`,
  steps: (id, words) => `1. ${words(id)}\n2. ${words(`${id}a`)}\n`,
  table: (id, words) => `| T${id} | Note |\n| - | - |\n| r${id} | ${words(id)} |\n| s${id} | ${words(`${id}a`)} |\n`,
  code: (id, words) => `\`\`\`sh\n# ${words(id)}\n\n- ${words(`${id}a`)}\n\`\`\`\n`,
  lead: (id, words, bullet) => `Never:\n${bullet} ${words(`${id}B`)}\n${bullet} ${words(`${id}aB`)}\n\n${words(id)}\n`,
  label: (id, words, bullet) => `**Never**\n\n${bullet} ${words(`${id}B`)}\n\n**Always**\n\n${bullet} ${words(id)}\n`,
  heading: (id, words) => `## Topic${id}\n\n${words(id)}\n`,
  subheading: (id, words) => `### Detail${id}\n${words(id)}\n`,
  own: (id, words, bullet) => `${bullet} Claude: ${words(id)}\n`,
  comment: (id) => `<!-- P${id}x -->\n`,
  rule: () => '---\n',
};

const repository = fc
  .array(fc.constantFrom(...Object.keys(SHAPES)), { minLength: 3, maxLength: 12 })
  .chain((shapes) => {
    const fate = fc.constantFrom('same', 'same', 'same', 'same', 'same', 'missing', 'reworded');
    const copy = fc.record({
      fates: fc.array(fate, { minLength: shapes.length, maxLength: shapes.length }),
      bullet: fc.constantFrom('-', '*'),
      title: fc.boolean(),
    });
    const textOf = (name, { fates, bullet, title }) => {
      const passages = shapes.flatMap((shape, at) => {
        const words = (id) => sentence(id, fates[at] === 'reworded' && id === at ? 'counts' : 'holds');
        return fates[at] === 'missing' ? [] : SHAPES[shape](at, words, bullet);
      });
      return [...(title ? [`# ${name}\n`] : []), 'Opening words.\n', ...passages].join('\n');
    };
    return fc
      .tuple(fc.subarray(FILES, { minLength: 2 }), fc.tuple(...FILES.map(() => copy)))
      .map(([names, copies]) => Object.fromEntries(names.map((name, at) => [name, textOf(name, copies[at])])));
  });

/** What the agent of one file gets, by the plainest reading: the file, and the shared one if it leads there. Cursor reads CLAUDE.md too. */
function reaching(files, name) {
  const [own = '', shared = ''] = [name, 'AGENTS.md'].map((one) => files[pathOf(one)]);
  if (name === '.cursorrules') return [own, shared, files[pathOf('CLAUDE.md')] ?? ''];
  return name !== 'AGENTS.md' && /^@.*AGENTS\.md/m.test(own) ? [own, shared] : [own];
}
const wordingsIn = (texts) => texts.join('\n').match(/P\w+x(?: holds| counts)?/g) ?? [];
const timesOf = (list, item) => list.filter((other) => other === item).length;

test('no agent loses a passage or newly gets one twice, bans stay bans, a second run changes nothing, and undo is exact', () => {
  let changedRuns = 0;
  fc.assert(
    fc.property(repository, (tree) => {
      const { plan, files } = run(tree, { op: 'unifyRules' });
      changedRuns += Number(plan.changes.length > 0);
      for (const name of Object.keys(tree)) {
        const [before, after] = [byPath(tree), files].map((state) => wordingsIn(reaching(state, name)));
        expect(before.filter((wording) => !after.includes(wording))).toEqual([]);
        // Two versions of a code block are each kept whole, with the lines that they have in common.
        const prose = wordingsIn(reaching(files, name).map((text) => text.replace(/```sh.*?```/gs, '')));
        expect(prose.filter((one) => timesOf(prose, one) > Math.max(1, timesOf(before, one)))).toEqual([]);
      }
      for (const text of Object.values(files))
        for (const { 0: mark, index } of text.matchAll(/(?<=^[-*] (?:Claude: )?)P\w+x/gm)) {
          const label =
            text
              .slice(0, index)
              .match(/^(?:\*\*\w+\*\*|Never:|#.*|---|[P|].*)$/gm)
              ?.at(-1) ?? '';
          expect(label.includes('Never'), `${mark} in\n${text}`).toBe(mark.endsWith('Bx'));
        }
      expect(planOn(files, { op: 'unifyRules' }).changes).toEqual([]);
      expect(undone(files, plan)).toEqual(byPath(tree));
    }),
    effort(60),
  );
  expect(changedRuns).toBeGreaterThan(effort(60).numRuns / 2);
});

test.for([
  ['CRLF and a BOM', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ['lone CRs', (text) => text.replaceAll('\n', '\r')],
  ['no last line end', (text) => text.trimEnd()],
])('files with %s give the same text, with their own line ends', ([, save]) => {
  const plain = (text) => text.replace('\uFEFF', '').replace(/\r\n?/g, '\n').trim();
  const endsOf = (text) => new Set(text.match(/\r\n?|\n/g));
  const map = (files, change) => Object.fromEntries(Object.entries(files).map(([path, text]) => [path, change(text)]));
  fc.assert(
    fc.property(repository, (tree) => {
      const [clean, saved] = [tree, map(tree, save)].map((one) => run(one, { op: 'unifyRules' }).files);
      expect(map(saved, plain)).toEqual(map(clean, plain));
      for (const name of Object.keys(tree)) {
        expect([...endsOf(saved[pathOf(name)])].filter((end) => !endsOf(save('a\nb\n')).has(end))).toEqual([]);
        expect(saved[pathOf(name)].startsWith('\uFEFF')).toBe(save('').startsWith('\uFEFF'));
      }
    }),
    effort(15),
  );
});
