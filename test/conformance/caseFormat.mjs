// The case format that README.md describes.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const INLINE_BYTES = 1200; // longer texts are stored as a digest

/** Folder name under <config>/projects for an absolute project path. */
export function slug(absPath) {
  const flat = absPath.replace(/[^a-zA-Z0-9]/g, '-');
  if (flat.length <= 200) return flat;
  let h = 0;
  for (let i = 0; i < absPath.length; i++) h = (Math.imul(h, 31) + absPath.charCodeAt(i)) | 0;
  return `${flat.slice(0, 200)}-${Math.abs(h).toString(36)}`;
}

/** Replaces {{root}} and {{slug:REL}}. */
export function expand(text, root) {
  return text
    .replace(/\{\{slug:([^}]*)\}\}/g, (_, rel) => slug(path.join(root, rel)))
    .replaceAll('{{root}}', () => root);
}

/** The bytes of one `files` value. */
export function contentOf(value, root) {
  if (typeof value === 'string') return Buffer.from(expand(value, root));
  if (Array.isArray(value)) return Buffer.concat(value.map((part) => contentOf(part, root)));
  if ('base64' in value) return Buffer.from(value.base64, 'base64');
  if ('json' in value) return contentOf(`${JSON.stringify(value.json, null, 2)}\n`, root);
  if ('repeat' in value) {
    const unit = expand(value.repeat, root);
    if (!unit.includes('{n}')) return Buffer.from(unit.repeat(value.count));
    return Buffer.from(Array.from({ length: value.count }, (_, i) => unit.replaceAll('{n}', i + 1)).join(''));
  }
  throw new Error(`unknown content form: ${JSON.stringify(value)}`);
}

/** Writes a case under rootDir. Returns the absolute {root, home, cwd, managed}, and env and args expanded. */
export function materialize(c, rootDir) {
  fs.mkdirSync(rootDir, { recursive: true });
  const root = fs.realpathSync(rootDir);
  const abs = (rel) => {
    const p = path.join(root, expand(rel, root));
    if (p !== root && !p.startsWith(root + path.sep)) throw new Error(`path leaves the root: ${rel}`);
    return p;
  };
  const mkdir = (p) => {
    fs.mkdirSync(p, { recursive: true });
    return p;
  };
  const git = (cwd, ...args) =>
    execFileSync(
      'git',
      ['-c', 'user.name=case', '-c', 'user.email=case@example.invalid', '-c', 'protocol.file.allow=always', ...args],
      {
        cwd,
        stdio: 'pipe',
        env: { PATH: process.env.PATH, HOME: root, GIT_CONFIG_NOSYSTEM: '1', GIT_CONFIG_GLOBAL: os.devNull },
      },
    );
  const init = (dir) => {
    git(mkdir(dir), 'init', '-q', '--template=', '-b', 'main');
    git(dir, 'commit', '-q', '--allow-empty', '-m', 'init');
  };

  mkdir(abs('home'));
  for (const repo of c.git?.repos ?? []) init(abs(repo));
  for (const { repo, path: rel } of c.git?.submodules ?? []) {
    const source = abs('.submodule-source');
    init(source);
    git(abs(repo), 'submodule', 'add', '-q', source, path.relative(abs(repo), abs(rel)));
    fs.rmSync(source, { recursive: true });
  }
  for (const repo of c.git?.bare ?? []) {
    const source = abs('.bare-source');
    init(source);
    git(root, 'clone', '-q', '--bare', '--template=', source, abs(repo));
    fs.rmSync(source, { recursive: true });
  }
  for (const [i, { repo, path: rel }] of (c.git?.worktrees ?? []).entries()) {
    git(abs(repo), 'worktree', 'add', '-q', '-b', `wt${i}`, abs(rel));
  }
  for (const [rel, value] of Object.entries(c.files ?? {})) {
    mkdir(path.dirname(abs(rel)));
    fs.writeFileSync(abs(rel), contentOf(value, root));
  }
  for (const [rel, target] of Object.entries(c.symlinks ?? {})) {
    mkdir(path.dirname(abs(rel)));
    fs.symlinkSync(abs(target), abs(rel));
  }
  for (const [rel, when] of Object.entries(c.mtimes ?? {})) fs.utimesSync(abs(rel), new Date(when), new Date(when));
  if (!fs.existsSync(abs(c.cwd))) mkdir(abs(c.cwd));
  return {
    root,
    home: abs('home'),
    cwd: abs(c.cwd),
    managed: abs('managed'),
    env: Object.fromEntries(Object.entries(c.env ?? {}).map(([k, v]) => [k, expand(v, root)])),
    args: (c.args ?? []).map((a) => expand(a, root)),
  };
}

/** A short text as it is; a long one as {sha256, bytes, lines, lastLine} (the last 80 code points of that line). */
export function storedText(text) {
  const bytes = Buffer.byteLength(text);
  if (bytes <= INLINE_BYTES) return text;
  const lines = text.split('\n');
  const lastLine = [...lines.at(-1).slice(-200)].slice(-80).join('');
  return { sha256: createHash('sha256').update(text).digest('hex'), bytes, lines: lines.length, lastLine };
}
