// What each block of an index shows of itself, before anything is weighed.
import type { Entry, EntryList } from '../../model/entries';
import type { Memory } from '../../model/memory';
import { NOTE_TYPES, type Note, timeOf, typeInName } from '../../model/notes';
import { splitLines } from '../../text/lines';
import { DEADLINE } from './cues';
import { datesIn, dayOf, daysOf, Timeline } from './dates';
import type { Definitions } from './definitions';

const MAX_READ_UNITS = 4000;
/** A date this near the start of a line is the stamp of a log. */
const MAX_STAMP_OFFSET = 4;
const MAX_DEADLINE_UNITS = 20;
const OPENS_WITH_LINK = /^[^\p{L}\p{N}[]{0,16}(?:\[.*?\][([]|\[\[|[^\s`]+\.md\b)/u;
const SOURCE_FENCE = /^\s*(?:```|~~~)+ ?(?!(?:ba|z)?sh\b|shell|console|powershell|te?xt)[a-z]/i;
const MAX_SNIPPET_LINES = 5;

export interface Traits {
  readonly entry: Entry;
  /** The text on one line, without its bullet, stars, code and the targets of its links. */
  readonly words: string;
  readonly notes: readonly Note[];
  readonly type?: string;
  /** It is the entry of a note, and so stands for itself. */
  readonly isLink: boolean;
  /** The latest date in its text, or else in the names of its notes. */
  readonly written?: number;
  /** The latest of the stamps that Claude Code has put on its notes. */
  readonly stamped?: number;
  readonly opensWithDate: boolean;
}

export function traitsOf(memory: Memory, list: EntryList, definitions: Definitions): Traits[] {
  const byPath = new Map(memory.notes.map((note) => [note.path, note]));
  const read = list.entries.map((entry) => {
    const references = [entry, ...definitions.of(entry.block)].flatMap((own) => own.references);
    const notes = references.flatMap(({ target }) => byPath.get(target) ?? []);
    const words = entry.block.kind === 'code' ? '' : wordsOf(entry.text);
    const own = datesIn(words).filter(
      ({ at }) => !DEADLINE.test(words.slice(Math.max(0, at - MAX_DEADLINE_UNITS), at)),
    );
    return { entry, notes, words, own, dates: own.length > 0 ? own : notes.flatMap(({ name }) => datesIn(name)) };
  });
  const withYear = read.flatMap(({ dates }) => dates.filter(({ year }) => year !== undefined));
  const around = new Timeline(withYear.map((date) => dayOf(date))).at(0.5);

  return read.map(({ entry, notes, words, own, dates }) => {
    const types = notes.flatMap(({ type, name }) => typeInName(name) ?? type ?? []);
    // A note that has not been copied along still has its type in its name.
    const named = notes.length === 0 ? typeInName(/\]\((?:\.\/)?([^()]*)/.exec(entry.text)?.[1] ?? '') : undefined;
    return {
      entry,
      words,
      notes,
      type: NOTE_TYPES.find((known) => types.includes(known)) ?? types[0] ?? named,
      isLink:
        entry.block.kind !== 'heading' &&
        (OPENS_WITH_LINK.test(entry.text.slice(0, MAX_READ_UNITS)) || (entry.block.kind === 'row' && notes.length > 0)),
      written: latest(dates.map((date) => dayOf(date, around))),
      stamped: latest(notes.map(({ stamped }) => daysOf(timeOf(stamped)))),
      opensWithDate: own.some(({ at }) => at <= MAX_STAMP_OFFSET),
    };
  });
}

/** A longer piece of source code shows what the words around it say. Commands and maps of files say it themselves. */
export function isExample({ block, text }: Entry): boolean {
  return block.kind === 'code' && SOURCE_FENCE.test(text) && splitLines(text).length > MAX_SNIPPET_LINES;
}

export function wordsOf(markdown: string): string {
  return markdown
    .slice(0, MAX_READ_UNITS)
    .replace(/^[\s>|#]*(?:[-*+] |\d+[.)] )?/, '')
    .replace(/`[^`]*`|(?<=\w)<\w+>/g, '`')
    .replace(/\]\([^()\n]*\)/g, ']')
    .replace(/\[\[[^\]\n]*\]\]|(?<![\w./-])[\w./-]+\.md\b/g, '')
    .replaceAll('*', '')
    .replace(/\s+/g, ' ')
    .trim();
}

function latest(days: readonly number[]): number | undefined {
  const known = days.filter((day) => !Number.isNaN(day));
  return known.length > 0 ? known.reduce((a, b) => Math.max(a, b)) : undefined;
}
