import * as v from 'valibot';
import { OwnLinesByCopy } from '../model/conflictCopies';
import { syncStatePath } from '../model/ownData';
import type { World } from '../model/world';
import { orRefusal, Refusal } from '../refusal';
import { readStored } from '../storedFile';
import { Notice } from './notices';

const Commit = v.pipe(v.string(), v.regex(/^[\da-f]{40,64}$/));

/** How far one folder has been merged. */
const Progress = v.object({
  /** The folder that this holds for. Another one starts afresh. */
  dir: v.string(),
  /** The commit of the remote's that the folder has taken in. */
  base: v.optional(Commit),
  /** The files of that commit that it could not take. */
  unmerged: v.array(v.string()),
  /** The changes of the history up to this id have been dealt with. */
  lastChange: v.optional(v.number()),
  /** The undos up to this id have been answered, though their deletions may not have been sent yet. */
  lastAnswered: v.optional(v.number()),
  /** The files whose deletion waits for the user's answer. */
  asked: v.optional(v.array(v.string())),
  /** What the next push has to tell the other machines. */
  untold: v.optional(v.array(Notice)),
  ownLinesIn: v.optional(OwnLinesByCopy),
});

const Chosen = v.object({
  /** Its place on the remote. */
  key: v.pipe(v.string(), v.regex(/^personal$|^projects\/[^/\s]+$/)),
  /** The project that the user has matched with it. */
  root: v.optional(v.string()),
  /** The project's origin and that on the remote's card, as they were when the user made that match. */
  matched: v.optional(v.object({ here: v.optional(v.string()), there: v.optional(v.string()) })),
  progress: v.optional(Progress),
});

export const State = v.object({
  format: v.literal(1),
  remote: v.optional(v.string()),
  folders: v.array(Chosen),
  /** A hash for each folder whose first push the user has been shown. */
  previewed: v.array(v.string()),
  /** A step that a kill may have cut short. The history, or the remote, tells whether it was made. */
  writing: v.optional(v.object({ key: v.string(), afterChange: v.number(), progress: Progress })),
  pushing: v.optional(v.object({ keys: v.array(v.string()), commit: Commit })),
});

export type Progress = v.InferOutput<typeof Progress>;
export type Chosen = v.InferOutput<typeof Chosen>;
export type State = v.InferOutput<typeof State>;

export function syncDir(world: World): string {
  return world.paths.dirname(syncStatePath(world));
}

/** The projects that the user has chosen to sync. A sync is what reports a damaged record. */
export function syncedRoots(world: World): string[] {
  const state = orRefusal(() => readStored(world, syncStatePath(world), State, 'Delete it and choose again'));
  return !state || state instanceof Refusal ? [] : state.folders.flatMap(({ root }) => root ?? []);
}
