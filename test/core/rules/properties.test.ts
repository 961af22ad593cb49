import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readBody } from '../../../src/core/model/markdown';
import { findBlock } from '../../../src/core/rules/block';
import { HOST_IDS } from '../../../src/core/rules/rule';
import { entryFor } from '../../../src/core/rules/wording';
import { effort } from '../../support/effort';
import { lookAt, PROJECT, pathOf } from '../../support/memoryDisk';
import { byPath, run, undone } from '../../support/plans';
import { BEGIN, END, LIST } from '../../support/rules';

const { parser } = lookAt({}).world;

const PIECES = [
  ...[
    'word',
    ' ',
    ' ',
    '\n',
    '\n\n',
    '\n  ',
    '\t',
    '部署',
    '😀',
    '*',
    '**',
    '_',
    '(',
    ')',
    '[',
    '](x)',
    '\\',
    '#',
    '> ',
  ],
  ...['@word', '@./a.md', '@~/b', 'a@b.c', '`', '``', '`code`', '`run @a.md now`', '\n```\n', '\n~~~\n', '- ', '1. '],
  ...['<!--', '-->', `\n${BEGIN}\n`, `\n${END}\n`, '---', '\n---\n', 'paths: x', '\n- when: x', '\n- off', '<<<<<<< a'],
];
const awkward = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 12 })
  .map((pieces) => pieces.join(''))
  .filter((text) => text.trim() !== '');

const handWritten = fc
  .record({
    bom: fc.constantFrom('', '', '\uFEFF'),
    parts: fc.subarray([
      '---\ntitle: x\n---\n',
      '# Title\n\n',
      '- mine\n',
      `\n\`\`\`\n${BEGIN}\n\`\`\`\n`,
      '<!-- other:begin -->\ntheirs\n<!-- other:end -->\n',
      '\n\n',
      'Last line',
    ]),
    eol: fc.constantFrom('\n', '\r\n'),
    mixed: fc.constantFrom('', '', '\n', '\r\n'),
  })
  .map(({ bom, parts, eol, mixed }) => bom + parts.join('').replaceAll('\n', eol) + mixed);

const NAMES = ['AGENTS.md', 'GEMINI.md', '.claude/CLAUDE.md', 'CLAUDE.local.md', 'AGENTS.override.md'];
const trees = fc.record(
  {
    ...Object.fromEntries(
      [
        ...NAMES,
        '.github/copilot-instructions.md',
        '.clinerules',
        '.commandcode/AGENTS.md',
        'pkg/CLAUDE.md',
        'lib/AGENTS.md',
      ].map((name) => [name, handWritten]),
    ),
    'CLAUDE.md': fc.oneof(handWritten, fc.constant('@AGENTS.md\n')),
    '~/CLAUDE.md': fc.constant('Above.\n'),
    '~/.claude/CLAUDE.md': handWritten,
    '~/.codex/AGENTS.md': handWritten,
    'opencode.json': fc.constantFrom(
      '{}',
      '{ "a": 1 }',
      '\uFEFF{\r\n\t// why\r\n\t"instructions": [\r\n\t\t"x.md" // x\r\n\t],\r\n}',
      '{"instructions":[]}',
      '{',
    ),
  },
  { requiredKeys: [], noNullPrototype: true },
);
/** Most projects have few of these files. */
const sparse = fc
  .tuple(trees, trees)
  .map(([a, b]) =>
    Object.fromEntries(
      Object.entries(a).filter(([name]) => name in b && name.length % 5 !== Object.keys(b).length % 5),
    ),
  );

const rules = fc.array(
  fc.record(
    {
      text: awkward,
      when: fc.constantFrom('editing', 'before @you `go'),
      paths: fc.subarray(['src/**', '*.{ts,js}', '!gen/**']),
      tools: fc.subarray([...HOST_IDS], { maxLength: 2 }),
    },
    { requiredKeys: ['text'] },
  ),
  { minLength: 1, maxLength: 4 },
);
const cases = fc.record({
  tree: sparse,
  rules,
  tools: fc.subarray([...HOST_IDS], { minLength: 1 }),
  global: fc.constantFrom(false, false, true),
});

const listed = ({ tree, rules: all, global }) =>
  all.reduce((files, rule) => run(files, { op: 'addRule', ...rule, global }).files, byPath(tree));

test('sync twice equals sync once, and sync then unsync changes nothing', () => {
  fc.assert(
    fc.property(cases, (given) => {
      const { tools, global } = given;
      const start = listed(given);
      const { files, plan } = run(start, { op: 'syncRules', tools, global });
      expect(run(files, { op: 'syncRules', global }).plan.changes).toEqual([]);
      expect(run(files, { op: 'unsyncRules', global }).files).toEqual(start);
      expect(undone(files, plan)).toEqual(start);
      for (const { path, before, after } of plan.changes) {
        if (!path.endsWith('.json')) expect(after.startsWith(before ?? '')).toBe(true);
        expect(path.startsWith(`${PROJECT}/`)).toBe(!global);
      }
      for (const { before, after } of plan.sync.loads)
        expect(after.files.map(({ path }) => path)).toEqual(
          expect.arrayContaining(before.files.map(({ path }) => path)),
        );
      if (plan.sync.findings.length === 0)
        expect(plan.sync.loads.filter(({ due, after }) => after.rules < due)).toEqual([]);
    }),
    { ...effort(120), endOnFailure: true },
  );
});

test('after any change of the list or the hosts, a sync settles, and an unsync still gives back every byte', () => {
  fc.assert(
    fc.property(cases, cases, (first, second) => {
      const { global } = first;
      const start = listed(first);
      const synced = run(start, { op: 'syncRules', tools: first.tools, global }).files;
      const changed = listed({
        tree: run(synced, { op: 'removeRule', rule: { rule: '1' }, global }).files,
        rules: second.rules,
        global,
      });
      const { files } = run(changed, { op: 'syncRules', tools: second.tools, drop: first.tools.slice(1, 3), global });
      if (first.tools.length + second.tools.length > 3)
        expect(run(files, { op: 'syncRules', global }).plan.changes).toEqual([]);
      const list = pathOf(global ? `~/${LIST}` : LIST);
      expect(run(files, { op: 'unsyncRules', global }).files).toEqual({ ...start, [list]: changed[list] });
    }),
    { ...effort(50), endOnFailure: true },
  );
});

test('the list gives back each text as it was added', () => {
  fc.assert(
    fc.property(awkward, awkward, (first, second) => {
      const { files } = run({}, { op: 'addRule', text: first, when: 'x' });
      const tidy = (text) => text.replace(/[ \t]+$/gm, '').trim();
      expect(run(files, { op: 'addRule', text: second }).plan.rule).toMatchObject({
        number: 2,
        text: tidy(second),
        when: null,
        enabled: true,
      });
      expect(run(files, { op: 'changeRule', rule: { rule: '1' }, change: { off: true } }).plan.rule).toMatchObject({
        text: tidy(first),
        when: 'x',
        enabled: false,
      });
    }),
    { ...effort(500), endOnFailure: true },
  );
});

test('a rule stays text: it holds no import, comment or marker, and leaves the next rule alone', () => {
  fc.assert(
    fc.property(awkward, fc.option(awkward), (text, when) => {
      const entry = entryFor(parser, { text: text.trim(), when: when?.replace(/\s+/g, ' ').trim() });
      const file = `${BEGIN}\n${entry}\n- Next.\n${END}\n`;
      const body = readBody(parser, file);
      expect([body.imports, body.text.trim()]).toEqual([[], `${entry}\n- Next.`]);
      expect(findBlock(parser, file).chunks).toHaveLength(2);
      // Gemini CLI pairs backticks over the whole file, and imports what follows white space outside them.
      expect(`${entry}\n\` @x\``.replace(/(`+)[\s\S]*?\1/g, 'x')).not.toMatch(/\s@[A-Za-z./]/);
      expect(entry.match(/word/g)?.length ?? 0).toBe(`${text}${when}`.match(/word/g)?.length ?? 0);
    }),
    { ...effort(2000), endOnFailure: true },
  );
});
