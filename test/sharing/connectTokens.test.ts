// Other programs' settings hold their tokens, which neither the history nor our output may copy.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { expect, test } from 'vitest';
import sample from '../formats/samples/1.0.0-connect.json';
import { withSample } from '../formats/thaw';
import { stateOf, withProject } from '../support/cli';
import { writeTree } from '../support/scratch';

/** No detector would know these for tokens. */
const SETTINGS = {
  ...sample.original,
  '.gemini/settings.json':
    '\uFEFF// FOREIGN-six\r\n{"mcpServers":{"a":{"headers":{"X":"FOREIGN \\"seven\\""}}} /* FOREIGN */,}',
  '.cursor/mcp.json': '{"mcpServers": {"db": {"url": "https://db.example/FOREIGN", "pin": 73737373}}}',
  '.config/opencode/opencode.json': '{"provider": {"x": {"options": {"apiKey": "FOREIGN-eight"}}}}\n',
};
const TOKEN = /FOREIGN|73737373/;

const copiesIn = (home) =>
  fs
    .readdirSync(join(home, '.memlens'), { recursive: true, withFileTypes: true })
    .map((entry) => entry.isFile() && !entry.parentPath.includes('/bin') && join(entry.parentPath, entry.name))
    .filter((path) => path && TOKEN.test(fs.readFileSync(path, 'utf8')));

const withSettings = (files, use) =>
  withProject({ '.git/HEAD': '', '.memlens/rules.md': '- Use tabs.\n' }, (place) => {
    writeTree(place.home, files);
    const read = (name) => fs.readFileSync(join(place.home, name), 'utf8');
    const rewrite = (name, change) =>
      writeTree(place.home, { [name]: JSON.stringify(change(JSON.parse(read(name))), null, 1) });
    return use({ ...place, read, rewrite });
  });

test('no change to settings copies a token, and each is undone to the byte', () =>
  withSettings(SETTINGS, ({ home, run, json }) => {
    const states = [];
    const output = [];
    for (const command of [
      'connect claude-code codex gemini-cli cursor opencode --hook',
      'connect claude-code codex --read-only',
      'auto-memory off --scope user',
      'disconnect',
    ]) {
      states.push(stateOf(home));
      const args = command.split(' ');
      output.push(run(args).stdout, run([...args, '--json']).stdout, run([...args, '--write', '--json']).stdout);
    }
    expect(output[0]).toContain('+    "memory-lens": {');
    for (const { id } of json('history', '--all').changes) {
      output.push(run(['show', id]).stdout, run(['show', id, '--json']).stdout, run(['undo', id, '--json']).stdout);
      expect(run(['undo', id, '--write']).stderr).toBe('');
      expect(stateOf(home)).toEqual(states.pop());
    }
    expect(states).toEqual([]);
    expect(output.filter((text) => text === '' || TOKEN.test(text))).toEqual([]);
    expect(copiesIn(home)).toEqual([]);
    expect(json('versions', join(home, '.claude.json')).versions).toEqual([]);
  }));

test('a link into the dotfiles hides no settings', () =>
  withSettings({ 'dotfiles/claude': SETTINGS['.claude.json'] }, ({ home, run, read }) => {
    fs.symlinkSync(join(home, 'dotfiles/claude'), join(home, '.claude.json'));
    run(['connect', 'claude-code', '--write']);
    expect([read('dotfiles/claude').includes('memory-lens'), copiesIn(home)]).toEqual([true, []]);
    run(['undo', '--write']);
    expect(read('dotfiles/claude')).toBe(SETTINGS['.claude.json']);
  }));

test('Connect and Disconnect are undone after the apps have rewritten their files, with their new tokens kept', () =>
  withSettings(sample.original, ({ home, json, run, read, rewrite }) => {
    const connected = json('connect', 'claude-code', 'codex', 'cursor', '--hook', '--write');
    const servers = { gh: { env: { TOKEN: 'FOREIGN-new' } }, added: { command: 'x' } };
    const ours = JSON.parse(read('.claude.json')).mcpServers['memory-lens'];
    rewrite('.claude.json', () => ({
      mcpServers: { ...servers, 'memory-lens': { ...ours, env: {} } },
      numStartups: 9,
    }));
    rewrite('.cursor/mcp.json', ({ mcpServers }) => ({ mcpServers: { ...mcpServers, ...servers } }));
    const mine = { hooks: [{ type: 'command', command: 'FOREIGN-hook' }] };
    rewrite('.claude/settings.json', (all) => ({ ...all, hooks: { SessionStart: [mine, ...all.hooks.SessionStart] } }));
    fs.appendFileSync(join(home, '.codex/config.toml'), '\n[mcp_servers.late]\ncommand = "FOREIGN-late"\n');

    const disconnected = json('disconnect', 'claude-code', '--write');
    rewrite('.claude.json', (all) => ({ theme: 'dark', ...all }));
    expect(run(['undo', disconnected.id, '--write']).stderr).toBe('');
    expect(JSON.parse(read('.claude.json')).mcpServers['memory-lens']).toMatchObject(ours);

    expect(run(['undo', connected.id, '--write']).stderr).toBe('');
    expect(JSON.parse(read('.claude.json'))).toEqual({ theme: 'dark', mcpServers: servers, numStartups: 9 });
    expect(JSON.parse(read('.cursor/mcp.json'))).toEqual({ mcpServers: servers });
    expect(JSON.parse(read('.claude/settings.json')).hooks).toEqual({ SessionStart: [mine] });
    expect(parseToml(read('.codex/config.toml')).mcp_servers).toEqual({
      docs: { command: 'docs', env: { KEY: 'FOREIGN-five' } },
      late: { command: 'FOREIGN-late' },
    });
    expect(copiesIn(home)).toEqual([]);
  }));

test.for([
  ['edited', sample.original],
  ['made', {}],
])(
  'if our own entry has changed in a file that Connect %s, the undo names the way out and shows no token',
  ([, files]) =>
    withSettings(files, ({ home, run, rewrite }) => {
      run(['connect', 'claude-code', '--write']);
      rewrite('.claude.json', ({ mcpServers }) => ({
        key: 'FOREIGN',
        mcpServers: { 'memory-lens': { ...mcpServers['memory-lens'], timeout: 5 } },
      }));
      const before = stateOf(home);
      const { status, stdout, stderr } = run(['undo', '--write']);
      expect([status, stderr]).toEqual([2, expect.stringContaining('disconnect the app instead')]);
      expect(stdout + stderr).not.toMatch(TOKEN);
      expect(stateOf(home)).toEqual(before);
    }),
);

test.for([['history'], ['note', 'new', 'Tabs', '--write']])(
  '%s takes the tokens out of what 1.0.0 stored, which can still be undone',
  (args) =>
    withSample('1.0.0-connect', ({ home, run, read }) => {
      expect(copiesIn(home).length).toBeGreaterThan(5);
      expect(run(['show', '1', '--json']).stdout).not.toMatch(TOKEN);
      expect(run(args).status).toBe(0);
      expect(copiesIn(home)).toEqual([]);
      for (const id of ['3', '2', '1']) expect(run(['undo', id, '--write']).stderr).toBe('');
      for (const [name, text] of Object.entries(sample.original)) expect(read(name)).toBe(text);
      expect(copiesIn(home)).toEqual([]);
    }),
);
