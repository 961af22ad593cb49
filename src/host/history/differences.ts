import * as fs from 'node:fs';
import { join } from 'node:path';
import { MAX_FILE_BYTES } from '../../core/model/world';
import type { Allowance } from '../allowance';
import { attempt, CLOCK_TICK_MILLISECONDS, contentOf, isSettled, signatureOf } from '../files';
import type { Steps } from '../steps';
import type { KnownFile } from './formats';
import type { Expected } from './seen';
import type { Texts } from './texts';

/** A file that is not as the history expects. Texts are as they are stored: in Base64 if `binary`. */
export interface Difference {
  readonly path: string;
  readonly folder: Expected;
  readonly was?: KnownFile & { readonly stored: string; readonly damaged?: boolean };
  readonly is?: KnownFile & { readonly stored: string };
  /** It is newly seen, and may have been there all along. */
  readonly starting: boolean;
}

/** Of the files that are known, and by stat alone. */
export function looksUnchanged({ folder, files }: Expected): boolean {
  const signatureAt = (name: string): string | undefined => {
    const stats = attempt(() => fs.lstatSync(join(folder, name), { throwIfNoEntry: false }));
    return typeof stats === 'object' ? signatureOf(stats) : undefined;
  };
  return [...files].every(([name, { signature }]) => signature && signature === signatureAt(name));
}

/** Compares a folder with the disk, and leaves it as the disk is. Each text that is found is stored. */
export function* compare(
  texts: Texts,
  folder: Expected,
  firstLooks: ReadonlyMap<string, number>,
  allowance: Allowance,
): Steps<Difference[]> {
  const differences: Difference[] = [];
  const isGone = hasGone(folder.folder);
  for (const name of new Set([...folder.files.keys(), ...folder.sighted.keys()])) {
    yield;
    const path = join(folder.folder, name);
    const [known, sighting] = [folder.files.get(name), folder.sighted.get(name)];
    const stats = isGone ? 'missing' : attempt(() => fs.lstatSync(path));
    const before = (): Difference['was'] => {
      const stored = known?.text ? texts.get(known.text) : undefined;
      return known?.text ? { ...known, stored: stored ?? '', damaged: stored === undefined } : undefined;
    };
    if (typeof stats === 'string' ? stats === 'missing' : !stats.isFile()) {
      const was = before();
      if (was) differences.push({ path, folder, was, starting: false });
      folder.files.delete(name);
    }
    if (typeof stats === 'string' || !stats.isFile() || known?.signature === signatureOf(stats)) continue;

    if (stats.size <= MAX_FILE_BYTES && !allowance.admits(path, stats.size)) continue;
    const content = attempt(() => contentOf(path, stats, MAX_FILE_BYTES));
    const marks = {
      signature: isSettled(stats, Date.now()) ? signatureOf(stats) : undefined,
      importedFrom: sighting ? sighting.importedFrom : known?.importedFrom,
    };
    if (typeof content === 'string') {
      folder.files.set(name, { text: null, ...known, ...marks });
      continue;
    }
    const stored = content.base64 ?? content.text;
    const is = {
      text: texts.copy(stored),
      binary: content.validUtf8 ? undefined : true,
      mode: stats.mode & 0o7777,
      modified: stats.mtimeMs,
      ...marks,
    };
    folder.files.set(name, is);
    const was = known?.text === is.text ? undefined : before();
    if (known?.text === is.text || (was && !was.damaged && bytesOf(was).equals(bytesOf({ ...is, stored })))) continue;
    const isNew =
      !known &&
      !folder.damaged &&
      sighting &&
      !sighting.importedFrom &&
      stats.ctimeMs >= (firstLooks.get(sighting.place) ?? Infinity) - (folder.time > 0 ? CLOCK_TICK_MILLISECONDS : 0);
    // A file that could not be read before is not new.
    if (was || !known) differences.push({ path, folder, was, is: { ...is, stored }, starting: !was && !isNew });
  }
  return differences;
}

/** A link that has taken a folder's place leads to other files, which are followed under their own paths if at all. */
export function hasGone(folder: string): boolean {
  const real = attempt(() => ({ path: fs.realpathSync.native(folder) }));
  return typeof real === 'string' ? real === 'missing' : real.path !== folder;
}

export function bytesOf({ stored, binary }: { stored: string; binary?: boolean }): Buffer {
  return Buffer.from(stored, binary ? 'base64' : 'utf8');
}
