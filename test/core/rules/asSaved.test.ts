import { describe, expect, test } from 'vitest';
import { rulesReport } from '../../../src/app/rules/reports';
import { recognised } from '../../support/imports';
import { lookAt, PROJECT, pathOf } from '../../support/memoryDisk';
import { byPath, run } from '../../support/plans';
import { BEGIN, END, LIST, sync } from '../../support/rules';

const CONFLICT = '<<<<<<< HEAD\n- a\n=======\n- b\n>>>>>>> other\n';
const APPENDED = [...'- Yak.\r\n'].map((unit) => `${unit}\0`).join('');

describe('a list', () => {
  const first = (text) => rulesReport(lookAt({ [LIST]: text }), PROJECT, {}).rules[0];

  test.for(['“*.ts”, ‘src/**’', '\\*.ts, src/\\*\\*', '[“*.ts”, “src/**”]'])('takes %s for two globs', (globs) => {
    expect(first(`- A.\n  - paths: ${globs}\n`).paths).toEqual(['*.ts', 'src/**']);
  });

  test('takes agents in smart quotes', () => {
    expect(first('- A.\n  - tools: “Codex”; ‘cursor’\n').tools).toEqual(['codex', 'cursor']);
  });

  test('that is indented with tabs keeps a new field under its rule', () => {
    const { at } = run(
      { [LIST]: '\t- A.\n\t- B.\n' },
      { op: 'changeRule', rule: { rule: '1' }, change: { off: true } },
    );
    expect(at(LIST)).toBe('\t- A.\n\t  - off\n\t- B.\n');
  });

  test('is not changed so that one rule swallows another', () => {
    expect(() => run({ [LIST]: '- A.\n - B.\n  - C.\n' }, { op: 'removeRule', rule: { rule: '2' } })).toThrow(
      /would not read as meant .* indentation/,
    );
  });

  test('that Windows PowerShell has appended to is refused', () => {
    expect(() => sync({ [LIST]: `- Zebra.\n${APPENDED}` }, 'codex')).toThrow(/rules.md:2 has text in UTF-16/);
  });
});

describe('sync.json', () => {
  const toolsOf = (text) => sync({ [LIST]: '- A.\n', '.memlens/sync.json': text }).plan.sync.tools;

  test('may have a BOM, CRLF and capitals', () => {
    expect(toolsOf('\uFEFF{\r\n\t"tools": ["Codex"]\r\n}')).toEqual(['codex']);
  });

  test.for([
    [`{\n${CONFLICT}}`, /sync.json:2 has a merge conflict/],
    ['{\n"tools": [“codex”]}', /sync.json:2 cannot be read, because it is not valid JSON/],
    ['{"tools": ["claude"]}', /there is no agent "claude"/],
    ['', /"tools" is missing/],
  ])('holding %j is refused with the cause', ([text, message]) => {
    expect(() => toolsOf(text)).toThrow(message);
  });
});

describe('a block', () => {
  const list =
    '- Prefer *named* exports,  and\n  __bold__ *.ts `_a`.\n- Steps:\n  1. one\n  1. two\n  ```py\n  if a:\n    b\n  ```\n- |a|b|\n  |-|-|\n';
  const { files } = sync({ [LIST]: list }, 'codex');
  const AGENTS = pathOf('AGENTS.md');
  const formatted = {
    ...files,
    [AGENTS]: files[AGENTS]
      .replace('*named* exports,  and\n  __bold__ *.ts', '_named_\n  exports, and **bold** \\*.ts')
      .replace('1. two', '2. two')
      .replace('|a|b|\n  |-|-|', '| a   | b   |\n  | --- | --- |')
      .replace(/^ {2}/gm, '    '),
  };
  const check = (tree) => sync(tree, undefined, { check: true }).plan.sync;

  test('that Prettier has formatted is in sync, still delivers, and follows the list', () => {
    expect(check(formatted)).toMatchObject({ targets: [{ state: 'in-sync' }], loads: [{ before: { rules: 3 } }] });
    expect(sync({ ...formatted, [pathOf(LIST)]: list.replace('__bold__', '**bold**') }).at('AGENTS.md')).toContain(
      '*named* exports,  and\n  **bold**',
    );
  });

  test.for([
    ['`_a`', '`*a`'],
    ['      b', '    b'],
  ])('in whose code %j has become %j was edited by hand', ([old, fresh]) => {
    expect(check({ ...formatted, [AGENTS]: formatted[AGENTS].replace(old, fresh) }).targets[0].state).toBe('edited');
  });

  test('with a fence that is left open is not adopted, and the fence is named', () => {
    const tree = { [LIST]: '- A.\n', 'AGENTS.md': `${BEGIN}\n- A.\n~~~\n${END}\n` };
    expect(() => run(tree, { op: 'adoptRules' })).toThrow(/AGENTS.md:3 opens a code block that runs on/);
  });

  test('does not begin after U+2028, where the text before it would be lost', () => {
    const tree = byPath({ [LIST]: '- A.\n', 'AGENTS.md': `Mine.\u2028${BEGIN}\n${END}\n` });
    expect(() => run(tree, { op: 'unsyncRules' })).toThrow(/never begins/);
  });
});

describe('an import', () => {
  test.for([
    ['.cursor/rules/a.mdc', 'globs: "src/**", "a/*.ts" # mine\nalwaysApply: false # not yet'],
    ['.cursor/rules/a.mdc', 'globs:\n  [\n    "src/**",\n    "a/*.ts",\n  ]'],
    ['.clinerules/a.md', 'paths: [src/**, a/*.ts]'],
    ['.clinerules/a.md', 'paths:\n\t- "src/**" # code\n\n\t# and\n\t- a/*.ts\nother: 1'],
    ['.github/instructions/a.instructions.md', 'applyTo: >-\n  src/**,\n  a/*.ts'],
  ])('reads the scope of %s from %j', ([name, fields]) => {
    for (const eol of ['\n', '\r\n'])
      expect(recognised({ [name]: `---\n${fields}\n---\n- Zebra.\n`.replaceAll('\n', eol) })).toEqual([
        { text: 'Zebra.', when: '', paths: ['src/**', 'a/*.ts'] },
      ]);
  });

  test.for([
    ['description: >\n  Fixing\n  bug #1', 0],
    ['description: x\nalwaysApply: True # really', 1],
  ])('reads from %j whether a rule always loads', ([fields, offers]) => {
    expect(recognised({ '.cursor/rules/a.mdc': `---\n${fields}\n---\n- Zebra.\n` })).toHaveLength(offers);
  });

  test.for([
    ['GEMINI.md', `# A\n${CONFLICT}`, /GEMINI.md:2 has a merge conflict/],
    ['GEMINI.md', `- A.\n${APPENDED}`, /GEMINI.md:2 has text in UTF-16/],
    ['GEMINI.md', `${BEGIN}\n- A.\n`, /never ends/],
    ['.cursor/rules/a.mdc', '# A\n---\nglobs: a\n---\n- A.\n', /scope that no agent reads: .* very first line/],
  ])('from %s holding %j is refused, and other files can still be named', ([name, text, message]) => {
    const tree = { [name]: text, 'CLAUDE.md': '- Zebra.\n' };
    expect(() => recognised(tree)).toThrow(message);
    expect(recognised(tree, { files: [pathOf('CLAUDE.md')] })).toMatchObject([{ text: 'Zebra.' }]);
  });

  test('takes a conflict in a code block for an example', () => {
    expect(recognised({ 'GEMINI.md': `- Use tabs.\n\n## Never commit\n\`\`\`\n${CONFLICT}\`\`\`\n` })).toHaveLength(1);
  });
});
