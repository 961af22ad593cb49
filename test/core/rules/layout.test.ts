import { describe, expect, test } from 'vitest';
import { HOST_IDS } from '../../../src/core/rules/rule';
import { lookAt, PROJECT, pathOf } from '../../support/memoryDisk';
import { byPath, run } from '../../support/plans';
import { holding, LIST, shortName, sync } from '../../support/rules';

const ONE = { [LIST]: '- Zebra.\n' };
const SCOPED = { [LIST]: '- Zebra.\n  - paths: `src/**`, `*.{ts,tsx}`, `/Makefile`, `!src/gen/**`\n' };
const FOUR = 'claude-code,codex,opencode,gemini-cli';
const mine = (...names) => Object.fromEntries(names.map((name) => [name, `Mine, in ${name}.\n`]));
const claudeGets = (files, reads = []) => {
  const context = lookAt(files).context(PROJECT);
  return [...context.launch, ...context.afterReads(reads.map(pathOf))].filter(({ text }) => text.includes('Zebra'))
    .length;
};

describe('the smallest set of files that hides nothing', () => {
  test.for([
    ['no files', {}, FOUR, ['AGENTS.md', 'GEMINI.md']],
    ['no files', {}, 'claude-code', ['.claude/rules/memlens.md']],
    ['no files', {}, 'codex,cursor,copilot,windsurf,cline,command-code', ['AGENTS.md']],
    ['CLAUDE.md', mine('CLAUDE.md'), FOUR, ['AGENTS.override.md', 'CLAUDE.md', 'GEMINI.md']],
    ['CLAUDE.md', mine('CLAUDE.md'), 'codex', ['AGENTS.override.md']],
    ['CLAUDE.md', mine('CLAUDE.md'), 'command-code,cline', ['.clinerules/memlens.md', '.commandcode/AGENTS.md']],
    ['CLAUDE.md', mine('CLAUDE.md'), 'claude-code,gemini-cli,copilot', ['.claude/CLAUDE.md', 'GEMINI.md']],
    ['AGENTS.md', mine('AGENTS.md'), FOUR, ['AGENTS.md', 'GEMINI.md']],
    ['both', mine('AGENTS.md', 'CLAUDE.md'), 'claude-code,codex', ['AGENTS.md', 'CLAUDE.md']],
    ['both', mine('AGENTS.md', 'CLAUDE.md'), 'claude-code,codex,cursor', ['.claude/rules/memlens.md', 'AGENTS.md']],
    ['an importing pair', { ...mine('AGENTS.md'), 'CLAUDE.md': '@AGENTS.md\n' }, 'claude-code,codex', ['AGENTS.md']],
    ['an empty CLAUDE.md', { ...mine('AGENTS.md'), 'CLAUDE.md': '' }, 'claude-code', ['AGENTS.md']],
    ['an override', mine('AGENTS.md', 'AGENTS.override.md'), 'codex', ['AGENTS.override.md']],
    ['a nested CLAUDE.md', mine('pkg/CLAUDE.md'), 'opencode', ['.memlens/opencode.md']],
    ["Command Code's own file", mine('.commandcode/AGENTS.md'), 'codex', ['AGENTS.override.md']],
    ['no files', {}, 'kiro', ['.kiro/steering/memlens.md']],
    ['no files', {}, 'roo', ['.roo/rules/memlens.md']],
    ['AGENTS.md', mine('AGENTS.md'), 'kiro,roo', ['AGENTS.md']],
    ["Roo Code's older file", mine('.roorules'), 'roo', ['.roorules']],
    ["Cline's file, which Roo Code reads", mine('.clinerules'), 'roo', ['AGENTS.md']],
    ['one .clinerules file', mine('.clinerules'), 'cline', ['.clinerules']],
    [
      'a GEMINI.md that imports',
      { ...mine('AGENTS.md'), 'GEMINI.md': '@./AGENTS.md\n' },
      'codex,gemini-cli',
      ['AGENTS.md'],
    ],
    [
      'other names for Gemini',
      { '.gemini/settings.json': '{"context": {"fileName": ["AGENTS.md"]}} // x' },
      'codex,gemini-cli',
      ['AGENTS.md'],
    ],
    [
      'rules that OpenCode lists',
      { 'CLAUDE.md': 'x', '.cursor/rules/a.mdc': 'x', 'opencode.json': '{"instructions": [".cursor/rules/*.mdc"]}' },
      'cursor,opencode',
      ['CLAUDE.md'],
    ],
    [
      'a stub of a symlink',
      { ...mine('AGENTS.md'), 'CLAUDE.md': 'AGENTS.md' },
      'claude-code',
      ['.claude/rules/memlens.md'],
    ],
    ['a name in other letter case', mine('agents.md'), 'codex', ['AGENTS.override.md']],
    ['an unclosed fence', { 'CLAUDE.md': '```\ncode' }, 'claude-code', ['.claude/rules/memlens.md']],
    ['an unclosed comment', { 'CLAUDE.md': '<!-- a\n\nMine.' }, 'claude-code', ['.claude/rules/memlens.md']],
  ])('with %s, %j, for %s', ([, tree, tools, expected]) => {
    const { files, plan } = sync({ ...ONE, ...tree }, tools);
    expect([holding(files, 'Zebra'), plan.notes, plan.sync.findings]).toEqual([expected, [], []]);
  });

  test('a nested file stays in view after a sync has made a larger one', () => {
    const tree = { [LIST]: '- Zebra.\n- Yak.\n  - tools: claude-code\n', 'lib/AGENTS.md': 'x\n' };
    expect(sync(sync(tree, 'claude-code,command-code').files).plan.changes).toEqual([]);
  });

  test('a duplicate that cannot be avoided is named', () => {
    expect(sync({ ...ONE, ...mine('AGENTS.md') }, 'codex,gemini-cli,copilot').plan.notes).toEqual([
      'Copilot gets "Zebra." twice, from AGENTS.md and GEMINI.md. No choice of files avoids that.',
    ]);
  });

  test('the preview says what each host loads before and after', () => {
    const [claude, codex] = sync({ ...ONE, ...mine('CLAUDE.md') }, 'claude-code,codex').plan.sync.loads;
    expect(claude).toMatchObject({
      due: 1,
      before: { rules: 0, files: [{ label: 'CLAUDE.md' }] },
      after: { rules: 1 },
    });
    expect(codex).toMatchObject({
      before: { files: [] },
      after: { rules: 1, files: [{ label: 'AGENTS.override.md' }] },
    });
  });

  test('a rule that is listed twice goes out once, and one that is off not at all', () => {
    const { at } = sync({ [LIST]: '- Zebra.\n- Zebra.\n- Yak.\n  - off\n' }, 'codex');
    expect(at('AGENTS.md').match(/Zebra|Yak/g)).toEqual(['Zebra']);
  });
});

describe('a list of hosts', () => {
  const tree = { [LIST]: '- Zebra.\n  - tools: codex\n- Yak.\n' };

  test('keeps a rule from the others', () => {
    const { files, plan } = sync(tree, 'claude-code,codex,opencode');
    expect([holding(files, 'Zebra'), holding(files, 'Yak'), plan.notes]).toEqual([
      ['AGENTS.override.md'],
      ['AGENTS.md', 'AGENTS.override.md'],
      [],
    ]);
  });

  test('leaks only where no file can keep it apart, and says so', () => {
    const { plan } = sync({ ...tree, ...mine('AGENTS.md') }, 'claude-code,codex');
    expect(plan.notes.join()).toMatch(
      /^Claude Code gets "Zebra." from AGENTS.md, though meant for other agents.*,OpenCode, .* too if used here/,
    );
  });
});

describe('path globs', () => {
  const header = (tools) => {
    const [{ after }] = sync(SCOPED, tools).plan.changes;
    return after.slice(4, after.indexOf('\n---\n'));
  };
  const globs = 'src/**/*,**/*.ts,**/*.tsx,Makefile,Makefile/**/*';

  test("become each host's own scoping", () => {
    expect(header('cursor')).toBe(`alwaysApply: false\nglobs: ${globs}`);
    expect(header('copilot')).toBe(`applyTo: "${globs}"`);
    expect(header('windsurf')).toBe(`trigger: glob\nglobs: ${globs}`);
    expect(header('cline')).toBe(header('claude-code'));
  });

  test('become words for a host that has none', () => {
    expect(sync(SCOPED, 'codex').at('AGENTS.md')).toContain(
      '- For files that match `src/**` or `*.{ts,tsx}` or `/Makefile`, except `src/gen/**`: Zebra.\n',
    );
  });

  test.for([
    ['src/a/b.py', 1],
    ['lib/deep/c.tsx', 1],
    ['Makefile', 1],
    ['lib/Makefile', 0],
    ['lib/src/a.py', 0],
    ['src/gen/a.ts', 0],
  ])('load in Claude Code for %s %i times, with Codex beside it', ([read, times]) => {
    const { files } = sync(SCOPED, 'claude-code,codex');
    expect([claudeGets(files), claudeGets(files, [read])]).toEqual([0, times]);
  });

  test('scope every host that they can when all are chosen, at the cost of a copy that loads later', () => {
    const { files, plan } = sync(SCOPED, HOST_IDS.join());
    const scoped = plan.sync.loads
      .filter(({ after }) => after.files.every((file) => file.scoped))
      .map(({ tool }) => tool);
    expect([claudeGets(files), [...new Set(scoped)]]).toEqual([
      0,
      ['claude-code', 'cursor', 'windsurf', 'cline', 'kiro'],
    ]);
    expect(plan.notes.join()).toContain('Windsurf (Devin Local) gets "Zebra." twice');
  });

  test('reach a host without scoping as a line, where their text would reach one that has it', () => {
    const tree = { [LIST]: '- Zebra.\n  - paths: `src/**`\n- Yak.\n  - paths: `src/**`\n', ...mine('AGENTS.md') };
    const { files, plan, at } = sync({ ...tree, 'CLAUDE.md': '@AGENTS.md\n' }, 'claude-code,codex');
    expect(holding(files, 'Zebra')).toEqual(['.claude/rules/memlens-src.md']);
    const [line, other] = at('AGENTS.md').match(/.*Before.*/g);
    const name = /^<!-- Before working on `src\/\*\*`, read `(.+)`\. -->$/.exec(line)[1];
    expect([other, at(name).includes('Yak'), claudeGets(files), claudeGets(files, ['src/a.ts'])]).toEqual([
      undefined,
      true,
      0,
      1,
    ]);
    expect([plan.sync.findings, plan.sync.loads.map(({ after }) => after.rules)]).toEqual([[], [2, 2]]);
    expect(sync(files).plan.changes).toEqual([]);
  });

  test('stay words for a host without scoping that has a file to itself', () => {
    const { files } = sync({ ...SCOPED, ...mine('AGENTS.md', 'CLAUDE.md') }, 'claude-code,codex');
    expect(holding(files, 'Zebra')).toEqual(['.claude/rules/memlens-src.md', 'AGENTS.md']);
  });

  test('do not lead a host by such a line to a rule that is for others', () => {
    const list = '- Zebra.\n  - paths: `src/**`\n- Yak.\n  - paths: `src/**`\n  - tools: claude-code\n';
    const { files, at } = sync({ [LIST]: list, ...mine('AGENTS.md') }, 'claude-code,codex');
    const pointedTo = at(/read `(.+)`/.exec(at('AGENTS.md'))[1]);
    expect([pointedTo.includes('Zebra'), pointedTo.includes('Yak')]).toEqual([true, false]);
    expect(sync(files).plan.changes).toEqual([]);
  });
});

test("a rule's relative link is spelt for each file that holds it", () => {
  const tree = { [LIST]: '- Follow [the guide](../docs/api.md).\n', 'docs/api.md': 'x', ...mine('CLAUDE.md') };
  const { files, plan, at } = sync(tree, 'cline,gemini-cli,kiro');
  expect(at('GEMINI.md')).toContain('(docs/api.md)');
  expect(at('.kiro/steering/memlens.md')).toContain('(../../docs/api.md)');
  expect([plan.sync.findings, plan.sync.loads.map(({ after }) => after.rules)]).toEqual([[], [1, 1, 1]]);
  expect(sync(files).plan.changes).toEqual([]);
});

describe('the choice of hosts', () => {
  const recorded = ({ at }) => JSON.parse(at('.memlens/sync.json')).tools;

  test('defaults to those on the machine and in the project, and is recorded', () => {
    const first = sync({ ...ONE, '~/.codex/auth': '', '.cursor/x': '' });
    expect(recorded(first)).toEqual(['codex', 'cursor']);
    expect(sync({ ...first.files, '~/.gemini/x': '' }).plan.changes).toEqual([]);
    expect(recorded(sync(first.files, 'cline'))).toEqual(['codex', 'cursor', 'cline']);
  });

  test('unsyncing one host takes the rules out of its reach where that can be done', () => {
    const { files } = run(sync(ONE, 'claude-code,codex').files, { op: 'unsyncRules', tools: ['codex'] });
    expect(holding(files, 'Zebra')).toEqual(['.claude/rules/memlens.md']);
    const shared = run(sync({ ...ONE, ...mine('AGENTS.md') }, 'opencode,codex').files, {
      op: 'unsyncRules',
      tools: ['opencode'],
    });
    expect(shared.plan.notes).toEqual(['OpenCode gets "Zebra." from AGENTS.md still, which other agents need.']);
  });

  test.for([
    ['a CLAUDE.local.md', mine('CLAUDE.local.md'), ['AGENTS.md', 'CLAUDE.local.md']],
    ['a CLAUDE.md above the project', mine('~/CLAUDE.md'), ['.claude/rules/memlens-local/memlens.md', 'AGENTS.md']],
  ])('%s changes only files that git leaves out', ([, own, expected]) => {
    const shared = { ...ONE, ...mine('AGENTS.md') };
    const { files } = sync({ ...shared, ...own }, 'claude-code,codex');
    expect([holding(files, 'Zebra'), claudeGets(files)]).toEqual([expected, 1]);
    const clone = Object.fromEntries(
      Object.entries(files).filter(([path]) => path.startsWith(PROJECT) && !path.includes('local')),
    );
    expect(clone).toEqual(sync(shared, 'claude-code,codex').files);
  });

  test("a fallback name in Codex's settings is respected, and recorded for CI", () => {
    const config = { '~/.codex/config.toml': 'project_doc_fallback_filenames = [\n "CLAUDE.md", # x\n]\n' };
    const { files } = sync({ ...ONE, ...mine('CLAUDE.md'), ...config }, 'claude-code,codex');
    expect(holding(files, 'Zebra')).toEqual(['CLAUDE.md']);
    const { [pathOf('~/.codex/config.toml')]: _, ...clone } = files;
    expect(sync(clone, undefined, { check: true }).plan).toMatchObject({ changes: [], sync: { findings: [] } });
  });
});

describe('rules for everywhere', () => {
  const GLOBAL = { [`~/${LIST}`]: '- Zebra.\n', [LIST]: '- Yak.\n' };
  const all = HOST_IDS.join();

  test("go to each host's own folder, and never to the project", () => {
    const { files, plan } = sync(GLOBAL, all, { global: true });
    expect(holding(files, 'Zebra')).toEqual([
      '~/.claude/rules/memlens.md',
      '~/.codeium/windsurf/memories/global_rules.md',
      '~/.codex/AGENTS.md',
      '~/.commandcode/AGENTS.md',
      '~/.config/devin/AGENTS.md',
      '~/.config/opencode/AGENTS.md',
      '~/.copilot/copilot-instructions.md',
      '~/.gemini/GEMINI.md',
      '~/.kiro/steering/memlens.md',
      '~/.roo/rules/memlens.md',
      '~/Documents/Cline/Rules/memlens-global.md',
    ]);
    expect([holding(files, 'Yak'), plan.notes]).toEqual([[], [expect.stringMatching(/^Cursor has no file/)]]);
    expect(holding(sync(GLOBAL, all).files, 'Zebra')).toEqual([]);
  });

  test("follow each host's home variable", () => {
    const names = [
      'CLAUDE_CONFIG_DIR',
      'CODEX_HOME',
      'XDG_CONFIG_HOME',
      'GEMINI_CLI_HOME',
      'COPILOT_HOME',
      'CLINE_DIR',
    ];
    const variables = Object.fromEntries(names.map((name, at) => [name, `/v${at}`]));
    const moved = (more) =>
      holding(
        sync(GLOBAL, `${FOUR},copilot,cline`, { global: true }, { variables: { ...variables, ...more } }).files,
        'Zebra',
      );
    expect(moved()).toEqual([
      '/v0/rules/memlens.md',
      '/v1/AGENTS.md',
      '/v2/opencode/AGENTS.md',
      '/v3/.gemini/GEMINI.md',
      '/v4/copilot-instructions.md',
      '/v5/rules/memlens-global.md',
    ]);
    expect(moved({ OPENCODE_CONFIG_DIR: '/o' })).toContain('/o/AGENTS.md');
  });

  test("do not hide the user's CLAUDE.md from OpenCode", () => {
    const tree = { ...GLOBAL, ...mine('~/.claude/CLAUDE.md') };
    expect(holding(sync(tree, 'claude-code,opencode', { global: true }).files, 'Zebra')).toEqual([
      '~/.claude/CLAUDE.md',
    ]);
    const { at } = sync(tree, 'opencode', { global: true });
    expect(JSON.parse(at('~/.config/opencode/opencode.json')).instructions).toEqual(['~/.memlens/opencode.md']);
  });

  test('the home folder is no project', () => {
    expect(() => sync(GLOBAL, 'codex', {}, { start: '/home/u' })).toThrow(/is no project/);
  });

  test('have their places on Windows', () => {
    const options = { platform: 'win32', home: 'C:\\u', start: 'C:\\u\\p', variables: { APPDATA: 'C:\\a' } };
    const tree = { 'C:\\u\\.memlens\\rules.md': '- Zebra.\r\n', 'C:\\u\\p\\.memlens\\rules.md': '- Yak.\r\n' };
    const paths = (more) => sync(tree, 'claude-code,windsurf', more, options).plan.changes.map(({ path }) => path);
    expect(paths({ global: true })).toEqual(
      expect.arrayContaining(['C:\\u\\.claude\\rules\\memlens.md', 'C:\\a\\devin\\AGENTS.md']),
    );
    expect(paths({})).toEqual(['C:\\u\\p\\AGENTS.md', 'C:\\u\\p\\.memlens\\sync.json']);
  });
});

test.for([
  ['above', { '~/code/CLAUDE.md': 'BLOCK' }],
  ['beside, through an import', { 'CLAUDE.md': '@../other/AGENTS.md\n', '~/code/other/AGENTS.md': 'BLOCK' }],
  [
    "beside, through OpenCode's list",
    { 'opencode.json': '{"instructions": ["~/code/other/AGENTS.md"]}', '~/code/other/AGENTS.md': 'BLOCK' },
  ],
  ['inside', { 'CLAUDE.md': '@lib/AGENTS.md\n', 'lib/.git': '', 'lib/AGENTS.md': 'BLOCK' }],
])('the block of a project %s is left alone', ([, tree]) => {
  const start = '/home/u/code/app';
  const block = sync({ [LIST]: '- Yak.\n' }, 'codex').at('AGENTS.md');
  const files = Object.fromEntries(
    Object.entries({ ...ONE, '.git': '', ...tree }).map(([name, text]) => [
      name.startsWith('~') ? name : `${start}/${name}`,
      text.replace('BLOCK', block),
    ]),
  );
  const synced = sync(files, 'claude-code,opencode', {}, { start }).files;
  const unsynced = run(synced, { op: 'unsyncRules' }, { start }).files;
  expect([holding(synced, 'Yak'), unsynced]).toEqual([holding(files, 'Yak'), byPath(files)]);
});

describe('size limits', () => {
  const messages = ({ plan }) =>
    plan.sync.findings.map(({ id, path, line, message }) => `${id} ${shortName(path)}:${line} ${message}`);
  const TWO = '- Zebra.\n- Yak.\n';

  test('Codex counts bytes, and the rule that crosses its limit is a finding', () => {
    const size = (filler) =>
      Buffer.byteLength(
        sync({ [LIST]: TWO, 'AGENTS.md': filler }, 'codex')
          .at('AGENTS.md')
          .split('\n<!-- memlens:rules:end')[0],
      );
    const fitting = `${'é'.repeat(10_000)}${'x'.repeat(32_768 - size('x\n') - 19_999)}\n`;
    expect(messages(sync({ [LIST]: TWO, 'AGENTS.md': fitting }, 'codex'))).toEqual([]);
    expect(messages(sync({ [LIST]: TWO, 'AGENTS.md': `x${fitting}` }, 'codex'))).toEqual([
      expect.stringMatching(
        /^rule-not-delivered .memlens\/rules.md:2 Codex cuts this rule off in AGENTS.md: .* 32,768 bytes/,
      ),
    ]);
    const raised = { '~/.codex/config.toml': 'project_doc_max_bytes = 65_536' };
    expect(messages(sync({ [LIST]: TWO, 'AGENTS.md': `x${fitting}`, ...raised }, 'codex'))).toEqual([]);
  });

  test('so is hand-written text that the rules push past it', () => {
    expect(messages(sync({ [LIST]: TWO, 'pkg/AGENTS.md': 'x'.repeat(32_700) }, 'codex'))).toEqual([
      expect.stringMatching(/pkg\/AGENTS.md:1 The synced rules push the end of this file out/),
    ]);
  });

  test.for([
    [LIST, 12_000, {}],
    [`~/${LIST}`, 6000, { global: true }],
  ])('Windsurf cuts the rules of %s at %i characters', ([list, limit, more]) => {
    expect(messages(sync({ [list]: `- ${'é'.repeat(limit - 200)}\n` }, 'windsurf', more))).toEqual([]);
    expect(messages(sync({ [list]: `- Zebra.\n- ${'é'.repeat(limit)}\n` }, 'windsurf', more))).toEqual([
      expect.stringMatching(/:2 Windsurf \(Cascade\) cuts this rule off/),
    ]);
  });

  test('a file with room is preferred to one that would be cut', () => {
    const result = sync({ [LIST]: TWO, 'AGENTS.md': 'x'.repeat(11_950) }, 'windsurf');
    expect([messages(result), holding(result.files, 'Zebra')]).toEqual([[], ['.windsurf/rules/memlens.md']]);
  });

  test('an agent that no file can reach is a finding that names the cause', () => {
    const result = sync({ [LIST]: TWO, 'AGENTS.md': 'Mine.\n\n~~~\ncode\n' }, 'codex,gemini-cli');
    expect(messages(result)).toEqual([
      expect.stringMatching(/Codex does not get this rule and 1 more. AGENTS.md:3 opens a code block/),
    ]);
    expect(result.plan.sync.targets).toContainEqual({ path: pathOf('AGENTS.md'), state: 'blocked', tools: ['codex'] });
  });
});

describe("a file of ours that later hides one of the user's", () => {
  test.for([
    [mine('CLAUDE.md'), 'codex', mine('AGENTS.md'), 'Codex', ['AGENTS.md']],
    [{}, 'codex,opencode', mine('CLAUDE.md'), 'OpenCode', ['AGENTS.override.md', 'CLAUDE.md']],
  ])('is noticed, and the next sync moves the rules: %j for %s', ([first, tools, later, agent, expected]) => {
    const tree = { ...sync({ ...ONE, ...first }, tools).files, ...byPath(later) };
    const snapshot = lookAt(tree);
    expect(snapshot.findingsOf(snapshot.context(PROJECT)).find(({ id }) => id === 'rules-hide-file')).toMatchObject({
      path: pathOf(Object.keys(later)[0]),
      message: expect.stringContaining(`${agent} would read this file`),
    });
    const { files, plan } = sync(tree);
    expect([holding(files, 'Zebra'), plan.sync.findings]).toEqual([expected, []]);
  });
});
