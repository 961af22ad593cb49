import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { HOST_IDS } from '../../../src/core/rules/rule';
import { effort } from '../../support/effort';
import { lookAt, PROJECT, pathOf } from '../../support/memoryDisk';
import { byPath, run } from '../../support/plans';
import { holding, shortName, sync } from '../../support/rules';

const BODY =
  '# Database\n\n| Zebra | Yak |\n| --- | --- |\n\n```sql\nselect 1;\n```\n\n- Keep each migration reversible.\n';
const file = (fields, body = BODY) => `---\n${fields}\n---\n${body}`;
const SOURCE = '.claude/rules/db.md';
const MIRROR = '.cursor/rules/db.mdc';
const START = { 'AGENTS.md': 'Mine.\n', 'CLAUDE.md': '@AGENTS.md\n', 'db/a.sql': '', [SOURCE]: file('paths: db/**') };
const mirror = (tree, tools = 'claude-code,codex,cursor') => sync(tree, tools, { mirror: true });
const changed = ({ plan }) =>
  plan.changes
    .map(({ path }) => shortName(path))
    .filter((name) => !name.endsWith('.json'))
    .sort();
const headerOf = (text) => /^---\n(.*?)\n---\n/s.exec(text)?.[1];
const edited = (files, name, from, to) => ({ ...files, [pathOf(name)]: files[pathOf(name)].replace(from, to) });
const without = (files, name) => Object.fromEntries(Object.entries(files).filter(([path]) => path !== pathOf(name)));

describe('a scoped file', () => {
  test.for([
    ['cursor', MIRROR, 'alwaysApply: false\nglobs: db/**'],
    ['windsurf', '.windsurf/rules/db.md', 'trigger: glob\nglobs: db/**'],
    ['cline', '.clinerules/db.md', 'paths:\n  - "db/**"'],
    ['kiro', '.kiro/steering/db.md', 'inclusion: fileMatch\nfileMatchPattern: "db/**"'],
  ])('is mirrored whole for %s', ([tool, name, header]) => {
    const result = mirror(START, `claude-code,${tool}`);
    expect([changed(result), headerOf(result.at(name))]).toEqual([[name], header]);
    expect(result.at(name)).toContain(`Mirror of ${SOURCE}.`);
    expect(result.at(name).endsWith(`\n\n${BODY}`)).toBe(true);
    expect(sync(result.files).plan.changes).toEqual([]);
  });

  test.for([
    [MIRROR, 'description: SQL\nglobs: db/**\nalwaysApply: false'],
    ['.windsurf/rules/db.md', 'trigger: glob\nglobs: db/**'],
    ['.github/instructions/db.instructions.md', 'applyTo: "db/**"'],
    ['.clinerules/db.md', 'paths:\n  - db/**'],
    ['.kiro/steering/db.md', "inclusion: fileMatch\nfileMatchPattern: ['db/**']"],
  ])('%s reaches Claude Code for its files alone', ([name, fields]) => {
    const context = lookAt(mirror({ 'db/a.sql': '', [name]: file(fields) }, 'claude-code').files).context(PROJECT);
    const gets = (files) => files.filter(({ text }) => text.includes('Zebra')).length;
    const later = (read) => gets(context.afterReads([pathOf(read)]));
    expect([gets(context.launch), later('db/a.sql'), later('x/db/a.sql')]).toEqual([0, 1, 0]);
  });

  test('gets an applyTo for Copilot alone', () => {
    const { at } = mirror({ [MIRROR]: file('globs: db/**, *.sql') }, 'copilot');
    expect(headerOf(at('.github/instructions/db.instructions.md'))).toBe('applyTo: "db/**,**/*.sql"');
  });

  test.for([
    ['Mine.\n', '- LINE\n- Before working on `api/**`'],
    ['@AGENTS.md\n', '<!-- LINE -->\n<!-- Before working on `api/**`'],
  ])('shares its line with the files that have its globs, beside a CLAUDE.md of %j', ([claudes, expected]) => {
    const { at, files, plan } = mirror(
      {
        ...START,
        'CLAUDE.md': claudes,
        'api/a.ts': '',
        '.claude/rules/http.md': file('paths: api/**', '- Answer in JSON.\n'),
        '.claude/rules/seeds.md': file('paths: db/**', '- Seed with fixed values.\n'),
        '.claude/rules/views.md': file('paths: db/**', '- Name each view after its report.\n'),
      },
      'claude-code,codex',
    );
    const line = `Before working on \`db/**\`, read \`${SOURCE}\`, \`.claude/rules/seeds.md\` and \`.claude/rules/views.md\`.`;
    expect(at('AGENTS.md')).toContain(expected.replace('LINE', line));
    expect([plan.notes.join(), sync(files).plan.changes]).toEqual([expect.not.stringContaining('not told'), []]);
    const fewer = without(files, '.claude/rules/seeds.md');
    expect(sync(fewer).at('AGENTS.md')).toContain(`read \`${SOURCE}\` and \`.claude/rules/views.md\`.`);
    const typed = edited(fewer, 'AGENTS.md', '<!-- memlens:rules:end', '- Be brief.\n$&');
    expect(run(typed, { op: 'adoptRules' }).at('.memlens/rules.md')).not.toContain('Before working');
  });

  test("has its line under a heading of its own, and not in the last section's list", () => {
    expect(
      mirror({ ...START, 'CLAUDE.md': 'Mine.\n', 'AGENTS.md': '# Shop\n\n## Never\n\n- Push.\n' }).at('AGENTS.md'),
    ).toContain('## Rules for some files\n\n- Before');
  });

  test('is one line for an agent without scoping, and none if its own file names the source', () => {
    expect(
      mirror(START)
        .at('AGENTS.md')
        .match(/.*Before.*/g),
    ).toEqual([`<!-- Before working on \`db/**\`, read \`${SOURCE}\`. -->`]);
    expect(changed(mirror({ ...START, 'AGENTS.md': `For SQL, see ${SOURCE}.\n` }))).toEqual([MIRROR]);
  });

  test.for([
    [SOURCE, 'paths: db/**'],
    [MIRROR, 'globs: db/**'],
    ['.windsurf/rules/db.md', 'trigger: glob\nglobs: db/**'],
    ['.github/instructions/db.instructions.md', 'applyTo: "db/**"'],
  ])('%s reaches each agent at most once, and none at the start', ([name, fields]) => {
    const { plan, files } = mirror({ 'AGENTS.md': 'Mine.\n', [name]: file(fields) }, HOST_IDS.join());
    for (const { name: agent, after } of plan.sync.loads) {
      const copies = after.files.filter(({ path }) => files[path].includes('Zebra'));
      const lines = after.files.filter(({ path }) => files[path].includes(`read \`${name}\``));
      expect(
        copies.map(({ scoped }) => scoped),
        agent,
      ).toEqual(copies.length > 0 ? [true] : []);
      expect(copies.length + lines.length, agent).toBeGreaterThan(0);
    }
    expect(sync(files).plan.changes).toEqual([]);
  });

  test('costs Claude Code nothing at the start, though it imports the file with the line for Codex', () => {
    const tree = { ...START, 'AGENTS.md': '# Shop\n\n## Never\n\n- Push.\n' };
    const { files } = mirror(tree);
    const start = (state) =>
      lookAt(state)
        .context(PROJECT)
        .launch.map(({ text }) => text.trim());
    expect([start(files), sync(files).plan.changes]).toEqual([start(tree), []]);
  });

  test('has a plain line if Claude Code needs it too', () => {
    const { at } = mirror({ ...without(byPath(START), SOURCE), [MIRROR]: file('description: SQL') });
    expect(at('AGENTS.md')).toContain(`\n- Read \`${MIRROR}\` when this applies: SQL\n`);
  });

  test('has its line for Claude Code in a file that Cursor does not read', () => {
    const { files } = mirror({ 'AGENTS.md': 'Mine.\n', 'CLAUDE.md': 'Ours.\n', [MIRROR]: file('description: SQL') });
    expect(holding(files, 'when this applies')).toEqual(['.claude/rules/memlens.md', 'AGENTS.md']);
  });

  test('is not mirrored for the agent from whose folder it says that it comes', () => {
    const text = file('globs: db/**', `# Reviewer\n\n> Source: \`.claude/agents/reviewer.md\`\n\n${BODY}`);
    expect(changed(mirror({ [MIRROR]: text }, 'claude-code,kiro'))).toEqual(['.kiro/steering/db.md']);
  });

  test('of more than 200 lines is pointed to, and not copied', () => {
    const { at } = mirror({ [MIRROR]: file('globs: db/**', 'Zebra.\n'.repeat(201)) }, 'claude-code');
    expect(at(SOURCE)).toMatch(/^---\npaths:.*-->\n\nBefore working on `db\/\*\*`, read `.cursor\/rules\/db.mdc`.\n$/s);
  });

  test('whose copy would be a finding is pointed to by Unify, and stays so', () => {
    const line = '- Every migration must have a way back, which the tests try.\n';
    const tree = {
      'CLAUDE.md': line,
      'db/a.sql': '',
      [MIRROR]: file('globs: db/**', `${line}- Zebra.\n- Name each table in the plural.\n`),
    };
    const { at, files } = run(tree, { op: 'unifyRules' });
    expect([at(SOURCE).split('\n').at(-2), sync(files).plan.changes]).toEqual([
      `Before working on \`db/**\`, read \`${MIRROR}\`.`,
      [],
    ]);
  });

  test('that Windsurf would cut off is pointed to', () => {
    const { at } = mirror({ [SOURCE]: file('paths: db/**', 'Zebra. '.repeat(2000)) }, 'windsurf');
    expect(at('.windsurf/rules/db.md')).toMatch(/trigger: glob.*\n\nBefore working on `db\/\*\*`, read [^\n]+\n$/s);
  });

  test('says its exceptions in words where the front matter cannot', () => {
    const { at } = mirror({ [SOURCE]: file('paths:\n  - "**/*.sql"\n  - "!old/*.sql"') }, 'cursor');
    expect(at(MIRROR)).toContain('For files that match `**/*.sql`, except `old/*.sql`:\n\n# Database');
  });

  test('has its links and the names of rule files spelt for the new place', () => {
    const body =
      'See [a](mdc:docs/a.md), [b](../../../docs/a.md), `api.mdc`, .cursor/rules/sql/api.mdc and all.mdc. Ask @docs/a.md.\n';
    const tree = {
      'docs/a.md': '',
      '.cursor/rules/sql/db.mdc': file('globs: db/**', body),
      '.cursor/rules/sql/api.mdc': file('globs: api/**', 'Check input.\n'),
      '.cursor/rules/sql/all.mdc': file('alwaysApply: true', 'Be brief.\n'),
    };
    const { at } = mirror(tree, 'claude-code,cline');
    expect(at('.clinerules/sql-db.md')).toContain(
      'See [a](../docs/a.md), [b](../docs/a.md), `sql-api.md`, .clinerules/sql-api.md and .cursor/rules/sql/all.mdc.',
    );
    expect(at('.claude/rules/sql/db.md')).toContain('Ask `@docs/a.md`.');
  });

  test('gives the same mirror when it is saved with a BOM and CRLF, in its own line ends', () => {
    const saved = `\uFEFF${START[SOURCE].replaceAll('\n', '\r\n').trimEnd()}`;
    expect(mirror({ ...START, [SOURCE]: saved }).at(MIRROR)).toBe(mirror(START).at(MIRROR).replaceAll('\n', '\r\n'));
  });

  test.for([
    ['it holds a secret', `ghp_${'a1B2'.repeat(9)}`],
    ['docgen generates it', '<!-- Generated by docgen. Do not edit. -->\nZebra.\n'],
  ])('is not mirrored if %s', ([why, body]) => {
    const result = mirror({ ...START, [SOURCE]: file('paths: db/**', body) });
    expect([changed(result), result.plan.notes]).toEqual([[], [`${SOURCE} is not mirrored, because ${why}.`]]);
  });
});

test("a scoped file for everywhere is mirrored into the agents' own folders", () => {
  const { files, at } = sync({ '~/.claude/rules/db.md': START[SOURCE] }, 'claude-code,codex,copilot', {
    global: true,
    mirror: true,
  });
  expect(holding(files, 'Zebra')).toEqual(['~/.claude/rules/db.md', '~/.copilot/instructions/db.instructions.md']);
  expect(at('~/.codex/AGENTS.md')).toContain('read `~/.claude/rules/db.md`');
  expect(sync(files, undefined, { global: true }).plan.changes).toEqual([]);
});

test.for([
  ['a blank line above', `\n${file('globs: db/**')}`, 'the very first line'],
  ['CR alone', file('globs: db/**').replaceAll('\n', '\r'), 'CR alone'],
])('front matter with %s is not taken for a rule that waits to be named', ([, text, cause]) => {
  const result = mirror({ [MIRROR]: text }, 'kiro');
  expect([changed(result), result.plan.notes]).toEqual([[], [expect.stringContaining(cause)]]);
});

test('whatever the rule files and agents, a sync settles, gives no text twice or always, and can be taken back', () => {
  const FORMS = [
    ['.claude/rules/%.md', 'paths: db/**'],
    ['.cursor/rules/%.mdc', 'globs: db/**'],
    ['.cursor/rules/%.mdc', 'description: SQL'],
    ['.github/instructions/%.instructions.md', 'applyTo: "db/**"'],
    ['.windsurf/rules/%.md', 'trigger: glob\nglobs: *.sql'],
    ['.windsurf/rules/%.md', 'trigger: manual'],
    ['.kiro/steering/%.md', 'inclusion: fileMatch\nfileMatchPattern: db/**'],
  ];
  const NAMES = ['db', 'sql/db', 'sql-db', 'AGENTS', 'api'];
  const sources = fc.uniqueArray(fc.tuple(fc.constantFrom(...FORMS), fc.constantFrom(...NAMES)), {
    minLength: 1,
    maxLength: 4,
    selector: ([, name]) => name,
  });
  const documents = fc.subarray([
    ['AGENTS.md', 'Mine.\n'],
    ['CLAUDE.md', '@AGENTS.md\n'],
    ['GEMINI.md', 'Mine too.\n'],
  ]);
  const property = fc.property(sources, documents, fc.subarray(HOST_IDS, { minLength: 1 }), (rules, own, tools) => {
    const texts = rules.map(([[path, fields], name], at) => [path.replace('%', name), file(fields, `Zebra${at}.\n`)]);
    const tree = Object.fromEntries([...own, ...texts]);
    const { files, plan } = mirror(tree, tools.join());
    for (const { name, after } of plan.sync.loads)
      for (const at of rules.keys()) {
        const copies = after.files.filter(({ path }) => files[path].includes(`Zebra${at}`));
        expect(
          copies.map(({ scoped }) => scoped),
          name,
        ).toEqual(copies.length > 0 ? [true] : []);
      }
    expect(sync(files).plan.changes).toEqual([]);
    expect(run(files, { op: 'unsyncRules' }).files).toEqual(byPath(tree));
  });
  fc.assert(property, effort(40));
});

describe('a condition', () => {
  const TOOLS = 'claude-code,cursor,kiro';

  test('by description stays one, or is one line', () => {
    const { at, files } = mirror(
      { '.windsurf/rules/db.md': file('trigger: model_decision\ndescription: Writing SQL') },
      TOOLS,
    );
    expect([headerOf(at(MIRROR)), headerOf(at('.kiro/steering/db.md'))]).toEqual([
      'description: Writing SQL\nalwaysApply: false',
      'inclusion: auto\nname: db\ndescription: Writing SQL',
    ]);
    expect(holding(files, '- Read `.windsurf/rules/db.md` when this applies: Writing SQL\n')).toEqual([
      '.claude/rules/memlens.md',
    ]);
  });

  test('of being named stays one, and costs the others nothing', () => {
    const result = mirror({ '.kiro/steering/db.md': file('inclusion: manual') }, TOOLS);
    expect([changed(result), headerOf(result.at(MIRROR))]).toEqual([[MIRROR], 'alwaysApply: false']);
  });

  test.for([
    [
      '.github/instructions/db.instructions.md',
      file('applyTo: "db/**"\nexcludeAgent: "cloud-agent"'),
      "Copilot's code review",
    ],
    [
      '.github/instructions/db.instructions.md',
      file('applyTo: "**"\nexcludeAgent: ["coding-agent"]'),
      "Copilot's code review",
    ],
    ['.roo/rules-architect/db.md', BODY, 'one mode of Roo Code'],
  ])('keeps %s from every other agent', ([name, text, use]) => {
    const result = mirror({ [name]: text }, HOST_IDS.join());
    expect([changed(result), result.plan.notes]).toEqual([
      [],
      [`${name} is not mirrored, because it is for ${use} alone.`],
    ]);
  });
});

describe('a twin that is kept by hand', () => {
  test.for([
    ['an equal one', MIRROR, BODY, /^Equal copies/],
    ['a drifted one', MIRROR, 'Other words.\n', /copies that differ/],
    ['one of another name', '.cursor/rules/sql.mdc', `${BODY}- And one more line.\n`, /copies that differ/],
  ])('is left as it is and named: %s', ([, name, body, note]) => {
    const result = mirror({ ...START, [name]: file('globs: db/**', body) }, 'claude-code,cursor,kiro');
    expect([changed(result), result.plan.notes]).toEqual([['.kiro/steering/db.md'], [expect.stringMatching(note)]]);
  });

  test('may be part of a document that the agent loads', () => {
    expect(changed(mirror({ ...START, 'AGENTS.md': BODY }))).toEqual([]);
  });
});

describe('a mirror', () => {
  const { files } = mirror(START);
  const stateOf = (tree) =>
    sync(tree, undefined, { check: true }).plan.sync.targets.find(({ path }) => path === pathOf(MIRROR)).state;
  const adopt = (tree) => run(tree, { op: 'adoptRules' });

  test('follows its source, and goes with it', () => {
    const reworded = edited(files, SOURCE, 'Zebra', 'Gnu');
    expect([stateOf(files), stateOf(reworded), holding(sync(reworded).files, 'Gnu')]).toEqual([
      'in-sync',
      'behind',
      [SOURCE, MIRROR],
    ]);
    const renamed = sync({ ...without(files, SOURCE), '.claude/rules/sql.md': START[SOURCE] });
    expect(holding(renamed.files, 'Zebra')).toEqual(['.claude/rules/sql.md', '.cursor/rules/sql.mdc']);
    const gone = sync(without(files, SOURCE));
    expect([gone.at(MIRROR), gone.at('AGENTS.md')]).toEqual([undefined, 'Mine.\n']);
  });

  test('is taken back by an unsync, to the byte', () => {
    expect(run(files, { op: 'unsyncRules' }).files).toEqual(byPath(START));
  });

  test('is not edited by a formatter or a checkout', () => {
    const formatted = edited(edited(files, MIRROR, '| --- | --- |', '| ----- | --- |'), MIRROR, /\n/g, '\r\n');
    expect(sync(formatted).plan.changes).toEqual([]);
  });

  test.for([
    ['its text', 'Zebra', 'Gnu'],
    ['its globs', 'db/**', 'sql/**'],
    ['above its stamp', '<!--', 'Gnu.\n\n<!--'],
  ])('keeps an edit to %s through sync, unsync and the loss of its source', ([, from, to]) => {
    const tree = edited(files, MIRROR, from, to);
    for (const step of [() => sync(tree), () => sync(without(tree, SOURCE)), () => run(tree, { op: 'unsyncRules' })])
      expect(step).toThrow(/is a mirror of .claude\/rules\/db.md, and was edited by hand/);
    expect([stateOf(tree), sync(tree, undefined, { discardEdits: true }).files]).toEqual(['edited', files]);
  });

  test('gives an edit to its source when that is adopted', () => {
    const start = { ...START, 'docs/a.md': '', [SOURCE]: `${START[SOURCE]}- See [a](../../docs/a.md).\n` };
    const typed = edited(
      mirror(start, 'claude-code,cline,cursor').files,
      '.clinerules/db.md',
      '- Keep each',
      '- Read [it](../docs/a.md). Keep each',
    );
    const result = adopt(typed);
    expect(result.at(SOURCE)).toBe(start[SOURCE].replace('- Keep each', '- Read [it](../../docs/a.md). Keep each'));
    expect([holding(result.files, 'Read [it]').length, sync(result.files).plan.changes]).toEqual([3, []]);
  });

  test('is not adopted over a source that has changed too', () => {
    expect(() => adopt(edited(edited(files, MIRROR, 'Zebra', 'Gnu'), SOURCE, 'Yak', 'Elk'))).toThrow(/has changed too/);
  });

  test('that was copied from another project is left alone', () => {
    expect(changed(mirror({ [MIRROR]: files[pathOf(MIRROR)] }))).toEqual([]);
  });
});

describe('Unify Instructions', () => {
  const unify = (tree) => run(tree, { op: 'unifyRules' });
  const TEAM = { ...START, '.cursor/mcp.json': '{}' };

  test('mirrors for the agents that the repository shows, and leaves files that always load', () => {
    const result = unify({
      ...TEAM,
      '~/.kiro/settings/mcp.json': '{}',
      '.claude/rules/all.md': 'Be brief at all times.\n',
    });
    expect([changed(result), holding(result.files, 'Be brief')]).toEqual([
      [MIRROR, 'AGENTS.md'],
      ['.claude/rules/all.md'],
    ]);
    expect([unify(result.files).plan.changes, sync(result.files).plan.changes]).toEqual([[], []]);
  });

  test('changes nothing where no agent lacks a scoped file', () => {
    const tree = { 'CLAUDE.md': 'Mine.\n', 'db/a.sql': '', [SOURCE]: START[SOURCE] };
    expect(unify(tree).plan.changes).toEqual([]);
  });

  test('leaves a file whose mirror would be a finding, also at later syncs', () => {
    const result = unify({ ...TEAM, '.cursor/rules/old.mdc': file('globs: gone/**', 'Mind the old code.\n') });
    expect([changed(result), sync(result.files).plan.changes]).toEqual([[MIRROR, 'AGENTS.md'], []]);
    expect(result.plan.notes.join()).toContain('Left out: .cursor/rules/old.mdc');
  });

  test('adds no line that would send an agent from its own copy to a second one, until one copy is left', () => {
    const tree = { ...TEAM, [MIRROR]: file('globs: db/**', 'Name each table in the plural.\n') };
    const { plan } = unify(tree);
    expect([plan.changes, plan.notes.at(-1)]).toEqual([[], expect.stringContaining(`No line points to ${SOURCE}`)]);
    expect([changed(unify(without(byPath(tree), MIRROR))), changed(mirror(tree))]).toEqual([
      [MIRROR, 'AGENTS.md'],
      ['AGENTS.md'],
    ]);
  });

  test('leaves to Copilot a scoped file whose title speaks to a reviewer', () => {
    const name = '.github/instructions/sql.instructions.md';
    const titled = (title) =>
      unify({
        'AGENTS.md': 'Mine.\n',
        'db/a.sql': '',
        [name]: file('applyTo: "db/**"', `# ${title}\n\n- Flag slow joins.\n`),
      });
    const { plan } = titled('SQL review checklist');
    expect([plan.changes, plan.notes.join()]).toEqual([[], expect.stringContaining('it is for code review')]);
    expect(changed(titled('SQL conventions'))).toEqual(['AGENTS.md']);
  });

  test('keeps the mirrors where Codex has no room for its lines', () => {
    const result = unify({ ...TEAM, 'CLAUDE.md': 'For Claude alone.\n', 'AGENTS.md': `${'é'.repeat(16_380)}\n` });
    expect(changed(result).filter((name) => name !== 'CLAUDE.md')).toEqual([MIRROR]);
    expect(result.plan.notes.join()).toContain('Left out: Codex');
  });
});

test('the blocks that release 1.0.0 mirrored into give way to files and lines', () => {
  const old = {
    'CLAUDE.md': 'Mine too.\n',
    'AGENTS.md':
      'Mine.\n\n<!-- memlens:rules:begin -->\n<!-- Edit these in .memlens/rules.md. g060lp/15tzpp9 -->\n- From `.claude/rules/all.md`:\n\n  - Be brief.\n- For files that match `db`: from `.claude/rules/db.md`:\n\n  - Zebra.\n<!-- memlens:rules:end -->\n',
    '.memlens/sync.json':
      '{\n  "format": 1,\n  "tools": [\n    "claude-code",\n    "codex",\n    "cursor"\n  ],\n  "mirror": true\n}\n',
    '.claude/rules/db.md': '---\npaths: db/**\n---\n- Zebra.\n',
    '.claude/rules/all.md': '- Be brief.\n',
  };
  const { files, at } = sync(old);
  expect(holding(files, 'Zebra')).toEqual([SOURCE, MIRROR]);
  expect([at('AGENTS.md').includes(`read \`${SOURCE}\``), holding(files, 'Be brief.')]).toEqual([
    true,
    ['.claude/rules/all.md', 'AGENTS.md'],
  ]);
});

describe('what an agent has already', () => {
  const POINTER = '.github/instructions/db.instructions.md';
  const pointing = {
    'CLAUDE.md': 'Mine.\n',
    'db/AGENTS.md': BODY,
    [POINTER]: file('applyTo: "db/**"', 'See [`db/AGENTS.md`](../../db/AGENTS.md) for SQL conventions.\n'),
  };

  test('a file that only points to one which the agent loads is not mirrored for it', () => {
    expect(changed(mirror({ ...pointing, 'db/CLAUDE.md': '@AGENTS.md\n' }, 'claude-code,codex,copilot'))).toEqual([]);
  });

  test('an agent that lacks the target is sent there, and not to the pointer', () => {
    expect(mirror(pointing, 'claude-code,copilot').at(SOURCE)).toMatch(/-->\n\nSee .*\(\.\.\/\.\.\/db\/AGENTS\.md\)/);
  });

  test.for([
    ['Follow the conventions in `.claude/rules/**`.', false],
    ['The rules in .claude/rules are the source of truth.', false],
    ['Read .claude/rules/*.md first.', false],
    ['For each area, see `.claude/rules/`.', false],
    ['各模块的约定请见 .claude/rules/。', false],
    ['常见的目录有 `.claude/rules/`。', true],
    ['- `.claude/rules/`: files of another agent', true],
    ['Do not read `.claude/rules/`.', true],
    ['Read `.claude/rules/other.md` and `.claude/rules/ui/`.', true],
  ])('an agent needs no line if it is sent to the whole folder: %s', ([line, isNeeded]) => {
    const result = mirror({ ...START, 'AGENTS.md': `${line}\n` }, 'claude-code,codex');
    expect(changed(result)).toEqual(isNeeded ? ['AGENTS.md'] : []);
  });

  test('an agent that is sent to copies in its own folder gets a line only for a file without one', () => {
    const tree = { ...START, 'AGENTS.md': 'For SQL, read `.codex/rules/db.md`.\n', '.codex/rules/db.md': BODY };
    expect(changed(mirror(tree, 'claude-code,codex'))).toEqual([]);
    const more = mirror({ ...tree, '.claude/rules/sql.md': file('paths: db/**', 'Other.\n') }, 'claude-code,codex');
    expect(more.at('AGENTS.md').match(/\.claude\/rules\/\w+/g)).toEqual(['.claude/rules/sql']);
  });
});

test('a glob for files is not spelt out as a folder too', () => {
  const result = mirror({ [MIRROR]: file('globs: .prettierrc*,Dockerfile,db/**') }, 'claude-code,cursor');
  expect(headerOf(result.at(SOURCE))).toBe('paths:\n  - "**/.prettierrc*"\n  - "**/Dockerfile"\n  - "db/**/*"');
});

test('one sentence names all the copies that differ', () => {
  const files = ['api', 'db', 'ui', 'web'].flatMap((name) => [
    [`.claude/rules/${name}.md`, file('paths: db/**', `One ${name}.\n`)],
    [`.cursor/rules/${name}.mdc`, file('globs: db/**', `Another ${name}.\n`)],
  ]);
  expect(mirror(Object.fromEntries(files), 'claude-code,cursor').plan.notes).toEqual([
    expect.stringContaining('left as they are: api, db, ui and web, each in .claude/rules and .cursor/rules.'),
  ]);
});

describe('a folder of rules in a subfolder', () => {
  const TREE = { 'api/CLAUDE.md': 'Mine.\n', 'api/db/a.sql': '' };

  test.for([
    [BODY, 'api/**'],
    [file('paths: db/*.sql'), 'api/db/*.sql'],
    [file('paths: "*.sql"'), 'api/**/*.sql'],
  ])('is mirrored at the top, for that subfolder alone (%#)', ([text, globs]) => {
    const { at, files } = mirror({ ...TREE, 'api/.claude/rules/db.md': text });
    expect(headerOf(at('.cursor/rules/api/db.mdc'))).toBe(`alwaysApply: false\nglobs: ${globs}`);
    expect(holding(files, `\`${globs}\`, read \`api/.claude/rules/db.md\``)).toHaveLength(1);
    expect(sync(files).plan.changes).toEqual([]);
    expect(sync(without(files, 'api/.claude/rules/db.md')).at('.cursor/rules/api/db.mdc')).toBeUndefined();
  });

  test("of Cursor's reaches Claude Code for its files alone", () => {
    const { files } = mirror({ ...TREE, 'api/.cursor/rules/db.mdc': file('alwaysApply: true') }, 'claude-code');
    const context = lookAt(files).context(PROJECT);
    const gets = (read) => context.afterReads([pathOf(read)]).some(({ text }) => text.includes('Zebra'));
    expect([gets('api/db/a.sql'), gets('web/api/a.sql')]).toEqual([true, false]);
  });

  test('has a twin in the same subfolder, and none in another', () => {
    const tree = { ...TREE, 'api/.claude/rules/db.md': BODY, 'web/CLAUDE.md': 'Mine.\n' };
    const withTwin = (dir) =>
      changed(mirror({ ...tree, [`${dir}/.cursor/rules/db.mdc`]: file('alwaysApply: true') }, 'claude-code,cursor'));
    expect([withTwin('api'), withTwin('web')]).toEqual([[], ['.claude/rules/web/db.md', '.cursor/rules/api/db.mdc']]);
  });
});
