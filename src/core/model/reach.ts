import { lineCount } from '../text/figures';
import { listFiles } from './entries';
import type { Memory } from './memory';
import { noteReferences } from './noteReferences';
import { type Note, originalOf, textOf } from './notes';
import type { World } from './world';

const MIN_SUB_INDEX_NOTES = 3;
/** Put aside on purpose, or not a memory at all. */
const SET_ASIDE = /(?:^|\/)_?(?:archived?s?|old|logs|sessions|team)\/|(?:^|\/)(?:readme|_?template)\.md$|^memory\.md$/i;

/** How the notes of a memory link each other, and which of them some entries lead to. */
export class Reach {
  /** The notes that each note names. */
  readonly links: ReadonlyMap<string, ReadonlySet<string>>;
  private readonly lists: readonly string[];

  constructor(
    world: World,
    private readonly memory: Memory,
  ) {
    this.lists = listFiles(world, memory).map(({ path }) => path);
    this.links = new Map(memory.notes.map((note) => [note.path, namedIn(world, memory, note.path, textOf(note))]));
  }

  readonly isSubIndex = (note: Note): boolean => {
    const size = this.links.get(note.path)?.size ?? 0;
    return (
      this.lists.includes(note.path) ||
      (size >= MIN_SUB_INDEX_NOTES && size * 3 >= lineCount(textOf(note).replace(/\n\s*\n/g, '\n')))
    );
  };

  /** Each note that can be reached from these, with the first ordinary note on the way, if there is one. */
  from(listed: Iterable<string>): Map<string, Note | undefined> {
    const notes = new Map(this.memory.notes.map((note) => [note.path, note]));
    const via = new Map<string, Note | undefined>([...listed].map((path) => [path, undefined]));
    for (const follows of [this.isSubIndex, () => true]) {
      for (const [path, through] of via) {
        const note = notes.get(path);
        if (!note || !follows(note)) continue;
        for (const target of this.links.get(path) ?? [])
          if (!via.has(target)) via.set(target, through ?? (this.isSubIndex(note) ? undefined : note));
      }
    }
    return via;
  }
}

export function namedIn(world: World, memory: Memory, path: string, text: string): Set<string> {
  return new Set(noteReferences(world, memory, path, text).map(({ target }) => target));
}

/** Whether a note needs no entry. */
export function isSetAside(note: Note): boolean {
  return (
    note.superseded || SET_ASIDE.test(note.name) || originalOf(note.name) !== undefined || textOf(note).trim() === ''
  );
}
