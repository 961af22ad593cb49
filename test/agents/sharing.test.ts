import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { git, withProject } from '../support/cli';
import { note, numbered } from '../support/memoryDisk';
import { writeTree } from '../support/scratch';
import { sentBy } from './hosts/sent.mjs';

const CONFIGS = {
  '.codex/config.toml': '# Mine\r\nmodel_reasoning_effort = "low" # quick',
  '.config/opencode/opencode.jsonc':
    '{\n\t"$schema": "https://opencode.ai/config.json",\n\t// Mine\n\t"share": "disabled",\n}\n',
  '.claude/settings.json':
    '{"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "echo OWN_HOOK"}]}]}}',
};

const withHome = (use) =>
  withProject({ 'src/x': '' }, (place) => {
    const { home, project, memory } = place;
    git(project, 'init');
    writeTree(memory, {
      'MEMORY.md': '- [Deploys](deploys.md) — PROJECT_ENTRY\n',
      'deploys.md': note('deploys', 'project', 'Releases go out by CLAUDES_NOTE on Tuesdays.\n'),
    });
    writeTree(home, { ...CONFIGS, '.memlens/memory/MEMORY.md': '- PERSONAL_ENTRY\n' });
    // Claude Code would otherwise offer an MCP tool only once the model has searched for it.
    const variables = { ENABLE_TOOL_SEARCH: 'false' };
    return use({ ...place, sent: (host, call) => sentBy(host, { home, cwd: join(project, 'src'), call, variables }) });
  });

test('Codex saves what Claude Code loads, each finds the notes, and Disconnect restores each configuration', () =>
  withHome(async ({ home, run, json, sent }) => {
    expect(run(['connect', 'claude-code', 'codex', 'opencode', '--hook', '--write']).status).toBe(0);
    await sent('codex', { tool: 'memory_save', input: { title: 'Ports', text: 'The CODEX_FACT port is 6380.' } });
    expect(json('history', '--new').changes).toMatchObject([{ author: expect.stringContaining('codex'), via: 'mcp' }]);

    const search = { tool: 'memory_search', input: { query: 'when do releases go out' } };
    const save = { tool: 'memory_save', input: { title: 'Tabs', text: 'Prefers tabs.', scope: 'personal' } };
    const [codex, openCode] = await Promise.all([sent('codex', search), sent('opencode', search)]);
    for (const request of [codex, openCode])
      expect(request).toMatch(/deploys\.md","line":8,"snippet":"Releases go out by CLAUDES_NOTE/);
    writeTree(join(home, 'app'), { '.claude/settings.local.json': '{"permissions": {"allow": ["mcp__memory-lens"]}}' });
    const claude = await sent('claude-code', save);
    expect(claude.match(/(?:OWN|PERSONAL|PROJECT|CODEX)_[A-Z]+\b/g).sort()).toEqual([
      'CODEX_FACT',
      'OWN_HOOK',
      'PERSONAL_ENTRY',
      'PROJECT_ENTRY',
    ]);
    expect(json('history', '--new').changes[0]).toMatchObject({ author: 'claude-code', title: 'Add the note "Tabs"' });

    const read = (name) => readFileSync(join(home, name), 'utf8');
    const { mcpServers: _, ...claudes } = JSON.parse(read('.claude.json'));
    run(['disconnect', '--write']);
    expect(Object.keys(CONFIGS).map(read)).toEqual(Object.values(CONFIGS));
    expect(JSON.parse(read('.claude.json'))).toEqual(claudes);
  }));

test('Claude Code saves into the project that it has open, and Connect is undone after it has rewritten its file', () =>
  withHome(async ({ home, memory, json, run, sent }) => {
    const theirs = { mcpServers: { other: { command: 'false', env: { TOKEN: 'OTHERS_TOKEN' } } } };
    writeTree(home, {
      '.claude.json': JSON.stringify(theirs),
      'app/.claude/settings.local.json': '{"permissions": {"allow": ["mcp__memory-lens"]}}',
    });
    const { id } = json('connect', 'claude-code', '--write');
    await sent('claude-code', { tool: 'memory_save', input: { title: 'Ports', text: 'The port is 6380.' } });
    expect(readFileSync(join(memory, 'ports.md'), 'utf8')).toContain('6380');

    const values = () => JSON.parse(readFileSync(join(home, '.claude.json'), 'utf8'));
    const rewritten = values();
    expect(Object.keys(rewritten).length).toBeGreaterThan(1);
    expect(run(['undo', id, '--write']).stderr).toBe('');
    expect(values()).toEqual({ ...rewritten, ...theirs });
    expect(spawnSync('grep', ['-r', 'OTHERS_TOKEN', join(home, '.memlens')]).status).toBe(1);
  }));

test.concurrent.for([
  ['gemini-cli', /Memory Lens holds[\s\S]*PERSONAL_ENTRY[\s\S]*PROJECT_ENTRY/],
  ['copilot', /PERSONAL_ENTRY[\s\S]*PROJECT_ENTRY[\s\S]*memory_search/],
  ['cline', /memory_search/],
])('%s starts the server, and takes what it can from the hook', ([host, expected]) =>
  withHome(async ({ run, sent }) => {
    run(['connect', host, '--hook', '--write']);
    expect(await sent(host)).toMatch(expected);
  }),
);

test.concurrent.for(['claude-code', 'codex'])("the hook's longest answer reaches %s whole", (host) =>
  withHome(async ({ home, run, sent }) => {
    writeTree(home, { '.memlens/memory/MEMORY.md': numbered(190, (n) => `- ${n} ${'word é 語 '.repeat(7)}`) });
    run(['connect', host, '--hook', '--write']);
    const { additionalContext } = JSON.parse(run(['hook', host]).stdout).hookSpecificOutput;
    expect(additionalContext).toContain('more lines');
    expect(await sent(host)).toContain(additionalContext);
  }),
);

test('the age program decrypts a bundle', () =>
  withHome(({ home, run }) => {
    expect(run(['export', join(home, 'b.age'), '--write'], { MEMLENS_PASSPHRASE: 'pässword 1' }).status).toBe(0);
    // age takes a passphrase only from a terminal, which `script` gives it.
    execFileSync('script', ['-qec', 'age --decrypt --output b.json b.age', '/dev/null'], {
      cwd: home,
      input: 'pässword 1\n',
    });
    const { folders } = JSON.parse(readFileSync(join(home, 'b.json'), 'utf8'));
    expect(folders.map(({ name, files }) => [name, files.length])).toEqual([
      ['personal', 1],
      ['app', 2],
    ]);
    expect(folders[1].files[1].text).toContain('CLAUDES_NOTE');
  }));
