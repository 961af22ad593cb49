import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { expect, test } from 'vitest';
import { redact } from '../../src/core/plan/settingsValues';
import { rebasedOn } from '../../src/core/plan/undoSettings';
import { effort } from '../support/effort';
import { HOME, pathOf } from '../support/memoryDisk';
import { byPath, planOn, run } from '../support/plans';
import { saved, unlessRefused } from './awkwardText';

const LAUNCHER = `${HOME}/.memlens/bin/memlens`;

const gap = fc.constantFrom('', '', '', ' ', '\n', '\n  ', '\n\t', '\n\n', ' // WORD, }\n', '/* WORD " */');
const key = fc.constantFrom('mcpServers', 'hooks', 'SessionStart', 'command', 'a', '__proto__', 'mcp\\u0053ervers');
const spaced = (value) => fc.tuple(gap, value, gap).map((parts) => parts.join(''));
const within = (open, member, close) =>
  fc
    .tuple(fc.array(spaced(member), { maxLength: 3 }), fc.constantFrom('', '', '', ','), gap)
    .map(([members, comma, end]) => open + members.join(',') + (members.length > 0 ? comma : '') + end + close);
const { object } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom('1', 'null', '"WORD"', '"// \\" \u2028 $&"', '{}', '[]'),
    tie('object'),
    tie('object'),
    within('[', tie('value'), ']'),
  ),
  object: within(
    '{',
    fc.tuple(key, spaced(tie('value'))).map(([name, value]) => `"${name}":${value}`),
    '}',
  ),
}));

const tomlLine = fc.constantFrom(
  ...['', '  ', '# WORD', '# \u2028[mcp_servers.memory-lens]', 'WORD = 1', '\tWORD = "a" # b', 'WORD = 1979-05-27'],
  ...['WORD = [\n  [1],\n]', 'WORD = """\n[mcp_servers.memory-lens]\ncommand = "x"\n"""', 'WORD = 9007199254740993'],
  ...[
    '[WORD]',
    '[[WORD]]',
    '[mcp_servers]',
    '[ mcp_servers . "WORD" ]',
    'mcp_servers.WORD.command = "x"',
    'WORD = nan',
  ],
);

/** Connects, narrows the access and disconnects. `entryIn` reads the server as the app would. */
function roundTrip(app, path, text, entryIn) {
  const before = byPath({ x: '', [path]: text });
  const connect = { op: 'connect', apps: [app], hook: true };
  const connected = unlessRefused(() => run(before, connect));
  if (!connected) return;
  expect(planOn(connected.files, connect).changes).toEqual([]);
  const { files, at, plan } = run(connected.files, { ...connect, readOnly: true });
  expect({ ...entryIn(at(path).replace(/^\uFEFF/, '')) }).toEqual({ command: LAUNCHER, args: ['mcp', '--read-only'] });
  const disconnected = run(files, { op: 'disconnect', apps: [app] });
  expect(disconnected.files).toEqual(before);
  for (const { changes } of [connected.plan, plan, disconnected.plan])
    for (const change of changes.filter((one) => one.path === pathOf(path))) expectUndone(change);
}

/** From what the history keeps of a change, at once and after a comment has been added to the file. */
function expectUndone(change) {
  const stored = redact(change, '/nowhere');
  const isToml = change.path.endsWith('.toml');
  expect(`${stored.before}${stored.after}`).not.toMatch(isToml ? /# w\d|"a"/i : /w\d/i);
  expect(rebasedOn(stored, '', () => change.after).before).toBe(change.before);
  if (isToml || change.before.replace(/\/\/.*|\/\*.*?\*\//g, '').trim() === '') return;
  const { before: undone } = rebasedOn(stored, '', () => `${change.after}\n// later\n`);
  expect(undone).toMatch(/\/\/ later\n$/);
  const valuesOf = (json) => JSON.stringify(parse(json.replace(/^\uFEFF/, ''), [], { allowTrailingComma: true }));
  expect(JSON.parse(valuesOf(undone))).toEqual(JSON.parse(valuesOf(change.before)));
}

test('any JSON gets a server that the app can read, and is given back to the byte', () =>
  fc.assert(
    fc.property(saved(spaced(object).map((text) => [text])), (text) =>
      roundTrip('gemini-cli', '~/.gemini/settings.json', text, (json) => {
        const errors = [];
        const values = parse(json, errors, { allowTrailingComma: true });
        expect(errors).toEqual([]);
        return values.mcpServers['memory-lens'];
      }),
    ),
    effort(50),
  ));

test('so does any TOML', () =>
  fc.assert(
    fc.property(saved(fc.array(tomlLine, { maxLength: 6 })), (text) =>
      roundTrip(
        'codex',
        '~/.codex/config.toml',
        text,
        (toml) => parseToml(toml, { integersAsBigInt: 'asNeeded' }).mcp_servers['memory-lens'],
      ),
    ),
    effort(40),
  ));
