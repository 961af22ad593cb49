import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { judge } from '../../src/app/changes/judging/judge';
import { withoutHarm } from '../../src/app/changes/judging/withoutHarm';
import { Scope } from '../../src/app/changes/scope';
import { Lens } from '../../src/app/lens';
import { Disk } from '../../src/host/disk';
import { NO_GIT } from '../../src/host/git';
import { withProject } from '../support/cli';
import { madeUp } from '../support/madeUp';
import { HOME, lookAt, note, numbered, PROJECT, pathOf } from '../support/memoryDisk';
import { planOn } from '../support/plans';
import { writeTree } from '../support/scratch';

const SAVED_AS = [(text) => text, (text) => text.replaceAll('\n', '\r\n'), (text) => `\uFEFF${text}`];

function verdictOn(tree, edits, { save = (text) => text, ...options } = {}) {
  const saved = Object.fromEntries(Object.entries(tree).map(([name, text]) => [name, save(text)]));
  const changes = Object.entries(edits).map(([name, after]) => ({
    path: pathOf(name),
    before: saved[name] ?? null,
    after: after && save(after),
  }));
  return judge(lookAt(saved, options), PROJECT, changes);
}

/** The harms are the same however the files are saved. */
function harmsOf(tree, edits, options) {
  const [first, ...others] = SAVED_AS.map((save) =>
    verdictOn(tree, edits, { save, ...options }).harms.map(({ message }) => message),
  );
  for (const other of others) expect(other).toEqual(first);
  return first;
}

describe('findings', () => {
  test('a new warning is a harm, with its place', () => {
    expect(harmsOf({ 'CLAUDE.md': 'Hello.\n' }, { 'CLAUDE.md': 'Hello.\n@docs/gone.md\n' })).toEqual([
      expect.stringMatching(/^CLAUDE\.md:2: A new warning \(broken-import\): @docs\/gone\.md does not load/),
    ]);
  });

  test.for([10, 11, 12])('among %i orphans, one more is a harm and one fewer is none', (orphans) => {
    const loose = Array.from({ length: orphans }, (_, n) => [`memory/loose${n}.md`, note(`loose${n}`)]);
    const [kept, last] = ['- [Kept](kept.md)\n', '- [Last](zebra.md)\n'];
    const tree = {
      ...Object.fromEntries(loose),
      'memory/MEMORY.md': kept + last,
      'memory/kept.md': note('kept'),
      'memory/zebra.md': note('zebra'),
    };
    expect(harmsOf(tree, { 'memory/MEMORY.md': kept })).toEqual([
      expect.stringMatching(/^zebra\.md: A new warning \(orphan-note\): No entry in MEMORY\.md leads to zebra\.md,/),
    ]);
    expect(harmsOf(tree, { 'memory/MEMORY.md': `${kept}${last}- [Loose](loose0.md)\n` })).toEqual([]);
  });

  test('of more than a check lists for one file, those that move are no harm, and one more is', () => {
    const { key } = madeUp();
    const secrets = (count) => numbered(count, () => `- token ghp_${key(36)}`);
    const [staying, moving] = [secrets(20), secrets(5)];
    const tree = { 'CLAUDE.md': staying + moving, '.claude/CLAUDE.md': 'There.\n' };
    expect(harmsOf(tree, { 'CLAUDE.md': staying, '.claude/CLAUDE.md': moving })).toEqual([]);
    expect(harmsOf(tree, { 'CLAUDE.md': staying + moving + secrets(1) })).toEqual([
      expect.stringMatching(/^CLAUDE\.md:26: A new error \(secret\)/),
    ]);
  });

  test('one that moves to another file is none, but its copy is', () => {
    const tree = { 'CLAUDE.md': 'Hello.\n@docs/gone.md\n', '.claude/CLAUDE.md': 'There.\n' };
    const copied = { '.claude/CLAUDE.md': 'There.\n@docs/gone.md\n' };
    expect(harmsOf(tree, { ...copied, 'CLAUDE.md': 'Hello.\n' })).toEqual([]);
    expect(harmsOf(tree, copied)).toEqual([expect.stringMatching(/^\.claude\/CLAUDE\.md:2: A new warning/)]);
  });

  test('a new secret is named, and not shown', () => {
    const key = `ghp_${madeUp().key(36)}`;
    const tree = { 'memory/MEMORY.md': '- [A](a.md)\n', 'memory/a.md': note('a') };
    const [harm, ...others] = harmsOf(tree, { 'memory/a.md': note('a', 'project', `The token is ${key}\n`) });
    expect([harm, others]).toEqual([expect.stringMatching(/^a\.md:8: A new error \(secret\)/), []]);
    expect(harm).not.toContain(key);
  });

  test('a file that the plan deletes counts as removed from the repository', () => {
    const tree = { 'CLAUDE.md': 'Read `docs/style.md` first.\n', 'docs/style.md': 'Tabs.\n' };
    const git = { removedFiles: () => [], commitState: () => 'tracked' };
    expect(harmsOf(tree, { 'docs/style.md': null }, { git })).toEqual([expect.stringContaining('(stale-path)')]);
  });

  test('a local file is no harm if the plan keeps it out of git', () => {
    const options = { git: { commitState: () => 'untracked' } };
    const made = { 'CLAUDE.local.md': 'Mine.\n' };
    expect(harmsOf({}, made, options)).toEqual([expect.stringContaining('(local-file-committed)')]);
    expect(harmsOf({}, { ...made, '.gitignore': 'dist\nCLAUDE.local.md\n' }, options)).toEqual([]);
  });

  test('an index that goes from cut to nearly full has got better', () => {
    const { harms, settled } = verdictOn({ 'memory/MEMORY.md': numbered(210) }, { 'memory/MEMORY.md': numbered(190) });
    expect([harms, settled.map(({ id }) => id)]).toEqual([[], ['index-truncated']]);
  });
});

describe('links', () => {
  const tree = { 'docs/api.md': 'x\n', '.github/copilot-instructions.md': 'See [the guide](../docs/api.md).\n' };

  test('text that moves has to have its links respelled', () => {
    const movedAs = (link) => ({ '.github/copilot-instructions.md': null, 'AGENTS.md': `See [the guide](${link}).\n` });
    expect(harmsOf(tree, movedAs('../docs/api.md'))).toEqual([
      'AGENTS.md:1: The link to ../docs/api.md leads nowhere.',
    ]);
    expect(harmsOf(tree, movedAs('docs/api.md'))).toEqual([]);
  });

  test('a link that was dead before may move', () => {
    const before = { 'docs/a.md': 'See [it](gone.md).\n' };
    expect(harmsOf(before, { 'docs/a.md': null, 'AGENTS.md': 'See [it](docs/gone.md).\n' })).toEqual([]);
  });

  test('a link from a file that the plan does not touch counts', () => {
    const before = {
      'README.md': '# Shop\n\n[Rules](.cursor/rules/my%20style.mdc)\n',
      '.cursor/rules/my style.mdc': 'x\n',
    };
    expect(harmsOf(before, { '.cursor/rules/my style.mdc': null })).toEqual([
      'README.md:3: The link to .cursor/rules/my%20style.mdc leads nowhere.',
    ]);
  });

  test('so does an import that has yet to be approved', () => {
    const name = `~${pathOf('memory/a.md').slice(HOME.length)}`;
    const before = { 'CLAUDE.md': `@${name}\n`, 'memory/MEMORY.md': 'See a.md\n', 'memory/a.md': note('a') };
    expect(harmsOf(before, { 'memory/a.md': null })).toEqual([`CLAUDE.md:1: The import of ${name} leads nowhere.`]);
  });

  test('a symlink to a deleted file dangles', () =>
    withProject({ '.claude/rules/ts.md': '- No any.\n', '.cursor/rules/ts.mdc': '' }, ({ home, project }) => {
      const [link, path] = [join(project, '.cursor/rules/ts.mdc'), join(project, '.claude/rules/ts.md')];
      rmSync(link);
      symlinkSync(path, link);
      const snapshot = new Lens().look(new Disk(), { home, variables: {} }, NO_GIT);
      const { harms } = judge(snapshot, project, [{ path, before: '- No any.\n', after: null }]);
      expect(harms.map(({ message }) => message)).toEqual([
        '.cursor/rules/ts.mdc: This symlink dangles, since .claude/rules/ts.md is gone.',
      ]);
    }));
});

describe('headings', () => {
  const text = '# Shop\n\n## Testing\n\n- Use vitest.\n\n**Never**\n\n- Skip tests.\n\n## Later\n\n## Style\n\nTabs.\n';

  test.each([
    ['- Use vitest.\n\n**Never**\n\n- Skip tests.\n', 'AGENTS.md:3: Nothing is left under "## Testing".'],
    ['- Skip tests.\n', 'AGENTS.md:7: Nothing is left under "**Never**".'],
  ])('taking %j leaves one empty', (taken, harm) => {
    expect(harmsOf({ 'AGENTS.md': text }, { 'AGENTS.md': text.replace(taken, '') })).toEqual([harm]);
  });

  test('one that was empty, or that has a subheading with text, is no harm', () => {
    expect(harmsOf({ 'AGENTS.md': text }, { 'AGENTS.md': text.replace('- Use vitest.\n\n', '') })).toEqual([]);
  });

  test('a title alone is a hollow file, unless it is an index', () => {
    expect(harmsOf({ 'CLAUDE.md': '# Shop\n\nTabs.\n' }, { 'CLAUDE.md': '# Shop\n' })).toHaveLength(1);
    expect(harmsOf({ 'memory/MEMORY.md': '# Memory\n\nTabs.\n' }, { 'memory/MEMORY.md': '# Memory\n' })).toEqual([]);
  });
});

describe('cuts', () => {
  test('a line on top pushes the last line in view past the limit, even if the index was cut before', () => {
    const harmsWith = (length) =>
      harmsOf({ 'memory/MEMORY.md': numbered(length) }, { 'memory/MEMORY.md': `- new\n${numbered(length)}` });
    expect([harmsWith(200), harmsWith(205)]).toEqual([
      [expect.stringMatching(/^MEMORY\.md:201: This takes MEMORY\.md over its limit\..* 1 line, from "- entry 200"/)],
      [expect.stringMatching(/^MEMORY\.md:201: MEMORY\.md is over its limit\..* 1 more line, from "- entry 200"/)],
    ]);
  });

  test('a line that is quoted shows no part of a secret', () => {
    const key = madeUp().key(36);
    const index = `${numbered(199)}- The deploy job on the build server uses ghp_${key}\n`;
    const [harm] = harmsOf({ 'memory/MEMORY.md': index }, { 'memory/MEMORY.md': `- new\n${index}` });
    expect([harm.includes('The deploy job'), harm.includes(key.slice(0, 6))]).toEqual([true, false]);
  });

  test('rewording a line that was cut already is no harm', () => {
    const index = numbered(205);
    expect(harmsOf({ 'memory/MEMORY.md': index }, { 'memory/MEMORY.md': index.replace('203', 'x') })).toEqual([]);
  });

  test("text past an agent's limit is a harm only where that agent is in use", () => {
    const long = numbered(300, (n) => `- This is sentence number ${n} of a rather long file.`);
    const cutsIn = (tree) => verdictOn(tree, { 'AGENTS.md': long }).harms.map(({ message }) => message);
    expect(cutsIn({ 'AGENTS.md': 'Hello.\n' })).toEqual([]);
    // An agent that is merely installed loses nothing that it had.
    expect(cutsIn({ 'AGENTS.md': 'Hello.\n', '~/.codeium/windsurf/x': '' })).toEqual([]);
    expect(cutsIn({ 'AGENTS.md': 'Hello.\n', '.windsurf/rules/a.md': 'Hi.\n' })).toEqual([
      expect.stringMatching(/^AGENTS\.md: \d+ lines, from "This is sentence number \d+.*12,000.*cut off by Windsurf/),
    ]);
  });
});

describe('scoped text', () => {
  const rule = '- Migrations must be reversible.\n';
  const tree = { 'db/a.sql': '', 'CLAUDE.md': 'Hello.\n', '.claude/rules/db.md': `---\npaths: db/**\n---\n${rule}` };

  test('it may not load always, with or without words in front', () => {
    for (const text of [rule, '- In `db/**`: Migrations must be reversible.\n'])
      expect(harmsOf(tree, { '.claude/rules/db.md': null, 'CLAUDE.md': `Hello.\n${text}` })).toEqual([
        expect.stringMatching(
          /^CLAUDE\.md: Scoped text of \.claude\/rules\/db\.md, .* every conversation of Claude Code\.$/,
        ),
      ]);
  });

  test("it may move to another agent's scoped file, or be pointed to", () => {
    const edits = {
      '.cursor/rules/db.mdc': `---\nglobs: db/**\n---\n${rule}`,
      'AGENTS.md': 'Before you edit `db/**`, read `.claude/rules/db.md`.\n',
    };
    expect(harmsOf(tree, edits)).toEqual([]);
  });
});

test('the figures are those of what loads, without front matter and comments', () => {
  const tree = { 'CLAUDE.md': `${'a'.repeat(40)}\n`, 'memory/MEMORY.md': numbered(205) };
  const edits = {
    'CLAUDE.md': `<!-- ${'c'.repeat(400)} -->\n\n${'a'.repeat(80)}\n`,
    'memory/MEMORY.md': `<!-- hidden -->\n${numbered(100)}`,
  };
  expect(verdictOn(tree, edits).figures).toMatchObject([
    {
      label: 'MEMORY.md',
      before: ['205 / 200 lines · 2.4 / 25 KB', '~573 tokens, 5 lines cut'],
      after: ['100 / 200 lines · 1.1 / 25 KB', '~273 tokens, nothing cut'],
    },
    { agent: 'Claude Code', before: ['~10 tokens'], after: ['~20 tokens'] },
  ]);
});

describe('a plan that we chose', () => {
  test('keeps its harmless parts, on top of earlier steps, and says what it left', () => {
    const scope = new Scope(lookAt({ 'CLAUDE.md': 'Hello.\n', 'a.md': 'A.\n', 'b.md': 'B.\n' }), PROJECT);
    const path = pathOf('CLAUDE.md');
    const append = (text) => scope.draft.write(path, scope.draft.text(path) + text);
    append('[Asked for](earlier.md)\n');
    const build = (names) => append(names.map((name) => `[It](${name}.md)\n`).join(''));
    expect(withoutHarm(scope, ['a', 'x', 'b', 'y'], build, (name) => name)).toEqual(['a', 'b']);
    expect(scope.draft.toPlan('')).toMatchObject({
      changes: [{ after: 'Hello.\n[Asked for](earlier.md)\n[It](a.md)\n[It](b.md)\n' }],
      notes: [expect.stringMatching(/^Left out: x and y\. Each would .*x\.md leads nowhere/)],
    });
  });

  // Mending the second import would load a file that contradicts CLAUDE.md.
  const tree = {
    'CLAUDE.md': 'Use pnpm.\n\n@docs/Good.md\n\n@docs/Old.md\n',
    'docs/good.md': 'Log with pino.\n',
    'docs/old.md': 'Use yarn.\n',
  };

  test('fixes the other findings when one fix would add a warning', () => {
    const plan = planOn(tree, { op: 'fixAll' });
    expect(plan).toMatchObject({ title: 'Fix 1 finding', summary: { worse: [], settles: '1 warning' } });
    expect(plan.changes.map(({ after }) => after)).toEqual([
      expect.stringMatching(/@docs\/good\.md\s+@docs\/Old\.md\n$/),
    ]);
    expect(plan.notes).toEqual([expect.stringMatching(/^Left out: .*old\.md.*\(contradiction\)/)]);
  });

  test('is not offered if it has no harmless part', () => {
    const plan = planOn(tree, { op: 'fix', finding: { id: 'broken-import', path: pathOf('CLAUDE.md'), line: 4 } });
    expect(plan).toMatchObject({
      changes: [],
      notes: [expect.stringContaining('is not offered'), expect.stringContaining('(contradiction)')],
    });
  });
});

test('a preview of what the user asked for opens with what gets worse, and then the figures', () =>
  withProject({ 'CLAUDE.md': 'Use pnpm.\n' }, ({ run, json, memory }) => {
    writeTree(memory, { 'MEMORY.md': '- [Old](old.md)\n', 'old.md': note('old', 'feedback', 'Use yarn.\n') });
    const args = ['note', 'promote', 'old', 'project'];
    const { summary, notes, changes } = json(...args);
    expect(summary.worse).toEqual([expect.stringMatching(/CLAUDE\.md:\d+: A new warning \(contradiction\)/)]);
    expect([notes[0], changes.length > 0]).toEqual([summary.worse[0], true]);
    expect(run(args).stdout).toMatch(
      /^Promote .*\n\nWhat gets worse:\n- .*contradiction.*\n\nThis edits [\s\S]*Claude Code.*~3 tokens → ~\d+ tokens[\s\S]*\n--- /,
    );
  }));
