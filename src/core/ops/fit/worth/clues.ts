// How likely an owner is to want a block in view is a logistic regression: each clue that the block shows, times that
// clue's weight. `wording` finds the clues in a text, and this file those in a block's section and place. The weights are
// learnt from labelled public indexes by `npm run learn:fit`, which has to run again after any change to the clues.
import { groupBy } from '../../../lists';
import { ancestorsOf, type Block, LABEL_LEVEL } from '../../../text/blocks';
import { splitLines } from '../../../text/lines';
import { nameIn } from '../headings';
import type { Signs } from '../signs';
import type { Traits } from '../traits';
import { vocabularyOf } from './themes';
import { addThemes, addWords, type Clues, cluesInBlock, cluesOf } from './wording';

/** So many characters at the start of a block are its label. */
const LABEL_UNITS = 30;
/** So many blocks give the words of a section. */
const MAX_READ_BLOCKS = 15;

export interface Observed {
  readonly traits: Traits;
  readonly signs: Signs;
}

/** The clues of each block, in groups. The blocks of a section share some groups, which need weighing only once. */
export function cluesAmong(all: readonly Observed[], title?: Block): Map<Observed, Clues[]> {
  const byBlock = new Map(all.map((own) => [own.traits.entry.block, own]));
  const headingsOver = (block: Block): Observed[] =>
    [...ancestorsOf(block), block]
      .flatMap((own) => (opensSection(own) && own !== title && byBlock.get(own)) || [])
      .reverse();
  const sections = groupBy(all, ({ traits }) => headingsOver(traits.entry.block)[0]);
  const headings = [...sections.keys()].filter((heading) => heading !== undefined);
  const siblings = groupBy(headings, ({ traits }) => traits.entry.block.parent);
  const datedShare = headings.filter(({ signs }) => signs.isDated).length / Math.max(1, headings.length);
  const titleWords = vocabularyOf((title && byBlock.get(title)?.traits.words) ?? '');

  const found = new Map<Observed, Clues[]>();
  for (const [heading, members] of sections) {
    const body = members.filter(({ traits }) => traits.entry.block.kind !== 'heading');
    const inBlocks = new Map(members.map((own) => [own, cluesInBlock(own.traits, own.signs)]));
    const above = heading ? headingsOver(heading.traits.entry.block) : [];
    const ofHeadings = cluesInHeadings(above, titleWords, siblings.get(heading?.traits.entry.block.parent)?.length);
    if (heading && above.at(-1) === headings[0] && heading.signs.subject !== 'series')
      ofHeadings.set('first section', 1);
    const ofBody = averageOf(body.flatMap((own) => inBlocks.get(own) ?? []));
    const opening = body.slice(0, MAX_READ_BLOCKS).map(({ traits }) => traits.words);
    addWords(ofBody, '', opening);
    const lines = body.reduce((sum, { traits }) => sum + splitLines(traits.entry.text).length, 0);
    const positions = new Map(body.map((own, at) => [own, at]));

    for (const [own, clues] of inBlocks) {
      const { entry, words, isLink } = own.traits;
      const { parent } = entry.block;
      const lead = parent && !opensSection(parent) ? byBlock.get(parent) : undefined;
      const place = cluesInPlace(own, heading, { at: positions.get(own) ?? 0, lines, datedShare });
      addThemes(place, 'label: ', words.slice(0, LABEL_UNITS));
      if (lead) addThemes(place.set('nested', 1), 'label: ', lead.traits.words.slice(0, 2 * LABEL_UNITS));
      // The entry of a note stands for itself, whatever its neighbours say.
      found.set(own, [clues, addWords(place, '', [words]), ofHeadings, ...(isLink ? [] : [ofBody])]);
    }
  }
  return found;
}

/** A line in bold labels a few lines of a section, and does not open one. */
function opensSection({ kind, level = 0 }: Block): boolean {
  return kind === 'heading' && level < LABEL_LEVEL;
}

/** The nearest heading comes first. */
function cluesInHeadings(
  [nearest, ...outer]: readonly Observed[],
  titleWords: ReadonlySet<string>,
  siblings = 1,
): Clues {
  if (!nearest) return cluesOf({ 'no heading': true });
  const { words } = nearest.traits;
  const name = nameIn(words);
  const remark = words.slice(name.length);
  const clues = cluesOf({
    depth: Math.min(outer.length, 2) / 2,
    'sections beside it': Math.log(siblings) / 3,
    'heading: length': Math.log(1 + words.split(' ').length) / 2,
    'heading: ban': nearest.signs.bans,
    'heading: remark': remark !== '',
    'heading: capitals': /[A-Z]/.test(words) && words === words.toUpperCase(),
    'heading: word of the title': [...vocabularyOf(name)].some((word) => titleWords.has(word)),
  });
  for (const { traits, signs } of outer) {
    if (signs.subject) clues.set(`outer heading: about ${signs.subject}`, 1);
    addThemes(clues, 'outer heading: ', traits.words);
  }
  const outerNames = outer.map(({ traits }) => nameIn(traits.words));
  addThemes(clues, 'heading: ', name);
  addThemes(clues, 'remark: ', remark);
  addWords(clues, 'heading: ', [name]);
  addWords(clues, 'heading: ', outerNames, 0.6);
  return addWords(clues, 'heading: ', [remark], 0.4);
}

/** `at` is its position in its section, which has so many `lines`. `datedShare` of the index's headings have a date. */
function cluesInPlace(
  { traits, signs }: Observed,
  heading: Observed | undefined,
  { at, lines, datedShare }: Record<'at' | 'lines' | 'datedShare', number>,
): Clues {
  const { subject, recency, isDated, isSectionStale, isNumbered } = signs;
  const kind = traits.isLink ? 'entry' : 'fact';
  // The facts of a section have one place, or the end of an index would keep a few of them and leave a hole.
  const { place } = heading && !traits.isLink ? heading.signs : signs;
  // Numbered sections are in the order of their numbers, so the first of them is no more wanted for being on top.
  const isInSeries = subject === 'series' && !isDated;
  const depth = isInSeries ? 1 : place;
  return cluesOf({
    [`about ${subject}`]: subject !== undefined,
    [`${signs.stage} stage`]: signs.stage !== undefined,
    'stale section': isSectionStale,
    'numbered section': isNumbered,
    'undated among dated': !isDated && datedShare,
    [`about ${subject}: recency`]: subject !== undefined && recency,
    newest: Math.max(0, 5 * recency - 4),
    [`${kind}: dated`]: isDated,
    [`${kind}: recency`]: recency,
    [`${kind}: place`]: depth,
    [`${kind}: first quarter`]: Math.max(0, 1 - 4 * depth),
    [`${kind}: top`]: Math.max(0, 1 - 12 * depth),
    [`${kind}: end`]: Math.max(0, 10 * place - 9),
    [`${kind}: length of section`]: Math.log(Math.max(1, lines) / 6) / 2,
    [`${kind}: place in section`]: Math.log(1 + at) / 2,
    [`${kind}: opens section`]: at === 0,
  });
}

function averageOf(all: readonly Clues[]): Clues {
  const sums: Clues = new Map();
  for (const clues of all) for (const [name, figure] of clues) sums.set(name, (sums.get(name) ?? 0) + figure);
  return new Map([...sums].map(([name, sum]) => [`section: ${name}`, sum / all.length]));
}
