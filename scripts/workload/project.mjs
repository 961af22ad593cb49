import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { between, fresh, hex, random, times } from './chance.mjs';
import { fact, fill, instructions, kebab } from './text.mjs';

function writeSources(out, folder, count) {
  times(count, () => out.write(path.join(folder, 'src', fill('{area}'), kebab(fill('{part}.{ext}'))), `${fact()}\n`));
}

function writeMonorepo(out, project, scale) {
  for (let count = 0; count < 12 * scale; count++) {
    const name = fresh(() => kebab(fill('{area} {part}')));
    const folder = path.join(project, 'packages', name);
    out.writeInstructions(path.join(folder, 'CLAUDE.md'), instructions(name, between(1, 3)));
    writeSources(out, folder, 15);
    if (count % 4 === 0)
      out.writeInstructions(path.join(folder, 'src', 'CLAUDE.md'), instructions(`${name} sources`, 1));
    if (count % 3 === 0) {
      out.writeInstructions(
        path.join(project, '.claude', 'rules', `${name}.md`),
        `---\npaths:\n  - "packages/${name}/**"\n---\n\n${instructions(`${name} rules`, 1)}`,
      );
    }
  }
  out.writeInstructions(path.join(project, '.claude', 'rules', 'general', 'reviews.md'), instructions('Reviews', 2));
  for (let count = 0; count < 100 * scale; count++) {
    const name = `${kebab(fill('{tool} {part}'))}-${count}`;
    const folder = path.join(project, 'node_modules', name);
    out.write(path.join(folder, 'package.json'), `${JSON.stringify({ name, version: `1.${count}.0` })}\n`);
    times(19, (at) =>
      out.write(path.join(folder, ['lib', 'dist', 'lib/util'][at % 3], `part${at}.js`), `exports.id = '${hex(12)}';\n`),
    );
    out.totals.dependencyFiles += 20;
    if (count % 50 === 0) {
      out.write(path.join(folder, 'CLAUDE.md'), instructions(name, 1));
      out.decoys.push(out.relative(path.join(folder, 'CLAUDE.md')));
    }
  }
}

function commit(out, project) {
  const date = '2026-07-01T00:00:00Z';
  const env = {
    PATH: process.env.PATH,
    HOME: out.home,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_AUTHOR_DATE: date,
    GIT_COMMITTER_DATE: date,
  };
  const git = (...rest) =>
    execFileSync(
      'git',
      ['-c', 'user.name=workload', '-c', 'user.email=workload@example.invalid', '-c', 'gc.auto=0', ...rest],
      { cwd: project, env },
    );
  git('init', '--quiet', '--template=', '--initial-branch=main');
  git('add', '--all');
  git('commit', '--quiet', '--message', 'Add sources');
}

export function writeProject(out, project, { fault, monorepo }, scale) {
  const file = path.join(project, 'CLAUDE.md');
  let text = `${instructions(path.basename(project), between(2, 6))}\nSee @docs/conventions.md for more.\n`;
  if (fault === 'broken-import') {
    const target = `docs/${kebab(fill('{area} {aspect}'))}.md`;
    out.plant(fault, project, file, { line: text.split('\n').length + 1, target });
    text += `\n@${target}\n`;
  }
  out.writeInstructions(file, text);
  out.writeInstructions(path.join(project, 'docs', 'conventions.md'), instructions('Conventions', 2));
  if (random() < 0.25) out.writeInstructions(path.join(project, 'CLAUDE.local.md'), instructions('My setup', 1));
  out.write(path.join(project, '.gitignore'), 'node_modules/\nCLAUDE.local.md\n');
  writeSources(out, project, between(4, 12));
  if (monorepo) writeMonorepo(out, project, scale);
  commit(out, project);
}
