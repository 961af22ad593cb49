// offline.mjs SCRIPT [ARG…]: runs a script that drives the editor, on Linux in a network namespace with only loopback.
import { spawnSync } from 'node:child_process';
import { AS_ROOT, chromium, claudeCode, codeServerPrefix } from './programs.mjs';

codeServerPrefix();
chromium();
if (process.platform === 'linux') process.env.CLAUDE_BIN ??= claudeCode();

const script = [process.execPath, ...process.argv.slice(2)];
const namespace = ['--net', ...AS_ROOT];
const isolated = [
  'unshare',
  ...namespace,
  'sh',
  '-c',
  'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"',
  'sh',
  ...script,
];
const [command, ...args] = process.platform === 'linux' ? isolated : script;

const { status, error } = spawnSync(command, args, { stdio: 'inherit' });
if (error) throw error;
process.exitCode = status ?? 1;
