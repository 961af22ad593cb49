import { isUtf8 } from 'node:buffer';
import { mendIndex } from '../../core/history/mendIndex';
import { groupBy } from '../../core/lists';
import type { FileChange, Plan } from '../../core/plan/plan';
import { readCurrent } from '../writing/target';
import type { ChangeLog } from './changeLog';
import { bytesOf } from './differences';
import type { RecordedChange } from './journal';
import { pastOf } from './past';
import { seenAround } from './seen';
import type { Change } from './undo';

/** A file whose permissions the history does not know may have been private. */
const PRIVATE_MODE = 0o600;

interface Drafted {
  readonly before: Buffer | null;
  readonly after: Buffer | null;
  readonly details: RecordedChange;
  /** The oldest change that is taken back in it. */
  readonly undone?: Change;
}

/** Several steps back as one plan, in which each sees the files as the steps before it left them. */
export class UndoDraft {
  private readonly files = new Map<string, Drafted>();
  readonly notes: string[] = [];

  constructor(private readonly log: ChangeLog) {}

  readonly read = (file: Pick<FileChange, 'path' | 'binary'>): string | null => {
    const drafted = this.files.get(file.path);
    return drafted ? (drafted.after?.toString(file.binary ? 'base64' : 'utf8') ?? null) : readCurrent(file);
  };

  add(changes: readonly RecordedChange[], undone?: Change): void {
    for (const change of changes) {
      const { path, before, after, binary, source } = change;
      const bytes = (stored: string | null): Buffer | null => (stored === null ? null : bytesOf({ stored, binary }));
      const earlier = this.files.get(path);
      // A file that is renamed back twice comes from where it is now.
      const origin = source && { source: this.files.get(source)?.details.source ?? source };
      this.files.set(path, {
        before: earlier ? earlier.before : bytes(before),
        after: bytes(after),
        details: { ...earlier?.details, ...change, ...origin },
        undone: undone ?? earlier?.undone,
      });
    }
  }

  /** With each index brought in line with the notes that come and go. */
  finish(): Pick<Plan, 'notes'> & { changes: RecordedChange[] } {
    const { journal, world } = this.log;
    const inMemory = this.changes().map((change) => ({ change, memory: seenAround(journal, change.path)?.memory }));
    for (const own of groupBy(inMemory, ({ memory }) => memory?.dir).values()) {
      const memory = own[0]?.memory;
      if (!memory) continue;
      const past = pastOf(this.log, memory.dir, (path) => this.files.get(path)?.undone);
      const { changes, notes } = mendIndex(
        world,
        memory,
        own.map(({ change }) => change),
        past,
      );
      this.add(changes);
      this.notes.push(...notes);
    }
    return { changes: this.changes(), notes: [...new Set(this.notes)] };
  }

  private changes(): RecordedChange[] {
    return [...this.files.values()].flatMap(({ before, after, details: { source, moved, ...details } }) => {
      if (before === after || (before && after?.equals(before))) return [];
      const binary = [before, after].some((bytes) => bytes && !isUtf8(bytes)) || undefined;
      const [was = null, is = null] = [before, after].map((bytes) => bytes?.toString(binary ? 'base64' : 'utf8'));
      const origin = this.files.get(source ?? '');
      const isMove = moved && !before && origin?.before && !origin.after;
      const folderMode = seenAround(this.log.journal, details.path)?.mode;
      const permissions = { mode: details.mode ?? PRIVATE_MODE, folderModes: folderMode ? [folderMode] : undefined };
      return {
        ...details,
        before: was,
        after: is,
        binary,
        ...(isMove && { source, moved }),
        ...(!before && permissions),
      };
    });
  }
}
