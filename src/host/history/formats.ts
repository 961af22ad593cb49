import * as v from 'valibot';
import { OWNERS } from '../../core/model/memory';

export const FORMAT = 1;
export const OURS = 'memlens';
/** Nothing shows who made the change. */
export const UNKNOWN = 'outside';
/** A pull, a checkout or the like made the change. */
export const GIT = 'git';
/** The user saved the file in an editor that has the extension. */
export const USER = 'user';

const Hash = v.pipe(v.string(), v.regex(/^[\da-f]{64}$/));
const Time = v.pipe(v.string(), v.isoTimestamp());

/** What it takes to restore a file. A binary file's text is in Base64. */
const restorable = { binary: v.optional(v.boolean()), mode: v.optional(v.number()), modified: v.optional(v.number()) };

const RecordedFile = v.object({
  path: v.string(),
  before: v.nullable(Hash),
  after: v.nullable(Hash),
  source: v.optional(v.string()),
  moved: v.optional(v.boolean()),
  /** Of the file as it was before. */
  ...restorable,
  /** Its texts are those of another program's settings, with the values masked that the change left alone. */
  redacted: v.optional(v.boolean()),
  /** The permissions that the change took from it. */
  withheld: v.optional(v.number()),
  /** The file's own time after an outside change. */
  written: v.optional(v.number()),
});

export const Entry = v.object({
  format: v.literal(FORMAT),
  id: v.pipe(v.string(), v.regex(/^\d+$/)),
  /** When it was recorded. */
  time: Time,
  author: v.string(),
  /** Set if the writer made the change on that author's behalf. */
  via: v.optional(v.picklist(['mcp', 'memory-tool', 'sync'])),
  title: v.string(),
  undoes: v.optional(v.string()),
  /** The older ones of several changes that were undone at once. */
  alsoUndoes: v.optional(v.array(v.string())),
  files: v.array(RecordedFile),
  /** Those that the change made. */
  folders: v.array(v.string()),
  /** For an outside change, the last time that is known to be before it. */
  since: v.optional(v.number()),
  claude: v.optional(
    v.object({
      shownBy: v.picklist(['transcript', 'front matter']),
      time: Time,
      conversation: v.optional(v.string()),
      shared: v.optional(v.boolean()),
    }),
  ),
  alerts: v.optional(v.array(v.string())),
  kept: v.optional(v.boolean()),
  /** Of a change to an index: the changes to notes whose entries it wrote. Those lines are shown and undone with them. */
  entriesOf: v.optional(v.array(v.string())),
  /** It changed no other line, and so is not listed by itself. */
  absorbed: v.optional(v.boolean()),
  /** The paths of a flagged change whose files the bounds have dropped before anyone reviewed it. */
  dropped: v.optional(v.array(v.string())),
  /** A purge has taken some of its files. */
  partial: v.optional(v.boolean()),
});

/** On disk, redacted files stand apart, where release 1.0.0 does not look. It would write their masks back. */
export const StoredEntry = v.pipe(
  v.object({ ...Entry.entries, settings: v.optional(v.array(RecordedFile), []) }),
  v.transform(({ settings, ...entry }): Entry => ({ ...entry, files: [...entry.files, ...settings] })),
);

export function asStored(entry: Entry): Entry & { settings?: RecordedFile[] } {
  const settings = entry.files.filter(({ redacted }) => redacted);
  return settings.length === 0 ? entry : { ...entry, files: entry.files.filter(({ redacted }) => !redacted), settings };
}

const KnownFile = v.object({
  /** Null if it has never been readable. */
  text: v.nullable(Hash),
  ...restorable,
  /** Of its stat, once that is old enough to tell a later write by. */
  signature: v.optional(v.string()),
  /** The start folder from which an import or a link leads to it. */
  importedFrom: v.optional(v.string()),
});

/** The files of one folder as they were last seen. Changes after `upTo` are not in it yet. */
export const SeenFolder = v.object({
  format: v.literal(FORMAT),
  folder: v.string(),
  time: v.number(),
  upTo: v.number(),
  /** The folder's own permissions. */
  mode: v.optional(v.number()),
  /** The size of git's log of HEAD at that time, if the folder is in a repository. */
  gitLog: v.optional(v.number()),
  /** The memory folder that it is, or is in. */
  memory: v.optional(v.object({ dir: v.string(), owner: v.picklist(OWNERS) })),
  files: v.array(v.object({ name: v.string(), ...KnownFile.entries })),
});

/** When each place was first looked at. A file that is older than that belongs to the starting state. */
export const FirstLooks = v.object({ format: v.literal(FORMAT), places: v.record(v.string(), v.number()) });

/** A step that follows recording, such as naming authors, is done with every change up to this one. */
export const Progress = v.object({ format: v.literal(FORMAT), upTo: v.number() });

/** The ids of the changes that an entry undoes. */
export function undoneBy({ undoes, alsoUndoes = [] }: Pick<Entry, 'undoes' | 'alsoUndoes'>): string[] {
  return undoes === undefined ? [] : [undoes, ...alsoUndoes];
}

/** Whether a change was found on the disk, and is not git's. */
export function isHandMade({ author, via }: Entry): boolean {
  return author !== OURS && author !== GIT && !via;
}

/** Whose change the writer makes, if it is not the user's own. */
export type Behalf = Pick<Entry, 'author' | 'via' | 'alerts'>;
export type Progress = v.InferOutput<typeof Progress>;
export type Entry = v.InferOutput<typeof Entry>;
export type RecordedFile = v.InferOutput<typeof RecordedFile>;
export type KnownFile = v.InferOutput<typeof KnownFile>;
export type SeenFolder = v.InferOutput<typeof SeenFolder>;
export type FirstLooks = v.InferOutput<typeof FirstLooks>;
