// A run that finds no code cache leaves one. These runs are on the demo, so that each cache has its command's usual work.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeDemo } from './demo.mjs';
import { withClient } from './mcpClient.mjs';
import { cli } from './programs.mjs';

const COMMANDS = [
  ['context'],
  ['check', '--all'],
  ['search', 'deploy', 'tests'],
  ['hook', 'codex'],
  ['rules', 'sync', '--write', '--tools', 'claude-code,codex,copilot,cursor,opencode'],
  ['fit', '--write'],
];

export async function warmCaches() {
  const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), 'ml-')));
  try {
    const { home, project } = writeDemo(scratch);
    mkdirSync(join(project, '.memlens'));
    writeFileSync(join(project, '.memlens', 'rules.md'), '- One.\n- Two.\n  - paths: src/**\n');
    const options = { cwd: project, env: { HOME: home, USERPROFILE: home } };
    await withClient(options, (client) => client.call('memory_search', { query: 'deploy tests' }));
    for (const args of COMMANDS) {
      const { status, stderr } = spawnSync(process.execPath, [cli, ...args], options);
      if (status !== 0 && args[0] !== 'check') throw new Error(`memlens ${args.join(' ')} failed.\n${stderr}`);
    }
  } finally {
    rmSync(scratch, { recursive: true, maxRetries: 3 });
  }
}
