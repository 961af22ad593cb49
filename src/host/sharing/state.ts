import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '../../core/refusal';
import { State } from '../../core/sharing/syncState';
import { JsonFolder } from '../history/jsonFolder';

const NAME = 'state';

/** What the user has chosen to sync, and how far that has come. */
export class SyncStore {
  readonly repository: string;
  private readonly folder: JsonFolder<State>;

  constructor(readonly dir: string) {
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
