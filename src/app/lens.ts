import type { Repositories } from '../core/model/repositories';
import type { Environment } from '../core/model/world';
import { Parser } from '../core/text/parser';
import { Paths } from '../core/text/paths';
import { Disk } from '../host/disk';
import { skimmer } from '../host/files';
import { Git } from '../host/git';
import { dateOf, deadline, platform, processEnvironment } from '../host/machine';
import { NestedFolders } from '../host/nestedFolders';
import { Activities } from '../host/transcripts/activities';
import { TranscriptStarts } from '../host/transcripts/starts';
import { Snapshot } from './snapshot';
import { type CatchUp, opensPort } from './transcripts/usage';

/** What loads at start and after a Read needs no walk, so a large tree does not hold that answer up. */
export const QUICK_FOLDERS = 300;

interface InWindow {
  readonly starts?: readonly string[];
  /** Without it, a question about transcripts waits until they are read. */
  readonly catchUp?: CatchUp;
}

/** What outlasts one look at the disk: parses, walks and what has been read of transcripts. */
export class Lens {
  private readonly paths = new Paths(platform);
  private readonly parser = new Parser(deadline);
  private readonly transcripts = new TranscriptStarts();
  readonly activities = new Activities();

  constructor(readonly nested = new NestedFolders()) {}

  look(disk: Disk, env: Environment, git: Repositories, { starts = [], catchUp }: InWindow = {}): Snapshot {
    const { nested, transcripts, activities } = this;
    const world = { files: disk, env, paths: this.paths, parser: this.parser };
    return new Snapshot(
      { ...world, opensIn: opensPort(world, transcripts.startIn, activities, catchUp) },
      {
        walk: (folder) => nested.below(folder),
        filesBelow: (root) => nested.filesBelow(root),
        startOf: transcripts.startOf,
        startIn: transcripts.startIn,
        loadedFrom: transcripts.loadedFrom,
        activities,
        skimmer,
        starts,
        git,
        now: Date.now(),
        dateOf,
      },
    );
  }
}

/** A look for a command that runs once. `maxFolders` lowers the limit on walks, but for those from `whole`. */
export function lookOnce(managedDir?: string, maxFolders?: number, whole?: readonly string[]): Snapshot {
  const lens = new Lens(new NestedFolders(maxFolders, whole));
  return lens.look(new Disk(), { ...processEnvironment(), managedDir }, new Git());
}
