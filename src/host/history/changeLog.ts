import { IndexEdit } from '../../core/history/indexEdit';
import { noteKey } from '../../core/history/listedNotes';
import { groupBy, remember } from '../../core/lists';
import type { World } from '../../core/model/world';
import { merge } from '../../core/plan/merge';
import type { FileChange } from '../../core/plan/plan';
import { splitLines, withoutEnd } from '../../core/text/lines';
import type { Journal, RecordedChange } from './journal';
import { type Change, findChange, listChanges } from './undo';

/** What a change did, as the user reviews it. */
export interface Parts {
  readonly files: readonly RecordedChange[];
  /** What it did to the entries of its notes, which is stored in the changes to those indexes. */
  readonly entries: readonly FileChange[];
}

/** How things stand when a change is undone. Without it, each index is taken as its own change left it. */
export interface Present {
  isUndone(change: Change): boolean;
  textOf(path: string): string | null;
}

const AS_WRITTEN: Present = { isUndone: () => false, textOf: () => null };

/**
 * The history as the user sees it, in which a note and its entry are one change. They are stored apart, so that each
 * file's versions are those that it really had, and the change to the index names the notes whose entries it wrote.
 */
export class ChangeLog {
  private readonly byId: Map<string, Change>;
  private readonly indexChanges: Map<string, { readonly index: Change }[]>;
  private readonly edits = new Map<string, IndexEdit>();

  /** `all` is newest first. */
  constructor(
    readonly journal: Journal,
    readonly world: World,
    readonly all: readonly Change[] = listChanges(journal),
  ) {
    this.byId = new Map(all.map((change) => [change.id, change]));
    const links = all.flatMap((index) =>
      (index.files.length === 1 ? (index.entriesOf ?? []) : []).map((id) => ({ id, index })),
    );
    this.indexChanges = groupBy(links, ({ id }) => id);
  }

  /** Newest first, without the changes to an index that are wholly part of others. */
  get listed(): Change[] {
    return this.all.filter((change) => !this.isAbsorbed(change));
  }

  /** The listed changes that these ids stand for, newest first. */
  find(ids: readonly string[]): Change[] {
    const found = ids.map((id) => this.byId.get(id) ?? findChange(this.journal, id, this.all));
    const listed = found.flatMap((change) => (this.isAbsorbed(change) ? this.notesOf(change) : change));
    return [...new Set(listed)].sort((a, b) => Number(b.id) - Number(a.id));
  }

  /** The changes to indexes that have the entries of this one's notes, newest first. */
  indexesOf({ id }: Change): Change[] {
    return (this.indexChanges.get(id) ?? []).map(({ index }) => index);
  }

  notesOf({ entriesOf = [] }: Change): Change[] {
    return entriesOf.flatMap((id) => this.byId.get(id) ?? []);
  }

  pathsOf(change: Change): string[] {
    const files = [change, ...this.indexesOf(change)].flatMap((one) => one.files);
    return change.dropped ?? [...new Set(files.map(({ path }) => path))];
  }

  partsOf(change: Change, present = AS_WRITTEN): Parts {
    const hasShares = change.files.length === 1 && this.notesOf(change).length > 0 && !this.isAbsorbed(change);
    const readable = this.indexesOf(change).filter(({ files }) => this.journal.hasTexts(files));
    const shares = readable.map((index) => this.shareOf(index, change, present));
    return {
      files: hasShares ? [this.shareOf(change, change, present)] : this.journal.changesOf(change),
      entries: [...groupBy(shares, ({ path }) => path).values()].map((list) => list.reduce(withEarlier)),
    };
  }

  /** For a change to one index. */
  editOf(index: Change): IndexEdit {
    return remember(this.edits, index.id, () => {
      const [file] = this.journal.changesOf(index);
      return new IndexEdit(this.world, file?.path ?? '', file?.before ?? '', file?.after ?? '');
    });
  }

  /** The keys that the index has for the files of a change. */
  keysOf({ files }: Change, index: Change): string[] {
    const { paths } = this.world;
    const folder = paths.dirname(index.files[0]?.path ?? '');
    return files.flatMap(({ path }) => noteKey(paths, folder, path) ?? []);
  }

  private isAbsorbed(change: Change): boolean {
    return change.absorbed === true && this.notesOf(change).length === change.entriesOf?.length;
  }

  /** The lines of `index` that are `holder`'s. Those of no note are the index's own. */
  private shareOf(index: Change, holder: Change, { isUndone, textOf }: Present): RecordedChange {
    const [{ path = '', before: found, mode, modified } = {}] = index.files;
    const holders = new Map(this.notesOf(index).flatMap((note) => this.keysOf(note, index).map((key) => [key, note])));
    const holderOf = (owner = ''): Change => holders.get(owner) ?? index;
    const edit = this.editOf(index);
    const after = edit.textWith((owner) => holderOf(owner) === holder || !isUndone(holderOf(owner)));
    const written = new Set(splitLines(edit.textWith(() => true)).map(withoutEnd));
    const before = edit.textWith(
      (owner) => holderOf(owner) !== holder && !isUndone(holderOf(owner)),
      (heading) => linesUnder(heading, textOf(path) ?? '').some((line) => !written.has(line)),
    );
    return { path, before: before === '' && found === null ? null : before, after, mode, modified };
  }
}

/** Two shares of one index as one, if the earlier can be told from what lies between them. */
function withEarlier(later: FileChange, earlier: FileChange): FileChange {
  const before = merge(earlier.after ?? '', later.before ?? '', earlier.before ?? '');
  if (typeof before !== 'string') return later;
  return { ...later, before: before === '' && earlier.before === null ? null : before };
}

function linesUnder(heading: string, text: string): string[] {
  const lines = splitLines(text).map(withoutEnd);
  const below = lines.includes(heading) ? lines.slice(lines.indexOf(heading) + 1) : [];
  const end = below.findIndex((line) => /^#{1,6} /.test(line) && line.indexOf(' ') <= heading.indexOf(' '));
  return (end < 0 ? below : below.slice(0, end)).filter((line) => line.trim() !== '');
}
