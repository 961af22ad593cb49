import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { launcherPath, launcherText } from '../core/connect/launcher';
import { COPY_NAME } from '../core/connect/programCopy';
import { readText, type World } from '../core/model/world';
import { namesIn } from './files';
import { hashOf } from './hash';

/** What the command consists of, beside whichever bundle is running. */
const FILES = /^(?:memlens|cli|mcp)\.js$/;

/**
 * Copies the command to the data folder, and points the launcher at it. A running server keeps what it has loaded.
 * `oldLauncher` has the folders that the user connected with, which this process may not have been told.
 */
export function installProgram(world: World, version: string, oldLauncher?: string): void {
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
  const script =
    oldLauncher?.replace(COPY_NAME, copy) ?? launcherText(world, process.execPath, join(bin, copy, 'memlens.js'));
  writeFileAtomic.sync(launcher, script, { mode: 0o700 });
  for (const name of namesIn(bin))
    if (COPY_NAME.test(name) && name !== copy) fs.rmSync(join(bin, name), { recursive: true, force: true });
}
