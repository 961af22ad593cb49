import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { expect, test } from 'vitest';
import { cli } from '../../scripts/programs.mjs';
import { startServer } from '../../scripts/server.mjs';
import { APPS } from '../../src/core/connect/apps';
import { stateOf, withProject } from '../support/cli';
import { effort } from '../support/effort';
import { HOME, note, numbered } from '../support/memoryDisk';
import { applied, byPath, planOn, run } from '../support/plans';
import { writeTree } from '../support/scratch';

const IDS = APPS.map(({ id }) => id);
const LAUNCHER = `${HOME}/.memlens/bin/memlens`;
const isSubsequence = (part, whole) =>
  [...whole].reduce((at, unit) => at + Number(unit === part[at]), 0) === part.length;
const savedAs = (texts) =>
  fc
    .tuple(
      fc.constantFrom(...texts),
      fc.constantFrom('\n', '\r\n'),
      fc.constantFrom('', '\uFEFF'),
      fc.constantFrom('', '\n', '\n\n'),
    )
    .map(([text, eol, bom, end]) => bom + (text + end).replaceAll('\n', eol));

const JSON_FILES = [
  '',
  '{}',
  '{ }',
  '// none yet\n',
  '{\n}',
  '{"a":1,"mcpServers":{},"hooks":{"SessionStart":[]}}',
  '{\n\t"mcpServers": {},\n\t"hooks": {\n\t}\n}',
  '// top\n{\n  // first\n  "a": 1, // beside\n  "mcpServers": { /* none */ },\n}',
  '{\n    "mcpServers": {\n        "other": {"command": "x"} // mine\n    },\n    "hooks": {"SessionStart": [\n {"hooks": [{"command": "mine"}]}, // mine\n]}\n}',
];
const TOML_FILES = [
  '',
  '# only a comment',
  'model = "m" # mine',
  '[mcp_servers.other]\ncommand = "x"\n\n# last\n[tui]\na = """\n[mcp_servers.memory-lens]\n"""',
];

test('Connect only adds, and Disconnect gives back every byte', () =>
  fc.assert(
    fc.property(savedAs(JSON_FILES), savedAs(TOML_FILES), (json, toml) => {
      const before = byPath({ x: '', '~/.gemini/settings.json': json, '~/.codex/config.toml': toml });
      const { files, at } = run(before, { op: 'connect', apps: ['gemini-cli', 'codex'], hook: true });
      const errors = [];
      const values = parse(at('~/.gemini/settings.json').replace('\uFEFF', ''), errors, { allowTrailingComma: true });
      expect([errors, values.mcpServers['memory-lens']]).toEqual([[], { command: LAUNCHER, args: ['mcp'] }]);
      expect(values.hooks.SessionStart.at(-1).hooks[0]).toMatchObject({
        command: `'${LAUNCHER}' hook gemini-cli || true`,
        timeout: 5000,
      });
      expect(parseToml(at('~/.codex/config.toml').replace('\uFEFF', '')).mcp_servers['memory-lens'].command).toBe(
        LAUNCHER,
      );
      for (const [path, text] of Object.entries(before)) expect(isSubsequence(text, files[path])).toBe(true);
      expect(planOn(files, { op: 'connect', apps: ['gemini-cli', 'codex'] }).changes).toEqual([]);
      const narrowed = run(files, { op: 'connect', apps: ['gemini-cli', 'codex'], readOnly: true }).files;
      expect(Object.values(narrowed).filter((text) => text.includes('--read-only'))).toHaveLength(2);
      expect(planOn(narrowed, { op: 'connect', apps: ['gemini-cli', 'codex'] }).changes).toEqual([]);
      expect(run(narrowed, { op: 'disconnect' }).files).toEqual(before);
    }),
    effort(60),
  ));

test('what a host or the user adds afterwards outlives Disconnect', () => {
  const { files, at } = run({ x: '' }, { op: 'connect', apps: ['claude-code', 'codex'], hook: true });
  const config = JSON.parse(at('~/.claude.json'));
  const settings = JSON.parse(at('~/.claude/settings.json'));
  settings.hooks.SessionStart[0].hooks.push({ command: 'mine' });
  const later = byPath({
    '~/.claude.json': JSON.stringify({ runs: 2, mcpServers: { other: {}, ...config.mcpServers } }, undefined, 2),
    '~/.claude/settings.json': JSON.stringify(settings),
    '~/.codex/config.toml': `${at('~/.codex/config.toml')}\n[mcp_servers.memory-lens.tools.context]\napproval_mode = "approve"\n\n# Mine\n[tui]\na = 1\n`,
  });
  const after = run({ ...files, ...later }, { op: 'disconnect' }).at;
  expect(after('~/.claude.json')).toBe(JSON.stringify({ runs: 2, mcpServers: { other: {} } }, undefined, 2));
  expect(after('~/.claude/settings.json')).toBe('{"hooks":{"SessionStart":[{"hooks":[{"command":"mine"}]}]}}');
  expect(after('~/.codex/config.toml').trim()).toBe('# Mine\n[tui]\na = 1');
});

test.for([
  ['cursor', '~/.cursor/mcp.json', '{"mcpServers": {', 'not valid JSON'],
  ['cursor', '~/.cursor/mcp.json', '{"mcpServers": []}', 'unexpected'],
  ['cursor', '~/.cursor/mcp.json', '{"mcpServers": {}, "mcpServers": {}}', 'twice'],
  ['cursor', '~/.cursor/mcp.json', '{"mcpServers": {"memory-lens": {"command": "npx"}}}', 'registered yourself'],
  ['codex', '~/.codex/config.toml', 'a = ', 'not valid TOML'],
  ['codex', '~/.codex/config.toml', 'mcp_servers = { a = { command = "x" } }', 'cannot be edited safely'],
])('%s is refused over %s holding %s, and costs no other app', ([id, path, text, cause]) => {
  const tree = { x: '', [path]: text, '~/.gemini/x': '' };
  expect(() => planOn(tree, { op: 'connect', apps: [id] })).toThrow(cause);
  expect(planOn(tree, { op: 'connect' })).toMatchObject({
    title: 'Connect Gemini CLI',
    notes: expect.arrayContaining([expect.stringContaining(cause)]),
  });
});

test('Claude Desktop is found on macOS and Windows, where the launcher needs a shell', () => {
  const desktop = (tree, options) => {
    const files = applied(tree, planOn(tree, { op: 'connect', apps: ['claude-desktop'] }, options));
    const [path, text] = Object.entries(files).find(([name]) => name.endsWith('claude_desktop_config.json'));
    return [path, JSON.parse(text).mcpServers['memory-lens']];
  };
  expect(desktop({ x: '' }, { platform: 'darwin' })[0]).toBe(
    `${HOME}/Library/Application Support/Claude/claude_desktop_config.json`,
  );
  const store = 'C:\\u\\AppData\\Local\\Packages\\Claude_pzs8sxrjxfjjc\\LocalCache\\Roaming\\Claude';
  expect(
    desktop({ 'C:\\p\\x': '', [`${store}\\x`]: '' }, { platform: 'win32', home: 'C:\\u', start: 'C:\\p' }),
  ).toEqual([
    `${store}\\claude_desktop_config.json`,
    { command: 'cmd', args: ['/d', '/c', 'C:\\u\\.memlens\\bin\\memlens.cmd', 'mcp', '--no-project'] },
  ]);
});

test('what is registered starts after the program has moved, doctor says what to do, and Disconnect leaves no trace', () =>
  withProject({}, async ({ home, run: memlens, json }) => {
    writeTree(home, {
      'dotfiles/codex.toml': 'model = "m"\n',
      '.codex/x': '',
      '.claude.json': JSON.stringify({ big: 'x'.repeat(5_000_000) }),
    });
    fs.symlinkSync('../dotfiles/codex.toml', join(home, '.codex', 'config.toml'));
    const before = stateOf(home);
    const extension = join(home, 'extension-1');
    fs.cpSync(dirname(cli), extension, { recursive: true, filter: (path) => !path.endsWith('.cache') });
    const connect = [join(extension, 'memlens.js'), 'connect', ...IDS, '--hook', '--write'];
    expect(
      spawnSync(process.execPath, connect, { cwd: join(home, 'app'), env: { HOME: home }, encoding: 'utf8' }).stderr,
    ).toBe('');
    fs.rmSync(extension, { recursive: true });
    expect(memlens(['connect', '--help']).stdout.replace(/\s+/g, ' ')).toContain(IDS.join(', '));
    const { checks } = json('doctor');
    expect(checks.filter(({ state }) => state !== 'works')).toEqual([]);
    expect([new Set(checks.map(({ app }) => app)).size, checks.filter(({ part }) => part === 'hook').length]).toEqual([
      IDS.length,
      7,
    ]);

    const bin = join(home, '.memlens', 'bin');
    const copy = fs.readdirSync(bin).find((name) => name !== 'memlens');
    fs.renameSync(join(bin, copy), join(bin, copy.replace(/^[\d.]+/, '0.0.1')));
    const { stop } = await startServer(home, join(home, 'app'), {});
    await expect
      .poll(() => fs.readdirSync(bin).sort(), { timeout: 20_000 })
      .toEqual([copy, 'memlens'])
      .finally(stop);

    const launcher = fs.readFileSync(join(bin, 'memlens'), 'utf8').replace('\nnode=', '\nexport KEPT=1\nnode=');
    const older = copy.replace(/^[\d.]+/, '0.0.1');
    fs.renameSync(join(bin, copy), join(bin, older));
    fs.writeFileSync(join(bin, 'memlens'), launcher.replace(copy, older));
    memlens(['list']);
    expect(fs.readdirSync(bin).sort()).toEqual([copy, 'memlens']);
    expect(fs.readFileSync(join(bin, 'memlens'), 'utf8')).toBe(launcher);

    fs.rmSync(bin, { recursive: true });
    expect(memlens(['doctor'])).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/does not exist\.\n {2}Run: memlens connect claude-code --write/),
    });
    memlens(['disconnect', '--write']);
    expect(stateOf(home)).toEqual(before);
  }));

test('the hook gives what an app lacks, within 10,000 characters, and never fails', () =>
  withProject({ '.git/HEAD': '' }, ({ home, project, memory }) => {
    const personal = join(home, '.memlens', 'memory');
    const hook = (app, event = {}) => {
      const input = typeof event === 'string' ? event : JSON.stringify(event);
      const { status, stdout } = spawnSync(process.execPath, [cli, 'hook', app], {
        cwd: project,
        env: { HOME: home },
        input,
        encoding: 'utf8',
      });
      expect(status).toBe(0);
      return JSON.parse(stdout);
    };
    const textFor = (...args) => hook(...args).hookSpecificOutput.additionalContext;
    // The text names both folders, whose random part may be in capitals.
    const marksFor = (app) =>
      textFor(app)
        .replaceAll(memory, '')
        .replaceAll(personal, '')
        .match(/[A-Z]{4,}|hunter/g);
    expect([hook('codex'), hook('no-such-app', 'not JSON')]).toEqual([{}, {}]);

    writeTree(personal, {
      'MEMORY.md': '- [Me](me.md) — PERSONAL\n',
      'me.md': note('me', 'user', 'BODY, password: hunter2hunter2\n'),
    });
    writeTree(memory, { 'MEMORY.md': '- PROJECT\n' });
    expect(marksFor('claude-code')).toEqual(['PERSONAL', 'BODY']);
    expect(marksFor('codex')).toEqual(['PERSONAL', 'PROJECT', 'BODY']);
    expect(hook('cursor', { workspace_roots: [home] }).additional_context).not.toContain('PROJECT');

    for (const dir of [personal, memory])
      writeTree(dir, { 'MEMORY.md': numbered(190, (n) => `- ${n} ${'😀'.repeat(50)}`) });
    expect(Buffer.byteLength(textFor('codex'))).toBeLessThanOrEqual(10_000);
    const full = textFor('gemini-cli');
    expect([full.length <= 10_000, full.length > 9700, full.match(/has \d+ more lines/g).length]).toEqual([
      true,
      true,
      2,
    ]);
  }));
