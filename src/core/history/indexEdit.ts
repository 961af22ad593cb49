// One write to an index often serves several notes. Here its lines are dealt out among them, so that each note's
// share can be shown and taken back with that note.
import { groupBy } from '../lists';
import type { World } from '../model/world';
import { sideOf } from '../plan/merge';
import { bomOf, ended, eolOf, isIndented, splitLines, withoutBom, withoutEnd } from '../text/lines';
import { notesByLine } from './listedNotes';

export interface EditedLine {
  readonly kind: 'kept' | 'removed' | 'added';
  readonly text: string;
  /** The keys of the notes that it names, or that the entry names which it continues. */
  readonly notes: readonly string[];
  /** The key of the note whose share it is. */
  owner?: string;
  /** Set for a heading, a blank line or a table's head, which comes and goes with the lines that it frames. */
  frames?: readonly EditedLine[];
  /** The heading of its section, if that is added or removed with it. */
  heading?: string;
}

const HEADING = /^#{1,6} /;
const TABLE_RULE = /^\s*\|[\s:|-]+$/;

export class IndexEdit {
  /** The lines of both texts, woven together. */
  private readonly lines: EditedLine[] = [];
  /** The lines with text of their own that were removed or added. */
  readonly changed: readonly EditedLine[];
  readonly namedBefore: ReadonlySet<string>;
  readonly namedAfter: ReadonlySet<string>;

  constructor(
    world: World,
    path: string,
    private readonly before: string,
    private readonly after: string,
  ) {
    const [was, is] = [linesOf(world, path, before), linesOf(world, path, after)];
    this.namedBefore = new Set(was.flatMap(({ notes }) => notes));
    this.namedAfter = new Set(is.flatMap(({ notes }) => notes));
    const hunks = this.weave(was, is);
    for (const hunk of hunks) for (const run of groupBy(hunk, ({ kind }) => kind).values()) markFrames(run);
    this.changed = this.lines.filter(({ kind, frames }) => kind !== 'kept' && !frames);
    this.dealByName();
    for (const hunk of hunks) adoptReplaced(hunk.filter(({ frames }) => !frames));
  }

  /**
   * The text in which only some shares are made. `isMade` is asked with undefined for the lines of no note. A new
   * heading that `stays` is there even without its lines.
   */
  textWith(isMade: (owner?: string) => boolean, stays = (_heading: string): boolean => false): string {
    const isThere = (line: EditedLine): boolean => {
      const { kind, frames, heading, owner } = line;
      if (kind === 'kept' || (kind === 'added' && heading !== undefined && stays(heading))) return true;
      const framed = frames?.length ? frames : frames && this.changed;
      return framed?.length
        ? framed.some((other) => isMade(other.owner) === (kind === 'added'))
        : isMade(owner) === (kind === 'added');
    };
    const lines = this.lines.filter(isThere);
    // Line ends may have changed too, so either end of the edit is given as it was written.
    if (lines.length === this.count('removed') && lines.every(({ kind }) => kind !== 'added')) return this.before;
    if (lines.length === this.count('added') && lines.every(({ kind }) => kind !== 'removed')) return this.after;
    const eol = eolOf(this.after);
    return bomOf(this.after) + lines.map(({ text }, at) => (at < lines.length - 1 ? ended(text, eol) : text)).join('');
  }

  /** The number of lines on the side that has lines of this kind. */
  private count(side: EditedLine['kind']): number {
    return this.lines.filter(({ kind }) => kind === side || kind === 'kept').length;
  }

  /** Fills `lines`, and returns each run of changed ones. Texts that differ too much to compare have no line in common. */
  private weave(was: readonly NamedLine[], is: readonly NamedLine[]): EditedLine[][] {
    const base = was.map(({ text }) => withoutEnd(text));
    const side = sideOf(base, this.after);
    const hunks: EditedLine[][] = [[]];
    let next = 0;
    const take = (kind: EditedLine['kind'], named?: NamedLine): void => {
      if (!named) return;
      const line = { ...named, kind };
      this.lines.push(line);
      if (kind !== 'kept') hunks.at(-1)?.push(line);
      else if (hunks.at(-1)?.length) hunks.push([]);
    };
    for (const [at, line] of was.entries()) {
      for (const _ of side?.added[at] ?? []) take('added', is[next++]);
      if (side?.kept[at] === undefined) take('removed', line);
      else take('kept', is[next++]);
    }
    while (next < is.length) take('added', is[next++]);
    return hunks;
  }

  /** The old and the new line of one entry go together: to the one note that comes or goes with them, or else to their own. */
  private dealByName(): void {
    const comesOrGoes = (key: string): boolean => this.namedBefore.has(key) !== this.namedAfter.has(key);
    for (const [first, lines] of groupBy(this.changed, ({ notes }) => notes[0])) {
      const moving = [...new Set(lines.flatMap(({ notes }) => notes).filter(comesOrGoes))];
      for (const line of lines) line.owner = moving.length > 1 ? undefined : (moving[0] ?? first);
    }
  }
}

type NamedLine = Pick<EditedLine, 'text' | 'notes'>;

/** Each line of an index, with the notes of the entry that it is part of. */
export function linesOf(world: World, path: string, text: string): NamedLine[] {
  const named = notesByLine(world, path, text);
  let above: readonly string[] = [];
  return splitLines(withoutBom(text)).map((line, at) => {
    const own = named[at] ?? [];
    above = own.length === 0 && isIndented(line) ? above : own;
    return { text: line, notes: above };
  });
}

/** `run` has lines that were added together, or removed together. Blank lines before a heading go with it. */
function markFrames(run: readonly EditedLine[]): void {
  const isHeading = ({ text, notes }: EditedLine): boolean => notes.length === 0 && HEADING.test(text);
  const frames = new Set(
    run.filter(
      (line, at) =>
        line.text.trim() === '' ||
        isHeading(line) ||
        [line, run[at + 1]].some((one) => TABLE_RULE.test(one?.text ?? '')),
    ),
  );
  const sections: EditedLine[][] = [[]];
  for (const line of run) {
    const last = sections.at(-1) ?? [];
    if (isHeading(line))
      sections.push([...last.splice(last.findLastIndex(({ text }) => text.trim() !== '') + 1), line]);
    else last.push(line);
  }
  const all = run.filter((line) => !frames.has(line));
  for (const section of sections) {
    const own = section.filter((line) => !frames.has(line));
    const heading = section.find(isHeading);
    for (const line of section.filter((one) => frames.has(one))) {
      // A heading that comes or goes with no line at all is a change of its own.
      if (all.length > 0 || line !== heading) line.frames = own.length > 0 ? own : all;
      line.heading = heading && withoutEnd(heading.text);
    }
  }
}

/** Lines that name no note, and have given way to one note's entry or taken its place, are part of that note's share. */
function adoptReplaced(hunk: readonly EditedLine[]): void {
  const owned = hunk.filter(({ owner }) => owner !== undefined);
  const [first] = owned;
  if (!first || owned.some(({ owner, kind }) => owner !== first.owner || kind !== first.kind)) return;
  for (const line of hunk) if (line.kind !== first.kind && line.notes.length === 0) line.owner = first.owner;
}
