import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { Refusal } from '../../core/refusal';
import { JsonFolder } from '../history/jsonFolder';

const NAME = 'state';
const Commit = v.pipe(v.string(), v.regex(/^[\da-f]{40,64}$/));

/** How far one folder has been merged. */
const Progress = v.object({
  /** The folder that this holds for. Another one starts afresh. */
  dir: v.string(),
  /** The commit of the remote's that the folder has taken in. */
  base: v.optional(Commit),
  /** The files of that commit that it could not take. */
  unmerged: v.array(v.string()),
});

const Chosen = v.object({
  /** Its place on the remote. */
  key: v.pipe(v.string(), v.regex(/^personal$|^projects\/[^/\s]+$/)),
  /** The project that the user has matched with it. */
  root: v.optional(v.string()),
  progress: v.optional(Progress),
});

const State = v.object({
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

/** What the user has chosen to sync, and how far that has come. */
export class SyncStore {
  readonly dir: string;
  readonly repository: string;
  private readonly folder: JsonFolder<State>;

  constructor(dataDir: string) {
    this.dir = join(dataDir, 'machines');
    this.repository = join(this.dir, 'remote.git');
    this.folder = new JsonFolder(this.dir, State);
  }

  read(): State {
    const [state, path] = [this.folder.get(NAME), this.folder.pathOf(NAME)];
    if (state || !existsSync(path)) return structuredClone(state) ?? { format: 1, folders: [], previewed: [] };
    throw new Refusal('bad-input', `${path} is damaged. Delete it and choose again: no note is lost by that.`);
  }

  save(state: State): void {
    this.folder.put(NAME, state);
  }
}
