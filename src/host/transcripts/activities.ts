import { homedir } from 'node:os';
import { remember } from '../../core/lists';
import { Paths } from '../../core/text/paths';
import { Activity, type Reading } from '../../core/transcripts/activity';
import { hashOf } from '../hash';
import { platform } from '../machine';
import type { Steps } from '../steps';
import { conversationsIn, subagentsIn, type TranscriptFile } from './conversations';
import { Tail } from './tail';

interface Followed {
  readonly tail: Tail;
  readonly activity: Activity;
  readonly inode: number;
  /** The file's size when it was last read to its end. */
  bytes: number;
}

/** What has been read of each transcript. Each byte is read once, and only the digest of it stays in memory. */
export class Activities {
  private readonly folders = new Map<string, Map<string, Followed>>();
  private readonly reading: Reading = { paths: new Paths(platform), home: homedir(), hash: hashOf };

  known(folders: readonly string[]): Activity[] {
    return folders.flatMap((folder) => [...(this.folders.get(folder)?.values() ?? [])].map(({ activity }) => activity));
  }

  /** Changes with whatever is learned from these folders. */
  revisionOf(folders: readonly string[]): string {
    return this.known(folders)
      .map(({ revision }) => revision)
      .join();
  }

  /** How each conversation that has been read began, by its id. */
  titles(): [string, string][] {
    return this.known([...this.folders.keys()]).flatMap(({ conversation, title }) =>
      title ? [[conversation, title]] : [],
    );
  }

  /** Reads what is new in the transcripts that were written to since a time. */
  *catchUp(folders: readonly string[], since = 0): Steps {
    for (const folder of folders) {
      const files = [...conversationsIn(folder), ...subagentsIn(folder)];
      const followed = remember(this.folders, folder, () => new Map());
      const present = new Set(files.map(({ path }) => path));
      for (const path of followed.keys()) if (!present.has(path)) followed.delete(path);
      yield;
      for (const file of files) if (file.modified >= since) yield* this.read(followed, file);
    }
  }

  private *read(followed: Map<string, Followed>, { path, conversation, bytes, inode }: TranscriptFile): Steps {
    const known = followed.get(path);
    const isSame = known?.inode === inode && known.bytes <= bytes;
    if (isSame && known.bytes === bytes) return;
    const file = isSame
      ? known
      : { tail: new Tail(path), activity: new Activity(conversation, this.reading), inode, bytes: 0 };
    followed.set(path, file);
    for (let lines = file.tail.next(); lines; lines = file.tail.next()) {
      file.activity.take(lines);
      yield;
    }
    file.bytes = bytes;
  }
}
