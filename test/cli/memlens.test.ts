import { execFileSync, spawnSync } from 'node:child_process';
import { lstatSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { root as checkout, cli } from '../../scripts/programs.mjs';
import { runner, withDemo, withProject } from '../support/cli';
import { withScratch, writeTree } from '../support/scratch';

describe('context', () => {
  test('prints the stable JSON', () =>
    withDemo(({ json, project, memoryDir }) => {
      const report = json('context', '--read', 'api/orders.ts');
      expect(report).toMatchObject({ memoryDir, complete: true, index: { lines: 217, lostLines: 17 } });
      expect(report.launch.at(-1)).toMatchObject({ path: join(memoryDir, 'MEMORY.md'), kind: 'auto', truncated: true });
      expect(report.onDemand[0]).toEqual({
        path: join(project, 'api', 'CLAUDE.md'),
        kind: 'project',
        text: '# API\n\nValidate every request body.\n',
        truncated: false,
        after: join(project, 'api', 'orders.ts'),
      });
      expect(report.skipped[0]).toMatchObject({
        path: join(project, 'AGENTS.md'),
        reason: expect.stringContaining('fallback'),
      });
    }));

  test("takes a folder, a managed folder and Claude Code's flags", () =>
    withDemo(({ json, home }) => {
      writeTree(home, { 'policy/CLAUDE.md': 'Policy.' });
      const { launch } = json(
        'context',
        'api',
        '--managed-dir',
        join(home, 'policy'),
        '--',
        '-p',
        'hi',
        '--setting-sources',
        'local',
      );
      expect(launch.map(({ kind }) => kind)).toEqual(['managed', 'local', 'auto']);
    }));

  test('draws budget bars, in colour only where that is wanted', () =>
    withDemo(({ run }) => {
      expect(run(['context']).stdout).toMatch(/█{20} 217 \/ 200 lines\n +█+░+ 15\.0 \/ 25 KB/);
      const coloured = (variables) => run(['context'], variables).stdout.includes('\x1b[');
      expect([{ CI: 'true' }, { FORCE_COLOR: '1' }, { FORCE_COLOR: '1', NO_COLOR: '1' }].map(coloured)).toEqual([
        false,
        true,
        false,
      ]);
    }));

  test('says when it has not searched a whole large tree, and --deep does', () =>
    withProject(
      Object.fromEntries(Array.from({ length: 400 }, (_, at) => [`p${at}/CLAUDE.md`, 'x'])),
      ({ run, json }) => {
        expect(run(['context']).stdout).toContain('Add --deep');
        expect(json('context')).toMatchObject({ complete: false });
        expect(json('context', '--deep').deferred).toHaveLength(400);
      },
    ));
});

describe('check', () => {
  test('fails from warning up, or from the level given', () =>
    withProject({ 'CLAUDE.md': 'x\n'.repeat(300), 'sub/CLAUDE.md': '@gone.md' }, ({ run, home }) => {
      const levels = ['error', 'warning', 'info'].map((level) => run(['check', '--fail-on', level]).status);
      expect(levels).toEqual([0, 1, 1]);
      expect(run(['check']).status).toBe(1);
      mkdirSync(join(home, 'clean'));
      expect(run(['check', join(home, 'clean')])).toMatchObject({ status: 0, stdout: 'No findings.\n' });
    }));

  test('writes SARIF and GitHub annotations', () =>
    withProject({ 'a,b c/CLAUDE.md': '\n@gone%.md' }, ({ run }) => {
      const [result] = JSON.parse(run(['check', '--format', 'sarif']).stdout).runs[0].results;
      expect(result.locations[0].physicalLocation).toEqual({
        artifactLocation: { uri: 'a%2Cb%20c/CLAUDE.md' },
        region: { startLine: 2, startColumn: 1 },
      });
      expect(run(['check', '--format', 'github']).stdout).toMatch(
        /^::warning file=a%2Cb c\/CLAUDE\.md,line=2,col=1,title=broken-import::@gone%25\.md/,
      );
    }));

  test("names files from the top of GitHub's checkout", () =>
    withProject({ 'api/CLAUDE.md': '@gone.md' }, ({ home, project }) => {
      const { run } = runner(home, join(project, 'api'));
      expect(run(['check', '--format', 'github'], { GITHUB_WORKSPACE: project }).stdout).toContain(
        'file=api/CLAUDE.md,',
      );
    }));

  test('--in-repo leaves out memory, and keeps what loads from above the start folder', () =>
    withDemo(({ json, project }) => {
      const paths = json('check', 'api', '--in-repo').findings.map(({ path }) => path);
      expect(paths).toContain(join(project, 'CLAUDE.md'));
      expect(paths.filter((path) => !path.startsWith(project))).toEqual([]);
    }));
});

test.skipIf(process.platform !== 'linux')('a reader may leave early, but output that is lost is an error', () =>
  withProject({ 'CLAUDE.md': 'A line of text.\n'.repeat(20_000) }, ({ home, project }) => {
    const shell = (tail) =>
      spawnSync('bash', ['-o', 'pipefail', '-c', `"$0" "$1" context --json ${tail}`, process.execPath, cli], {
        cwd: project,
        env: { HOME: home, PATH: process.env.PATH },
        encoding: 'utf8',
      });
    expect(shell('| head -c 1')).toMatchObject({ status: 0, stdout: '{', stderr: '' });
    expect(shell('> /dev/full')).toMatchObject({ status: 2, stderr: expect.stringContaining('could not be written') });
  }),
);

test('list and check --all find exactly the faults that the workload plants', () =>
  withScratch((dir) => {
    execFileSync(process.execPath, [join(checkout, 'scripts', 'make-workload.mjs'), dir]);
    const { faults } = JSON.parse(readFileSync(join(dir, 'planted.json'), 'utf8'));
    const { json } = runner(join(dir, 'home'), dir);
    const ids = {
      'index-over-lines': 'index-truncated',
      'index-over-bytes': 'index-truncated',
      'dead-index-link': 'broken-index-link',
      'broken-import': 'broken-import',
      'orphan-note': 'orphan-note',
      'stranded-project': 'stranded-memory',
    };
    const planted = faults.map(({ kind, file }) => `${ids[kind]} ${join(dir, file)}`);
    expect(
      json('check', '--all')
        .findings.map(({ id, path }) => `${id} ${path}`)
        .sort(),
    ).toEqual(planted.sort());

    const { projects } = json('list');
    expect(projects.map(({ root }) => root)).toEqual(
      expect.arrayContaining(faults.map(({ project }) => join(dir, project))),
    );
    expect(projects.map(({ index }) => index.lostLines > 0)).toEqual(Array.from({ length: 20 }, (_, at) => at < 4));
    expect(projects.reduce((sum, { notes }) => sum + notes, 0)).toBe(1000);
  }));

test('each broken file costs only itself, and gets a finding that names the cause', () =>
  withProject(
    {
      '.claude/CLAUDE.md': 'Fine. @../pipe.md',
      'CLAUDE.md/inside': 'x',
      '.claude/rules/latin.md': Buffer.from('caf\xe9', 'latin1'),
      '.claude/rules/wide.md': Buffer.from('\uFEFFtext', 'utf16le'),
      '.claude/rules/binary.md': Buffer.from([0x89, 0x50, 0, 1]),
      '.claude/rules/huge.md': Buffer.alloc(5 * 1024 * 1024, 'x'),
    },
    ({ project, memory, json }) => {
      mkdirSync(memory, { recursive: true });
      const pipes = ['CLAUDE.local.md', 'pipe.md', '.claude/settings.json', '.git'].map((name) => join(project, name));
      execFileSync('mkfifo', [
        ...pipes,
        join(memory, 'MEMORY.md'),
        join(memory, 'note.md'),
        join(memory, '..', 't.jsonl'),
      ]);
      symlinkSync('loop.md', join(project, '.claude', 'rules', 'loop.md'));
      symlinkSync('nowhere', join(project, '.claude', 'rules', 'dangling.md'));
      symlinkSync('/dev/zero', join(memory, 'zero.md'));

      const causes = Object.fromEntries(
        json('check', '--all').findings.map(({ path, message }) => [
          path.replace(`${project}/`, '').replace(`${memory}/`, ''),
          message,
        ]),
      );
      const expected = {
        'CLAUDE.md': 'folder',
        'CLAUDE.local.md': 'FIFO',
        '.claude/CLAUDE.md': 'FIFO',
        '.claude/settings.json': 'FIFO',
        '.claude/rules/latin.md': 'not valid UTF-8',
        '.claude/rules/wide.md': 'UTF-16',
        '.claude/rules/binary.md': 'binary',
        '.claude/rules/huge.md': '4 MiB',
        '.claude/rules/loop.md': 'leads back to itself',
        '.claude/rules/dangling.md': 'does not exist',
        'zero.md': 'device',
        'MEMORY.md': 'FIFO',
        'note.md': 'FIFO',
      };
      expect(causes).toEqual(
        Object.fromEntries(Object.entries(expected).map(([name, cause]) => [name, expect.stringContaining(cause)])),
      );
      expect(json('context').launch[0].text).toBe('Fine. @../pipe.md');
    },
  ));

test('a rules folder that links to the whole disk is not walked', () =>
  withProject({ '.claude/rules/r.md': 'x' }, ({ project, json }) => {
    const link = join(project, '.claude', 'rules', 'all');
    symlinkSync('/', link);
    expect(json('context').skipped).toMatchObject([{ path: link, code: 'needs-approval' }]);
  }));

test('looking changes nothing, and writes no missing index', () =>
  withDemo(({ run, home }) => {
    const state = () =>
      readdirSync(home, { recursive: true }).map((name) => [name, lstatSync(join(home, name)).ctimeMs]);
    const before = state();
    for (const args of [['context'], ['context', '../scripts'], ['list'], ['check', '--all']])
      expect(run(args).stdout).not.toBe('');
    expect(state()).toEqual(before);
  }));

test.for([
  [['context', 'gone'], 'does not exist'],
  [['check', 'CLAUDE.md'], 'is not a folder'],
  [['check', '--fail-on', 'never'], 'Allowed choices'],
  [['context', '--', '--setting-sources', 'team'], '"team"'],
  [['list', '--', '--bare'], 'Only `memlens context`'],
  [['contxt'], 'Did you mean context'],
  [['rules', 'edit'], 'Usage: memlens rules edit'],
  [['silence', 'nothing', 'CLAUDE.md'], 'no such check'],
  [[], 'Start with'],
])('%j is refused with status 2', ([args, cause]) =>
  withProject({ 'CLAUDE.md': 'x' }, ({ run }) => {
    expect(run(args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
  }),
);

test('the help of `check` lists the checks', () =>
  withProject({}, ({ run }) => {
    expect(run(['check', '--help'])).toMatchObject({ status: 0, stdout: expect.stringMatching(/^ {2}orphan-note /m) });
  }));
