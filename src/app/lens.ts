import type { Environment } from '../core/model/world';
import { Parser } from '../core/text/parser';
import { Paths } from '../core/text/paths';
import { Disk } from '../host/disk';
import { deadline, platform, processEnvironment } from '../host/machine';
import { NestedFolders } from '../host/nestedFolders';
import { TranscriptStarts } from '../host/transcripts';
import { Snapshot } from './snapshot';

/** What outlasts one look at the disk: parses, walks and the starts of transcripts. */
export class Lens {
  readonly paths = new Paths(platform);
  readonly nested = new NestedFolders();
  private readonly parser = new Parser(deadline);
  private readonly transcripts = new TranscriptStarts();

  look(disk = new Disk(), env: Environment = processEnvironment()): Snapshot {
    this.parser.sweep();
    const world = { files: disk, env, paths: this.paths, parser: this.parser };
    return new Snapshot(world, { walk: (folder) => this.nested.below(folder), startOf: this.transcripts.startOf });
  }
}

/** A look for a command that runs once. */
export function lookOnce(managedDir?: string): Snapshot {
  return new Lens().look(new Disk(), { ...processEnvironment(), managedDir });
}
