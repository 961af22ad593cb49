// What a real agent sends to its model. It runs with a scratch home, in namespaces that hold only loopback and itself.
import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { AS_ROOT } from '../../../scripts/programs.mjs';
import { startMock } from './mock.mjs';
import { COMMANDS, SETUPS } from './programs.mjs';

const SELF = fileURLToPath(import.meta.url);
const PATH = '/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin';

/** Every text in the first request of a conversation, or in the one that has the result of `call`, a `{tool, input}`. */
export async function sentBy(host, { home, cwd, variables = {}, call }) {
  const dir = mkdtempSync(join(tmpdir(), 'ml-'));
  const spec = JSON.stringify({ host, command: COMMANDS[host](), dir, home, cwd, variables, call });
  const namespaces = ['--net', '--pid', '--fork', '--mount-proc', ...AS_ROOT];
  try {
    const { stdout } = await promisify(execFile)('unshare', [...namespaces, process.execPath, SELF, '--inner', spec], {
      env: { PATH },
      maxBuffer: 2 ** 26,
    });
    return textsIn(JSON.parse(stdout)).join('\n');
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}

function textsIn(value) {
  return typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(textsIn);
}

async function inner({ host, command: [program, ...first], dir, home, cwd, variables, call }) {
  execFileSync('ip', ['link', 'set', 'lo', 'up']);
  const { origin, asked } = await startMock(call);
  const { runs, env, settings = {} } = SETUPS[host](origin);
  for (const [name, values] of Object.entries(settings)) {
    const path = join(variables.GEMINI_CLI_HOME ?? home, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, JSON.stringify({ ...(existsSync(path) && JSON.parse(readFileSync(path, 'utf8'))), ...values }));
  }
  // The agent ends with this process, which is the first of its namespace.
  void asked.then((body) => process.stdout.write(body, () => process.exit(0)));
  for (const args of runs) {
    const child = spawn(program, [...first, ...args], {
      cwd,
      env: { HOME: home, PATH, TERM: 'dumb', TMPDIR: dir, ...variables, ...env },
      stdio: ['ignore', 2, 2],
      timeout: 90_000,
    });
    await once(child, 'exit');
  }
  setTimeout(() => process.exit(1), 1000);
}

if (process.argv[2] === '--inner') await inner(JSON.parse(process.argv[3]));
