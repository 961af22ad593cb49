import type { Repositories } from '../core/model/repositories';
import type { Environment } from '../core/model/world';
import { Parser } from '../core/text/parser';
import { Paths } from '../core/text/paths';
import { Disk } from '../host/disk';
import { Git } from '../host/git';
import { dateOf, deadline, platform, processEnvironment } from '../host/machine';
import { NestedFolders } from '../host/nestedFolders';
import { TranscriptStarts } from '../host/transcripts';
import { Snapshot } from './snapshot';

/** What outlasts one look at the disk: parses, walks and the starts of transcripts. */
export class Lens {
  private readonly paths = new Paths(platform);
  private readonly parser = new Parser(deadline);
  private readonly transcripts = new TranscriptStarts();

  constructor(readonly nested = new NestedFolders()) {}

  look(disk: Disk, env: Environment, git: Repositories): Snapshot {
    this.parser.sweep();
    const { nested, transcripts } = this;
    return new Snapshot(
      { files: disk, env, paths: this.paths, parser: this.parser },
      {
        walk: (folder) => nested.below(folder),
        filesBelow: (root) => nested.filesBelow(root),
        startOf: transcripts.startOf,
        loadedFrom: transcripts.loadedFrom,
        git,
        now: Date.now(),
        dateOf,
      },
    );
  }
}

/** A look for a command that runs once. `maxFolders` lowers the limit on the search for nested files. */
export function lookOnce(managedDir?: string, maxFolders?: number): Snapshot {
  return new Lens(new NestedFolders(maxFolders)).look(new Disk(), { ...processEnvironment(), managedDir }, new Git());
}
