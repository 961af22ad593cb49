import * as v from 'valibot';
import { MAX_TREE_FOLDERS } from '../model/folderTree';
import { MEMORY_SCOPES } from '../model/subagents';
import { MAX_FILE_BYTES } from '../model/world';
import { isLarger } from '../plan/size';
import { Refusal } from '../refusal';
import { FROM_LATER_RELEASE, isFromLaterRelease } from '../storedFormat';
import { hasTooManyValues, parseBoundedJson } from '../text/boundedJson';
import { grouped, shorten } from '../text/figures';
import { withoutBom } from '../text/lines';
import { Identity } from './identity';
import { MAX_SHARED_FILES, TOO_LARGE } from './limits';
import { foldersAround, isStorable, KEY, PERSONAL } from './names';

export const KIND = 'memory-lens bundle';
/** Format 1 has only the Markdown of memory folders, with no permissions. Its readers refuse this one. */
export const FORMAT = 2;
/** The files in a `.memlens` folder that are the user's own work. */
export const OWN_NAMES = ['rules.md', 'sync.json', 'config.json', 'not-secrets.json'] as const;
/** The latest time that every file system can hold, in the year 2106. */
export const MAX_TIME = 2 ** 32 * 1000;

const MAX_PARTS = 10_000;
const MAX_BASE64_UNITS = 4 * Math.ceil(MAX_FILE_BYTES / 3);

const upTo = (most: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(most));
const Mode = upTo(0o777);

const File = v.object({
  name: v.string(),
  /** A file has its `text`, or if that is not UTF-8, its bytes in `base64`. */
  text: v.optional(v.string()),
  base64: v.optional(v.string()),
  mode: v.optional(Mode),
  modified: v.optional(upTo(MAX_TIME)),
});

const Tree = v.object({
  files: v.array(File),
  /** The modes of its folders. Its own has an empty name. */
  modes: v.optional(v.array(v.object({ name: v.string(), mode: Mode }))),
  /** The permission bits of those whom a folder above it kept out. */
  keptOut: v.optional(Mode),
});

const Subagent = v.object({
  name: v.string(),
  scope: v.picklist(MEMORY_SCOPES),
  /** The folder below the project's top that Claude Code started in, if it was not the top. */
  start: v.optional(v.string()),
  ...Tree.entries,
});

const Folder = v.object({
  /** `personal`, or a project's, and unique in the bundle. */
  name: v.pipe(v.string(), v.regex(KEY)),
  /** Where the project was, and the name of its folder under `projects/`. */
  root: v.optional(v.pipe(v.string(), v.maxLength(4096))),
  slug: v.optional(v.pipe(v.string(), v.regex(/^[\w-]{1,255}$/))),
  ...Identity.entries,
  ...Tree.entries,
  subagents: v.optional(v.array(Subagent)),
  /** The project's `.memlens`, or with personal memory the user's. */
  own: v.optional(Tree),
});

const Bundle = v.object({ kind: v.literal(KIND), format: v.picklist([1, FORMAT]), folders: v.array(Folder) });

export type BundleFile = v.InferOutput<typeof File>;
/** One folder on the disk, with all that is below it. */
export type BundleTree = v.InferOutput<typeof Tree>;
export type BundleSubagent = v.InferOutput<typeof Subagent>;
export type BundleFolder = v.InferOutput<typeof Folder>;
export type Bundle = v.InferOutput<typeof Bundle>;

/** One bad name refuses the whole bundle: no export of ours has one, so someone else has made it. */
export function parseBundle(path: string, text: string): Bundle {
  const json = parseBoundedJson(withoutBom(text));
  if (json === undefined && hasTooManyValues(text)) throw badBundle(path, `is ${TOO_LARGE}`);
  if (isFromLaterRelease(json, FORMAT)) throw badBundle(path, FROM_LATER_RELEASE);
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
  const trees = folders.flatMap(treesOf);
  if (trees.reduce((sum, { files }) => sum + files.length, 0) > MAX_SHARED_FILES) return `is ${TOO_LARGE}`;
  const twice = [folders, ...trees.map(({ files }) => files)].map(repeatedName).find((name) => name !== undefined);
  if (twice !== undefined) return `has ${quoted(twice)} twice`;
  return folders.map(faultOfFolder).find(Boolean);
}

export function treesOf(folder: BundleFolder): BundleTree[] {
  return [folder, ...(folder.subagents ?? []), ...(folder.own ? [folder.own] : [])];
}

export function badBundle(path: string, why: string): Refusal {
  return new Refusal('bad-input', `${path} ${why}. Nothing was imported.`);
}

export function unfitBundle(why: string): Refusal {
  return new Refusal('bad-input', `This bundle ${why}. Export fewer projects at a time.`);
}

function faultOfFolder(folder: BundleFolder): string | undefined {
  for (const { name, scope, start } of folder.subagents ?? []) {
    if (!isStorable(name) || name.includes('/')) return badPath(name);
    if (start !== undefined && !isStorable(start)) return badPath(start);
    if ((scope === 'user') !== (folder.name === PERSONAL)) return `has the subagent ${quoted(name)} in the wrong part`;
  }
  const foreign = folder.own?.files.find(({ name }) => !OWN_NAMES.some((own) => own === name));
  if (foreign) return badPath(foreign.name);
  for (const { files } of treesOf(folder)) {
    const fault = files.map(faultOfFile).find(Boolean);
    if (fault) return fault;
    const subfolders = new Set(files.flatMap(({ name }) => foldersAround(name)));
    if (subfolders.size > MAX_TREE_FOLDERS)
      return `has more than ${grouped(MAX_TREE_FOLDERS)} folders in ${folder.name}`;
    const both = files.find(({ name }) => subfolders.has(name));
    if (both) return `has ${quoted(both.name)} as a file and as a folder`;
  }
  return undefined;
}

function faultOfFile({ name, text, base64 }: BundleFile): string | undefined {
  if (!isStorable(name)) return badPath(name);
  if (isLarger(text ?? '', MAX_FILE_BYTES) || (base64?.length ?? 0) > MAX_BASE64_UNITS)
    return `has a file larger than 4 MiB, ${quoted(name)}`;
  if (text !== undefined && /\p{Cs}/u.test(text)) return `has a file that is not valid Unicode, ${quoted(name)}`;
  const isWhole = base64 === undefined ? text !== undefined : text === undefined && isBase64(base64);
  return isWhole ? undefined : `has a damaged file, ${quoted(name)}`;
}

/** Only the one spelling that an export gives, since the writer compares files by it. */
function isBase64(text: string): boolean {
  return text.length % 4 === 0 && !/[^A-Za-z\d+/]/.test(text.slice(0, -4) + text.slice(-4).replace(PADDED, ''));
}

const PADDED = /[AQgw]==$|[AEIMQUYcgkosw048]=$/;

function badPath(name: string): string {
  return `has the path ${quoted(name)}, which leaves its folder or is no note's or attachment's`;
}

function repeatedName(items: readonly { name: string }[]): string | undefined {
  const names = new Set<string>();
  return items.find(({ name }) => names.size === names.add(name).size)?.name;
}

function quoted(name: string): string {
  return JSON.stringify(shorten(name, 100));
}
