import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { cli } from '../../scripts/programs.mjs';
import { wireLaunch } from '../conformance/observe.mjs';
import { runRaw } from '../conformance/sandbox.mjs';

/** Runs the real Claude Code, and then the built `memlens context` on the very same files. */
async function both(files, calls) {
  const { root, requests } = await runRaw({ files, cwd: 'home/proj' }, { keep: true, calls });
  try {
    const args = [cli, 'context', join(root, 'home', 'proj'), '--json', '--managed-dir', join(root, 'managed')];
    return {
      requests,
      report: JSON.parse(execFileSync(process.execPath, args, { env: { HOME: join(root, 'home') } })),
    };
  } finally {
    rmSync(dirname(root), { recursive: true });
  }
}

test("rules come in the file system's own order", async () => {
  const rules = Array.from({ length: 40 }, (_, at) => [
    `home/proj/.claude/rules/${at % 3 ? '' : 'sub/'}${(at * 7) % 40}.md`,
    `Rule ${at}`,
  ]);
  const { requests, report } = await both(Object.fromEntries(rules));
  expect(report.launch.map(({ path, kind, text }) => ({ path, kind, text }))).toEqual(wireLaunch(requests[0]));
});

test('a subagent gets the index that we say, from the folder that we say', async () => {
  const { requests, report } = await both(
    {
      'home/proj/.claude/agents/a.md': '---\nname: my.reviewer\ndescription: Reviews\nmemory: local\n---\nYou review.',
      'home/proj/.claude/agent-memory-local/my-reviewer/MEMORY.md': [
        '\n---\na: 1\n---\n<!-- c -->\r\n> q\u200B <tick>\n',
        { repeat: '- {n}\n', count: 200 },
      ],
    },
    [
      {
        name: 'Agent',
        input: { description: 'Review', prompt: 'Go', subagent_type: 'my.reviewer', run_in_background: false },
      },
    ],
  );
  const prompt = requests
    .flatMap(({ system }) => system.map(({ text }) => text))
    .find((text) => text.includes('You review.'));
  const [{ memoryDir, text, index }] = report.subagents;
  expect(prompt).toContain(memoryDir);
  expect(prompt).toContain(`\n\n${text}\n\n> WARNING`);
  expect(index.lostLines).toBe(5);
});
