import * as v from 'valibot';
import { MAX_FILE_BYTES } from '../model/world';
import { Refusal } from '../refusal';
import { grouped, shorten } from '../text/figures';
import { isRecord } from '../text/frontMatter';
import { isPortable } from './files';
import { Identity } from './identity';

export const MAX_BUNDLE_BYTES = 100 * 1024 * 1024;
export const MAX_BUNDLE_FILES = 100_000;
export const TOO_LARGE = `past the limit of 100 MiB and ${grouped(MAX_BUNDLE_FILES)} files`;
export const KIND = 'memory-lens bundle';

const Folder = v.object({
  /** `personal`, or a project's, and unique in the bundle. */
  name: v.string(),
  /** Where the project was, and the name of its folder under `projects/`. */
  root: v.optional(v.string()),
  slug: v.optional(v.pipe(v.string(), v.regex(/^[\w-]+$/))),
  ...Identity.entries,
  files: v.array(v.object({ name: v.string(), text: v.string() })),
});

const Bundle = v.object({
  kind: v.literal(KIND),
  format: v.literal(1),
  folders: v.pipe(v.array(Folder), v.maxLength(10_000)),
});

export type BundleFolder = v.InferOutput<typeof Folder>;
export type Bundle = v.InferOutput<typeof Bundle>;

/** One bad name refuses the whole bundle: no export of ours has one, so someone else has made it. */
export function parseBundle(path: string, json: unknown): Bundle {
  const { success, output, issues } = v.safeParse(Bundle, json, { abortEarly: true });
  const isLater = isRecord(json) && json.kind === KIND && Number(json.format) > 1;
  if (isLater) throw badBundle(path, 'is from a later release of Memory Lens. Update this one');
  if (!success)
    throw badBundle(
      path,
      `opens with this passphrase, but is no bundle of Memory Lens: ${v.getDotPath(issues[0]) ?? 'its content'} is not as expected`,
    );
  const files = output.folders.flatMap((folder) => folder.files);
  if (files.length > MAX_BUNDLE_FILES) throw badBundle(path, `is ${TOO_LARGE}`);
  const named = (name: string): string => JSON.stringify(shorten(name, 100));
  for (const { name, text } of files) {
    if (!isPortable(name))
      throw badBundle(path, `has the path ${named(name)}, which leaves its folder or is no note's`);
    if (new TextEncoder().encode(text).length > MAX_FILE_BYTES)
      throw badBundle(path, `has a file larger than 4 MiB, ${named(name)}`);
  }
  return output;
}

export function badBundle(path: string, why: string): Refusal {
  return new Refusal('bad-input', `${path} ${why}. Nothing was imported.`);
}
