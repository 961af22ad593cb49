import { expect, test } from 'vitest';
import { byPath, run } from '../support/plans';

const FILES = { codex: '~/.codex/config.toml', 'gemini-cli': '~/.gemini/settings.json' };

test('a record of what Connect made that cannot be read is named, and kept', () => {
  const { files } = run({}, { op: 'connect', apps: ['codex'] });
  const damaged = { ...files, ...byPath({ '~/.memlens/connections.json': '{"format": 1, "made": [],}' }) };
  expect(() => run(damaged, { op: 'disconnect', apps: ['codex'] })).toThrow(/connections.json .* trailing comma/);
});

test.for([
  ['codex', '# Mine\u2028[mcp_servers.memory-lens]\n'],
  ['codex', 'id = 9007199254740993\n'],
  ['codex', 'a = """\n[mcp_servers.memory-lens]\ncommand = "x"\n"""\n'],
  ['gemini-cli', '{\n"hooks": []\n}\n'],
])('%s with %j is connected, narrowed and given back', ([app, text]) => {
  const before = byPath({ [FILES[app]]: text });
  const { files } = run(before, { op: 'connect', apps: [app], hook: true });
  const narrowed = run(files, { op: 'connect', apps: [app], readOnly: true });
  expect(narrowed.at(FILES[app])).toContain('--read-only');
  expect(run(narrowed.files, { op: 'disconnect' }).files).toEqual(before);
});

test.for([
  ['codex', 'a = 1\nb = “x”\n', 'config.toml:2 is not valid TOML'],
  ['codex', 'a = 1\n<<<<<<< HEAD\n', 'config.toml:2 has a merge conflict'],
  ['gemini-cli', '// Mine\r\n{\r\n“a”: 1}', 'settings.json:3 is not valid JSON (invalid symbol)'],
  ['gemini-cli', '{\n<<<<<<< HEAD\n}', 'settings.json:2 has a merge conflict'],
  ['gemini-cli', '[]', 'is not a JSON object'],
  ['gemini-cli', '{"mcpServers": {"memory-lens": {}, "memory-lens": {}}}', 'has "memory-lens" twice'],
  ['gemini-cli', '{"mcpServers": {"memory-lens": {"command": {}}}}', 'registered yourself'],
])('%s with %j is refused with the place and the cause', ([app, text, message]) => {
  expect(() => run({ [FILES[app]]: text }, { op: 'connect', apps: [app] })).toThrow(message);
});

test('any number of tables below our server go with it, but not one in a string', () => {
  const own = 'note = """\n[mcp_servers.memory-lens]\n"""\n';
  const { files, at } = run({ [FILES.codex]: own }, { op: 'connect', apps: ['codex'] });
  const tables = Array.from({ length: 150 }, (_, n) => `\n[mcp_servers.memory-lens.tools.t${n}]\nx = 1\n`).join('');
  const grown = { ...files, ...byPath({ [FILES.codex]: at(FILES.codex) + tables }) };
  expect(run(grown, { op: 'disconnect', apps: ['codex'] }).at(FILES.codex)).toBe(own);
});
