import { execFile, execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli } from '../../scripts/programs.mjs';
import { createProgram } from '../../src/cli/program';
import { shellWord } from '../../src/cli/terminal';
import { slug } from '../conformance/caseFormat.mjs';
import { git } from '../support/cli';
import { withScratch, writeTree } from '../support/scratch';

const INLINE = "\x1b[2J\x9b\u202Ex\u2028<b>[a](command:x){0}##[error]$(id)'%0A";
const NAME = `n${INLINE}\n::error::x`;
const TEXT = `${INLINE}\n::stop-commands::x\n::error::x\n  ::error::y\n`;

const note = (type) => `---\nname: "${INLINE}"\ndescription: deploy ${INLINE}\ntype: ${type}\n---\ndeploy\r${TEXT}`;

function writeHostileHome(home) {
  const [project, other] = [join(home, NAME), join(home, `o${NAME}`)];
  const memoryOf = (root) => join(home, '.claude', 'projects', slug(root), 'memory');
  const notes = {
    'MEMORY.md': `- [${INLINE}](plain.md) — ${INLINE}\n${TEXT}${'- filler\n'.repeat(200)}- [gone](g${INLINE}.md)\n${TEXT}`,
    'plain.md': note('project'),
    [`key${NAME}.md`]: `password: Winter2027! ${TEXT}`,
    [`${NAME}.md`]: note('user'),
  };
  writeTree(project, {
    'CLAUDE.md': `${TEXT}@./gone\x1b[2J\u202E.md\n\n- Always ${INLINE}\n`,
    [`${NAME}/CLAUDE.md`]: '@./gone.md',
    [`.claude/rules/${NAME}.md`]: `---\nglobs: "*.x"\n---\n${TEXT}`,
    '.claude/settings.json': JSON.stringify({ claudeMdExcludes: [INLINE] }),
    '.memlens/rules.md': `- Say ${INLINE}\n  - when: ${INLINE}\n- Say ${INLINE}\n`,
  });
  mkdirSync(other);
  for (const root of [project, other, join(home, `gone${NAME}`)]) writeTree(memoryOf(root), notes);
  const row = { type: 'user', cwd: project, version: INLINE, sessionId: NAME, timestamp: '2026-01-01T00:00:00Z' };
  writeTree(home, {
    '.claude.json': JSON.stringify({ projects: { [project]: {}, [other]: {}, [join(home, `gone${NAME}`)]: {} } }),
    [join('.claude', 'projects', slug(project), `${NAME}.jsonl`)]: `${JSON.stringify(row)}\n`,
    [`.memlens/memory/${NAME}.md`]: note('user'),
  });
  git(home, 'init', '--bare', 'remote');
  return { project, other, stranded: memoryOf(join(home, `gone${NAME}`)), memory: memoryOf(project) };
}

/** Windows allows no such names. */
test.skipIf(process.platform === 'win32')('names and text stay text in all that any command prints', () =>
  withScratch(async (home) => {
    const { project, other, stranded, memory } = writeHostileHome(home);
    const env = { HOME: home, PATH: process.env.PATH, GITHUB_ACTIONS: 'true', MEMLENS_PASSPHRASE: 'x' };
    const swept = new Set();
    const run = (args) =>
      new Promise((resolve) => {
        swept.add(args[0]);
        execFile(process.execPath, [cli, ...args], { cwd: project, env }, (error, stdout, stderr) =>
          resolve({ args, status: error?.code ?? 0, stdout, all: stdout + stderr }),
        ).stdin.end();
      });
    const sweep = async (commands, isRefused = false) => {
      const results = await Promise.all(commands.map(run));
      for (const { args, status, stdout, all } of results) {
        const about = JSON.stringify([args, all.slice(0, 400)]);
        expect(status === 2, about).toBe(isRefused);
        expect(all.match(/.{0,40}(?:(?![\n\t])\p{Cc}|\p{Bidi_Control}|\p{Zl})/u), about).toBeNull();
        const commandLines = all.match(/^\s*::.*|.*##\[.*/gm) ?? [];
        if (args.includes('github'))
          for (const line of commandLines) expect(line).toMatch(/^::\w+ file=[^,:]+,line=\d+,col=\d+,title=[\w-]+::/);
        else expect(commandLines, about).toEqual([]);
        if (args.includes('--json')) JSON.parse(stdout);
      }
      return results.map(({ stdout }) => stdout);
    };

    await sweep([['history']]);
    writeTree(memory, { [`new${NAME}.md`]: note('project') });
    await sweep([['history']]);
    const [sarif, json] = await sweep([
      ['check', '--format', 'sarif'],
      ['context', '--json'],
      ['check', '--all', '--fix'],
      ['check', '--all', '--format', 'github'],
      ['context', '--read', join(NAME, 'a.ts')],
      ['list'],
      ['search', 'deploy', INLINE],
      ['usage'],
      ['fit'],
      ['relink', stranded],
      ['extract', 'CLAUDE.md:1-2', 'Title'],
      ['create', 'local', NAME],
      ['auto-memory'],
      ['silence', 'broken-import', join(NAME, 'CLAUDE.md')],
      ['severity', 'secret', 'off'],
      ['allow', join(memory, `key${NAME}.md`)],
      ['note', 'move', 'plain', other],
      ['note', 'delete', join(memory, `${NAME}.md`)],
      ['show', '1'],
      ['undo', '1'],
      ['versions', join(memory, `new${NAME}.md`)],
      ['purge', join(memory, `new${NAME}.md`)],
      ['rules', 'list'],
      ['rules', 'lint', '--format', 'github'],
      ['rules', 'sync', '--tools', 'claude-code,codex'],
      ['rules', 'sync', '--check', '--tools', 'claude-code'],
      ['rules', 'import'],
      ['connect', 'codex'],
      ['disconnect'],
      ['doctor'],
      ['personal'],
      ['hook', 'codex'],
      ['sync', '--remote', join(home, 'remote'), '--personal', '--add', '.', '--as', 'shop'],
      ['export', `${NAME}.age`],
      ['approve'],
    ]);
    await sweep([['keep', '--all']]);
    await sweep([[NAME], ['context', `x${NAME}`], ['check', `--${NAME}`], ['import', NAME], ['compare', other]], true);

    const names = (await createProgram()).commands.map((command) => command.name());
    expect(names.filter((name) => !swept.has(name))).toEqual(['mcp', 'completion']);
    expect(JSON.parse(json).launch[0].text).toContain(INLINE);

    const { results } = JSON.parse(sarif).runs[0];
    const uris = results.map(({ locations }) => locations[0].physicalLocation.artifactLocation.uri);
    expect(uris.filter((uri) => !/^(?:[\w./:~!$&'()*+,;=@-]|%[\dA-F]{2})+$/.test(uri))).toEqual([]);
    expect(uris.map(decodeURIComponent)).toContain(`${NAME}/CLAUDE.md`);
    const texts = results.map(({ message }) => message.text);
    expect(texts.join()).toContain('\\[a\\](command:x){{0}}');
    expect(texts.filter((text) => /[[\]{}]/.test(text.replace(/\\.|\{\{|\}\}/g, '')))).toEqual([]);
  }),
);

test.skipIf(process.platform === 'win32')('a name in a command that we suggest is one word to a shell', () => {
  const name = `${NAME} \\' \`id\` "; *`;
  expect(execFileSync('sh', ['-c', `printf %s ${shellWord(name)}`], { encoding: 'utf8' })).toBe(name);
});
