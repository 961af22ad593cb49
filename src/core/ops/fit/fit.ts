// Fit to Budget. `ranking` says how much each block of the index would be missed, `parts` joins the blocks that move
// together, and `steps` lines up every shortening and move, the mildest first. `choice` takes as few as reach the
// target, and `layout` puts the index and its lists together.
import { budgetLabel, fitsTarget, TARGET_LABEL } from '../../model/budget';
import { type Entry, type EntryList, entryLists } from '../../model/entries';
import type { Memory } from '../../model/memory';
import type { Draft } from '../../plan/draft';
import { NOTHING_WRITTEN, Refusal } from '../../refusal';
import { count, inWords, lineCount } from '../../text/figures';
import { splitLines } from '../../text/lines';
import { findSecrets } from '../../text/secrets';
import { indexOf, requireResolved } from '../listEdits';
import { fewestOf } from './choice';
import { Definitions } from './definitions';
import type { Part } from './joining';
import { type Layout, Layouts } from './layout';
import { Lists } from './lists';
import { partsOf } from './parts';
import { type Favours, linesIn, rank, type Tier } from './ranking';
import { type Steering, type Wish, wishesOf } from './sections';
import { hasDeadLink, shortenerOf } from './shortener';
import { AS_WRITTEN, closeSpacing, type Spacing } from './spacing';
import { type Step, stepsFor } from './steps';

interface Options extends Steering, Favours {
  /** Nothing moves if shortening alone brings every line into view. */
  readonly sparingly?: boolean;
}

export interface Fitted extends Pick<Layout, 'held' | 'shortened'> {
  /** The index as it was. */
  readonly list: EntryList;
}

interface Solution {
  readonly layouts: Layouts;
  readonly layout: Layout;
  readonly chosen: readonly Step[];
}

/** An index is harder to read with no blank line above its headings, so facts that few would miss move before those go. */
const CLOSER_SPACINGS = [
  { isTight: false, maxChance: 0 },
  { isTight: true, maxChance: 0.15 },
];

/** Takes an index to 80% of both limits. Every line stays verbatim, in the index or in a list that it links. */
export function fitToBudget(draft: Draft, folder: Memory, options: Options = {}): Fitted | undefined {
  const memory = folder.in(draft.world);
  if (!draft.exists(memory.indexPath)) {
    draft.note(`${memory.dir} has no MEMORY.md, so there is nothing to fit.`);
    return undefined;
  }
  const before = memory.loadOf(draft.text(memory.indexPath));
  const list = indexOf(draft, memory);
  const others = entryLists(draft.world, memory).filter(({ path }) => path !== list.path);
  const wishOf = wishesOf(draft, list, others, options);
  if (fitsTarget(before) && !list.entries.some(({ block }) => wishOf(block) === 'move')) {
    draft.note(`MEMORY.md already fits: ${budgetLabel(before)}.`);
    return undefined;
  }
  requireResolved(list, list.path);
  requireLines(list);

  const definitions = new Definitions(list);
  const parts = partsOf(
    rank(memory, list, definitions, options),
    definitions,
    ({ text }) => findSecrets(text).length > 0 || (text.includes('](') && hasDeadLink(draft.world, list, text)),
  );
  // A pointer stays even if its section moves, since a list that only another list links is one step further away.
  const wishFor = ({ members: [first], tier }: Part): Wish | undefined =>
    first && (tier !== 'frame' || first.entry.block.kind === 'heading') ? wishOf(first.entry.block) : undefined;
  const told = parts.filter((part) => wishFor(part) === 'move');
  const steps = stepsFor(
    parts.filter((part) => !wishFor(part)),
    shortenerOf(draft.world, list, others),
  );
  const lists = new Lists(draft, memory, list);
  const solve = (spacing: Spacing): Solution | undefined => {
    const layouts = new Layouts(draft, memory, list, definitions, parts, told, lists, spacing);
    const chosen = (options.sparingly && shorteningsAlone(memory, layouts, steps)) || mildestOf(steps, layouts);
    const layout = chosen && layouts.after(chosen);
    return layout && { layouts, layout, chosen };
  };
  const plain = solve(AS_WRITTEN);
  let best = plain;
  for (const { isTight, maxChance } of CLOSER_SPACINGS) {
    const missed = best ? missedAfter(best.chosen, maxChance) : Infinity;
    const closer = missed > 0 && solve(closeSpacing(list, (block) => wishOf(block) === 'keep', isTight));
    if (closer && missedAfter(closer.chosen, maxChance) < missed) best = closer;
  }
  if (!best) throw tooMuchKept(list.entries.filter(({ block }) => wishOf(block) === 'keep'));

  const { layouts, layout } = best;
  layouts.write(layout);
  if (best !== plain) draft.note('Blank lines that Markdown does not need are taken out, since they count too.');
  for (const remark of remarksOn(draft, layout)) draft.note(remark);
  return { list, held: layout.held, shortened: layout.shortened };
}

/** About how many lines the owner would miss. Logs do not count, nor lines that have at most `maxChance` to be wanted. */
function missedAfter(steps: readonly Step[], maxChance: number): number {
  return steps
    .flatMap((step) => ('move' in step && step.move.tier !== 'past' ? step.move.members : []))
    .reduce((sum, own) => sum + Math.max(0, own.chance - maxChance) * linesIn([own]), 0);
}

/** An index from an old Mac is one line to Claude Code, and would move as one. */
function requireLines({ path, text }: EntryList): void {
  if (text.split('\r').length <= 2 * lineCount(text)) return;
  throw new Refusal(
    'bad-input',
    `The lines of ${path} end in CR alone, so they cannot be told apart. Save it with LF or CRLF first.${NOTHING_WRITTEN}`,
  );
}

/** If logs have to move anyway, more of them go, so that no entry is shortened and one file is enough. */
function mildestOf(steps: readonly Step[], layouts: Layouts): Step[] | undefined {
  const fewest = (among: readonly Step[]): Step[] | undefined => fewestOf(among, (some) => layouts.roomAfter(some));
  const movesLog = (step: Step): boolean => 'move' in step && step.move.tier === 'past';
  const chosen = fewest(steps);
  const isMixed = chosen?.some(movesLog) && chosen.some((step) => 'shorten' in step);
  return (isMixed && fewest(steps.filter(movesLog))) || chosen;
}

/** Undefined if the index would still be cut. */
function shorteningsAlone(memory: Memory, layouts: Layouts, steps: readonly Step[]): Step[] | undefined {
  const shortenings = steps.filter((step) => 'shorten' in step);
  const mild = shortenings.filter(({ isMild }) => isMild);
  const isInView = (some: readonly Step[]): boolean => {
    const layout = layouts.after(some);
    return layout !== undefined && !memory.loadOf(layout.index).cut;
  };
  return fewestOf(mild, (some) => layouts.roomAfter(some)) ?? [mild, shortenings].find(isInView);
}

function tooMuchKept(kept: readonly Entry[]): Refusal {
  const text = kept.map((entry) => entry.text).join('');
  const size = `${count(splitLines(text).length, 'line')} and ${count(text.length, 'character')}`;
  return new Refusal(
    'bad-input',
    `The sections to keep have ${size} of text. With their blank lines and the links to what moves, they do not fit in ${TARGET_LABEL}. Keep fewer.${NOTHING_WRITTEN}`,
  );
}

function remarksOn({ world: { paths } }: Draft, { lists, moved, shortened }: Layout): string[] {
  const missed = (tier: Tier, noun: string, plural: string): string[] => {
    const { length } = moved.filter((own) => own.tier === tier);
    return length > 0 ? [count(length, noun, plural)] : [];
  };
  const losses = [
    ...missed('standing', 'rule or current item', 'rules or current items'),
    ...missed('pinned', 'pinned entry', 'pinned entries'),
  ];
  return [
    ...lists.map(({ path, members }) =>
      members === shortened
        ? `${count(members.length, 'long entry is', 'long entries are')} shortened, with the full text in ${paths.basename(path)}.`
        : `${count(linesIn(members), 'line moves', 'lines move')}, word for word, to ${paths.basename(path)}.`,
    ),
    ...(losses.length > 0 ? [`What moves includes ${inWords(losses)}.`] : []),
  ];
}
