// Names what has moved, in a few whole words for each subject.
import { groupBy, remember } from '../../lists';
import { type Entry, type EntryList, plainText, titleOf } from '../../model/entries';
import { ancestorsOf, type Block } from '../../text/blocks';
import { MASK, maskIn } from '../../text/secrets';
import { titleEntry } from '../listEdits';
import { LOG } from './cues';
import { nameIn, patternOf } from './headings';
import type { Ranked } from './ranking';

const MAX_LABEL_UNITS = 48;
/** So many of the largest subjects are tried for a place in a pointer. */
const MAX_TRIED = 40;
/** Of a huge list, so many blocks at each end are read for its topics. */
const MAX_READ = 1000;
/** Single entries only give an idea of the rest. */
const MAX_EXAMPLES = 5;
/** The start of a name such as "Session 8", "T23" or "Issue #430", but not a date. */
const NUMBERED = /^(?!(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec) )\p{L}+[ -]?#?\d+(?:\.\d+)*(?![\d-])/u;
/** The start of a title such as "Shop: refunds" or "projects/refunds" says nothing if so many entries have it. */
const PREFIX = /^([^\p{L}\p{N}[\n]{0,12}\[)([^[\]:/\n]{1,30}(?:: |\/))/u;
const MIN_WITH_PREFIX = 3;
const DATE = /20\d\d-\d\d-\d\d/;
const DANGLING =
  /(?: (?:an?|and|are|as|at|by|for|from|in|is|not?|of|on|or|the|to|vs|with|[^\p{L}\p{N}]+))*[.,:=→-]*$/iu;
/** A label has no angle brackets, and these would mean something else without theirs. */
const SIGNS: Readonly<Record<string, string>> = { '>=': '≥', '<=': '≤', '->': '→' };
const OPEN_QUOTE = /^([^"“]+) ["“][^"”]*$/;

/** It stands before the name of a section whose heading is still in the index. */
export const MORE_ON = 'more on ';
export const AND_MORE = 'and more';

export class Topics {
  private readonly title?: Block;
  private readonly byBlock: ReadonlyMap<Block, Entry>;
  private readonly byPrefix: ReadonlyMap<string | undefined, readonly Entry[]>;
  private readonly namesakes: ReadonlyMap<string, readonly Entry[]>;
  /** Names such as "What changed", which stand in several sections, and so do not say which is meant. */
  private readonly recurring: ReadonlySet<Entry>;
  private readonly headings = new Map<Block | undefined, readonly Entry[]>();
  private readonly labels = new Map<Entry, string>();
  private readonly series = new Map<Entry, string | Entry>();

  constructor(list: EntryList) {
    this.title = titleEntry(list)?.block;
    this.byBlock = new Map(list.entries.map((entry) => [entry.block, entry]));
    this.byPrefix = groupBy(list.entries, ({ text }) => PREFIX.exec(text)?.[2]);
    this.namesakes = groupBy(
      list.entries.filter(({ block }) => block.kind === 'heading'),
      ({ text }) => nameIn(text),
    );
    const alike = [...this.namesakes.values()].map((own) =>
      own.filter(({ block }) => block.parent && block.parent !== this.title),
    );
    this.recurring = new Set(alike.filter((own) => new Set(own.map(({ block }) => block.parent)).size > 1).flat());
  }

  /** The headings above a block, outermost first and without the title. */
  headingsAbove(block: Block): readonly Entry[] {
    return remember(this.headings, block.parent, () =>
      ancestorsOf(block).flatMap(
        (above) => (above.kind === 'heading' && above !== this.title && this.byBlock.get(above)) || [],
      ),
    );
  }

  /**
   * As many as `room` allows, the largest first. `held` has the blocks that are still in the index. Without it, all
   * that moves is one section, which the pointer's title names already.
   */
  list(moved: readonly Ranked[], held: ReadonlySet<Block> | undefined, room: number): string[] {
    const read = moved.length > 2 * MAX_READ ? [...moved.slice(0, MAX_READ), ...moved.slice(-MAX_READ)] : moved;
    const subjects = read.map(({ entry, isLink, isRecord }) => {
      const headings = this.headingsAbove(entry.block)
        .slice(held ? 0 : 1)
        .filter((heading) => !this.recurring.has(heading));
      const gone = headings.find(({ block }) => !held?.has(block));
      const hasName = isLink || (isRecord && NUMBERED.test(this.label(entry)));
      const day = headings.find((heading) => DATE.test(heading.text) && LOG.test(this.label(heading)));
      return gone ?? (hasName ? undefined : (day ?? headings.at(-1))) ?? entry;
    });
    const isHeld = ({ block }: Entry): boolean => held?.has(block) === true;
    const groups = [...groupBy(subjects, (own) => (isHeld(own) ? own : this.seriesOf(own))).values()];
    groups.sort((a, b) => b.length - a.length);
    const topics = new Set<string>();
    let length = 0;
    let isPartial = read !== moved;
    const isExample = ([subject, other]: readonly Entry[]): boolean => !other && subject?.block.kind !== 'heading';
    const tried = [
      ...groups.filter((group) => !isExample(group)).slice(0, MAX_TRIED),
      ...groups.filter(isExample).slice(0, MAX_EXAMPLES),
    ];
    for (const group of tried) {
      const name = this.spanOf(group, held !== undefined);
      const [first] = group;
      // Without dates, the name stands for all the sections that have it.
      const isShared = first && !DATE.test(name) && this.namesakes.get(nameIn(first.text))?.some(isHeld);
      const topic = isShared || group.some(isHeld) ? MORE_ON + name : name;
      if (topics.has(topic)) continue;
      if (name !== '' && length + topic.length <= room) {
        topics.add(topic);
        length += topic.length + '; '.length;
      } else isPartial = true;
    }
    return topics.size > 0 && (isPartial || tried.length < groups.length) ? [...topics, AND_MORE] : [...topics];
  }

  /** What a heading or an entry is called, without any secret. */
  label(entry: Entry): string {
    return remember(this.labels, entry, () =>
      labelOf(entry.block, this.withoutCommonPrefix(maskIn(entry.text.slice(0, 1000)))),
    );
  }

  private withoutCommonPrefix(text: string): string {
    return text.replace(PREFIX, (whole, start: string, prefix: string) =>
      (this.byPrefix.get(prefix)?.length ?? 0) >= MIN_WITH_PREFIX ? start : whole,
    );
  }

  /** What the members of a series, such as "Session 8" and "Session 9 continued", have in common. */
  private seriesOf(subject: Entry): string | Entry {
    return remember(this.series, subject, () => {
      const name = nameIn(titleOf(subject));
      return patternOf(NUMBERED.exec(name)?.[0] ?? name) ?? (subject.block.kind === 'heading' ? name : subject);
    });
  }

  /** Such as "Sprint 1 to Sprint 4", or "Bugs fixed, 2026-03-25 to 2026-03-31". */
  private spanOf(series: readonly Entry[], withParent: boolean): string {
    const distinct = [...new Set(series)];
    const ends = distinct.length <= MAX_TRIED ? distinct : [...distinct.slice(0, 1), ...distinct.slice(-1)];
    const labels = ends.map((entry) => this.label(entry));
    if (new Set(labels).size > 1) return rangeOf(labels.map((label) => NUMBERED.exec(label)?.[0] ?? label));
    const [label = ''] = labels;
    const [first] = ends;
    if (label === '' || first?.block.kind !== 'heading') return label;
    // "Done" says nothing without the heading above it.
    const parent = withParent && !label.includes(' ') ? this.headingsAbove(first.block).at(-1) : undefined;
    const needsDates = !DATE.test(label) && (ends.length > 1 || LOG.test(label));
    const dates = needsDates ? rangeOf(ends.flatMap(({ text }) => DATE.exec(text) ?? [])) : '';
    return [parent && this.label(parent), label, dates].filter(Boolean).join(', ');
  }
}

/** One topic for two of the same series, such as "Sprint 1 to Sprint 3" and "Sprint 4". */
export function spanning(one: string, other: string): string | undefined {
  const ends = [one, other].flatMap((topic) => topic.split(' to '));
  const [pattern, ...rest] = new Set(ends.map(patternOf));
  return pattern !== undefined && rest.length === 0 && !one.startsWith(MORE_ON) ? rangeOf(ends) : undefined;
}

/** It is slow to make, and most commands need none. */
let byNumber: Intl.Collator | undefined;

function rangeOf(names: readonly string[]): string {
  byNumber ??= new Intl.Collator('en', { numeric: true });
  const sorted = names.toSorted(byNumber.compare);
  return [...new Set([sorted[0], sorted.at(-1)])].filter(Boolean).join(' to ');
}

/** In a pointer, a label must not become a link, a comment, a pin or the name of a note. */
function labelOf({ kind }: Block, text: string): string {
  if (kind === 'code') return 'code samples';
  const title = kind === 'heading' ? plainText(text.split('\n', 1)[0] ?? '') : spoken(titleOf({ text }));
  const plain = title
    .replaceAll(MASK, '')
    .replace(/[-<>]?[>=]/g, (sign) => SIGNS[sign] ?? sign)
    .replace(/\.md\b|[[\]<>`*\\;]|\p{Extended_Pictographic}|★|\uFE0F/giu, '');
  const label = inWholeWords(nameIn(plain.replace(/\s+/g, ' ').trim()));
  return /[\p{L}\p{N}]/u.test(label) ? label : '';
}

/** A title that is only the name of a file, such as `project_tax-rates.md`, as words. */
function spoken(title: string): string {
  if (!/^\S+\.md$|^\p{L}\S*[_-]\S+[_-]\S+$|^\p{L}+_\S+$/u.test(title)) return title;
  const rest = title.replace(/^(?:project|reference|feedback|user|session)[_-]|20\d\d-\d\d-\d\d[_-]?/g, '');
  // A name such as `session_2026-05-01` has nothing else to say.
  return /\p{L}/u.test(rest.replace(/\.md$/, '')) ? rest.replace(/[_-]+/g, ' ') : title.replaceAll('_', ' ');
}

function inWholeWords(label: string): string {
  if (label.length <= MAX_LABEL_UNITS) return label.replace(/[\s.,:=→-]+$/, '');
  const atSpace = label.lastIndexOf(' ', MAX_LABEL_UNITS);
  // Chinese and Japanese have no spaces.
  const end =
    atSpace > 0
      ? atSpace
      : new Intl.Segmenter('en', { granularity: 'word' }).segment(label).containing(MAX_LABEL_UNITS)?.index;
  return label.slice(0, end).replace(OPEN_QUOTE, '$1').replace(DANGLING, '');
}
