import * as v from 'valibot';
import { MAX_FILE_BYTES, MAX_FOLDERS } from '../model/world';
import { isLarger } from '../plan/size';
import { Refusal } from '../refusal';
import { FROM_LATER_RELEASE, isFromLaterRelease } from '../storedFormat';
import { hasTooManyValues, parseBoundedJson } from '../text/boundedJson';
import { grouped, shorten } from '../text/figures';
import { withoutBom } from '../text/lines';
import { Identity } from './identity';
import { MAX_SHARED_FILES, TOO_LARGE } from './limits';
import { isPortable, KEY } from './names';

export const KIND = 'memory-lens bundle';
const MAX_PARTS = 10_000;

const Folder = v.object({
  /** `personal`, or a project's, and unique in the bundle. */
  name: v.pipe(v.string(), v.regex(KEY)),
  /** Where the project was, and the name of its folder under `projects/`. */
  root: v.optional(v.pipe(v.string(), v.maxLength(4096))),
  slug: v.optional(v.pipe(v.string(), v.regex(/^[\w-]{1,255}$/))),
  ...Identity.entries,
  files: v.array(v.object({ name: v.string(), text: v.string() })),
});

const Bundle = v.object({ kind: v.literal(KIND), format: v.literal(1), folders: v.array(Folder) });

export type BundleFolder = v.InferOutput<typeof Folder>;
export type Bundle = v.InferOutput<typeof Bundle>;

/** One bad name refuses the whole bundle: no export of ours has one, so someone else has made it. */
export function parseBundle(path: string, text: string): Bundle {
  const json = parseBoundedJson(withoutBom(text));
  if (json === undefined && hasTooManyValues(text)) throw badBundle(path, `is ${TOO_LARGE}`);
  if (isFromLaterRelease(json)) throw badBundle(path, FROM_LATER_RELEASE);
  const { success, output, issues } = v.safeParse(Bundle, json, { abortEarly: true });
  if (!success)
    throw badBundle(
      path,
      `opens with this passphrase, but is no bundle of Memory Lens: ${v.getDotPath(issues[0]) ?? 'its content'} is not as expected`,
    );
  const fault = faultOf(output);
  if (fault) throw badBundle(path, fault);
  return output;
}

/** A clause that says why no import takes this bundle. */
export function faultOf({ folders }: Bundle): string | undefined {
  if (folders.length > MAX_PARTS) return `has more than ${grouped(MAX_PARTS)} projects`;
  if (folders.flatMap(({ files }) => files).length > MAX_SHARED_FILES) return `is ${TOO_LARGE}`;
  const twice = [folders, ...folders.map(({ files }) => files)].map(repeatedName).find((name) => name !== undefined);
  if (twice !== undefined) return `has ${quoted(twice)} twice`;
  for (const { name, files } of folders) {
    const subfolders = new Set<string>();
    for (const file of files) {
      if (!isPortable(file.name)) return `has the path ${quoted(file.name)}, which leaves its folder or is no note's`;
      if (isLarger(file.text, MAX_FILE_BYTES)) return `has a file larger than 4 MiB, ${quoted(file.name)}`;
      if (/\p{Cs}/u.test(file.text)) return `has a file that is not valid Unicode, ${quoted(file.name)}`;
      for (const { index } of file.name.matchAll(/\//g)) subfolders.add(file.name.slice(0, index));
      // The archive is a tree of its own.
      if (subfolders.size > 2 * MAX_FOLDERS) return `has more than ${grouped(2 * MAX_FOLDERS)} folders in ${name}`;
    }
  }
  return undefined;
}

export function badBundle(path: string, why: string): Refusal {
  return new Refusal('bad-input', `${path} ${why}. Nothing was imported.`);
}

export function unfitBundle(why: string): Refusal {
  return new Refusal('bad-input', `This bundle ${why}. Export fewer projects at a time.`);
}

function repeatedName(items: readonly { name: string }[]): string | undefined {
  const names = new Set<string>();
  return items.find(({ name }) => names.size === names.add(name).size)?.name;
}

function quoted(name: string): string {
  return JSON.stringify(shorten(name, 100));
}
