import * as v from 'valibot';
import { OWNERS } from '../../core/model/memory';

export const FORMAT = 1;
export const OURS = 'memlens';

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
  /** The memory folder that it is, or is in. */
  memory: v.optional(v.object({ dir: v.string(), owner: v.picklist(OWNERS) })),
  files: v.array(v.object({ name: v.string(), ...KnownFile.entries })),
});

/** When each place was first looked at. A file that is older than that belongs to the starting state. */
export const FirstLooks = v.object({ format: v.literal(FORMAT), places: v.record(v.string(), v.number()) });

/** The transcripts have had their say on the author of every change up to this one. */
export const Authors = v.object({ format: v.literal(FORMAT), upTo: v.number() });

/** Whose change the writer makes, if it is not the user's own. */
export type Behalf = Pick<Entry, 'author' | 'via' | 'alerts'>;
export type Authors = v.InferOutput<typeof Authors>;
export type Entry = v.InferOutput<typeof Entry>;
export type RecordedFile = v.InferOutput<typeof RecordedFile>;
export type KnownFile = v.InferOutput<typeof KnownFile>;
export type SeenFolder = v.InferOutput<typeof SeenFolder>;
export type FirstLooks = v.InferOutput<typeof FirstLooks>;
