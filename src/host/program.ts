import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { launcherPath, launcherText } from '../core/connect/launcher';
import { readText, type World } from '../core/model/world';
import { namesIn } from './files';
import { hashOf } from './hash';

/** What the command consists of, beside whichever bundle is running. */
const FILES = /^(?:memlens|cli|mcp)\.js$/;
const COPY = /^(\d+\.\d+\.\d+)-[\da-f]{12}$/;

/** Copies the command to the data folder, and points the launcher at it. A running server keeps what it has loaded. */
export function installProgram(world: World, version: string): void {
  const [source, launcher] = [dirname(__filename), launcherPath(world)];
  const bin = dirname(launcher);
  const files = namesIn(source)
    .filter((name) => FILES.test(name))
    .map((name) => ({ name, text: fs.readFileSync(join(source, name), 'utf8') }));
  const copy = `${version}-${hashOf(JSON.stringify(files)).slice(0, 12)}`;
  fs.mkdirSync(join(bin, copy), { recursive: true, mode: 0o700 });
  // A package.json further up could make Node.js take these for ES modules.
  for (const { name, text } of [...files, { name: 'package.json', text: '{ "type": "commonjs" }\n' }])
    if (readText(world, join(bin, copy, name)) !== text) writeFileAtomic.sync(join(bin, copy, name), text);
  writeFileAtomic.sync(launcher, launcherText(world, process.execPath, join(bin, copy, 'memlens.js')), { mode: 0o700 });
  for (const name of namesIn(bin))
    if (COPY.test(name) && name !== copy) fs.rmSync(join(bin, name), { recursive: true, force: true });
}

/** Whether there is a copy, and it is older than this version or the Node.js that it was given is gone. */
export function isProgramOutdated(world: World, version: string): boolean {
  const launcher = readText(world, launcherPath(world));
  const [installed] = namesIn(dirname(launcherPath(world))).flatMap((name) => COPY.exec(name)?.[1] ?? []);
  if (launcher === undefined || installed === undefined) return false;
  const node = /^(?:set ")?node='?(.*)['"]\r?$/m.exec(launcher)?.[1] ?? '';
  const order = installed.localeCompare(version, 'en', { numeric: true });
  return order < 0 || (order === 0 && !fs.existsSync(node.replaceAll("'\\''", "'").replaceAll('%%', '%')));
}
