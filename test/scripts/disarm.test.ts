import { mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { disarm } from '../../scripts/unifyQuality/disarm.mjs';
import { withScratch, writeTree } from '../support/scratch';

test("a stranger's repository keeps its instructions, and nothing that an agent would run", () =>
  withScratch((scratch) => {
    const root = join(scratch, 'repository');
    const kept = ['AGENTS.md', 'tools/claude/CLAUDE.md', 'tools/claude/rules/db.md'];
    const armed = [
      ...['.mcp.json', '.env', '.gemini/.env', '.gemini/extensions/a/gemini-extension.json', '.gemini/agents/a.md'],
      ...[
        '.agents/skills/a/SKILL.md',
        'tools/claude/agents/a.md',
        'tools/claude/hooks/a.sh',
        'tools/servers',
        'sub/.git/config',
      ],
    ];
    writeTree(root, {
      ...Object.fromEntries([...kept, ...armed].map((name) => [name, 'text'])),
      '.gemini/settings.json': '{"context": {"fileName": "AGENTS.md"}, "hooks": {}}',
    });
    writeTree(scratch, { 'outside/config.toml': 'text' });
    symlinkSync('tools/claude', join(root, '.claude'));
    symlinkSync('../servers', join(root, 'tools/claude/settings.json'));
    symlinkSync('../outside', join(root, '.codex'));
    mkdirSync(join(root, '.git'));

    disarm(root);

    const files = readdirSync(root, { recursive: true }).filter((name) => statSync(join(root, name)).isFile());
    expect(files.filter((name) => !name.startsWith('.claude/')).sort()).toEqual(['.gemini/settings.json', ...kept]);
    expect(readdirSync(root)).not.toContain('.codex');
    expect(readFileSync(join(root, '.gemini/settings.json'), 'utf8')).toBe('{"context":{"fileName":["AGENTS.md"]}}');
    expect(readdirSync(join(scratch, 'outside'))).toEqual(['config.toml']);
  }));
