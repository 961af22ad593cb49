import { firstOfEach } from '../lists';
import type { Draft } from '../plan/draft';
import { NOTHING_WRITTEN, Refusal } from '../refusal';
import { appendBlock } from '../text/lines';
import { unformatted } from './checksum';
import { textOf } from './chunks';
import { refusalFor } from './fault';
import { MAX_RULES, TOO_LARGE } from './limits';
import { type ListedRule, requireList } from './list';
import { addRules, changeRules } from './listEdits';
import type { Rule } from './rule';
import { sumOf } from './sync/layout';
import type { Sync, Target } from './sync/sync';
import { entryFor, leadOf, ruleIn } from './wording';

/** The share of words that a line has in common with a rule which it rewords. */
const ALIKE = 0.5;

interface HandEdits {
  readonly added: Rule[];
  readonly changed: [ListedRule, Partial<Rule>][];
  /** Headings and comments, which are no rules in the list either. */
  readonly asides: string[];
}

/** Takes what was typed in the blocks into the list. A rule that was deleted there is switched off, not removed. */
export function adoptEdits(draft: Draft, sync: Sync): void {
  const { place, list } = sync;
  const edits = sync.targets.filter(({ state }) => state === 'edited').map((target) => editsIn(draft, sync, target));
  const changed = new Map<ListedRule, Partial<Rule>>();
  const added = edits.flatMap((one) => one.added);
  for (const [rule, change] of edits.flatMap((one) => one.changed)) {
    const earlier = changed.get(rule);
    // Two files may reword one rule in two ways, and neither is to be lost.
    if (!earlier || earlier.off) changed.set(rule, change);
    else if (!change.off && JSON.stringify(change) !== JSON.stringify(earlier)) added.push({ ...rule, ...change });
  }
  changeRules(draft, list, changed);
  const asides = [...new Set(edits.flatMap((one) => one.asides))];
  if (asides.length > 0) draft.write(list.path, appendBlock(draft.read(list.path) ?? '', asides.join('\n\n')));
  addRules(
    draft,
    requireList({ ...place, world: draft.world }),
    firstOfEach(added, (rule) => JSON.stringify(rule)),
  );
}

function editsIn(draft: Draft, { place, list, wanted }: Sync, { path, holder, planned }: Target): HandEdits {
  const { text = '', block } = holder ?? {};
  const chunks = (block?.chunks ?? []).map((chunk) => ({
    key: unformatted(text.slice(chunk.start, chunk.end)),
    text: textOf(text, chunk),
    isAside: ['heading', 'comment', 'break'].includes(chunk.kind) && !chunk.unclosed,
  }));
  const entryOf = (rule: Rule): string => entryFor(place.world.parser, rule);
  const known = new Set([...list.rules.map((rule) => unformatted(entryOf(rule))), ...wanted.map(({ key }) => key)]);
  const typed = chunks.filter(({ key }) => !known.has(key));
  if (typed.length > MAX_RULES) throw refusalFor(path, TOO_LARGE);
  const mirror = wanted.find(
    (one) =>
      one.path !== list.path && typed.some((chunk) => chunk.text.includes(one.rule.text.replace(/^.|\n.*/gs, ''))),
  );
  if (mirror)
    throw new Refusal(
      'bad-input',
      `The edited text in ${path} mirrors ${mirror.path}. Make the edit there, then sync and discard this one.${NOTHING_WRITTEN}`,
    );

  const due = planned?.rules ?? [];
  // Otherwise a rule that the block lacks may be one that it has never had.
  const isCurrent = block?.written === sumOf(planned);
  if (!isCurrent)
    draft.note('The list has changed since this block was written, so an old rule may come back. Look the list over.');
  const present = new Set(chunks.map(({ key }) => key));
  const gone = new Set(due.filter(({ key }) => isCurrent && !present.has(key)).map(({ key }) => key));
  const missing = list.rules
    .filter((rule) => !rule.off && gone.has(unformatted(entryOf(rule))))
    .map((rule) => ({ rule, was: ruleIn(entryOf(rule).slice(2).replaceAll('\n  ', '\n')) }))
    .map((old) => ({ ...old, words: wordsIn(old.was.text) }));

  const edits: HandEdits = {
    added: [],
    changed: [],
    asides: typed.filter(({ isAside }) => isAside).map((one) => one.text),
  };
  for (const now of typed.filter((chunk) => !chunk.isAside && chunk.text !== '').map((chunk) => ruleIn(chunk.text))) {
    const words = wordsIn(now.text);
    const [best] = missing
      .map((match) => ({ match, share: likeness(match.words, words) }))
      .filter(({ share }) => share >= ALIKE)
      .sort((a, b) => b.share - a.share);
    if (best) {
      const { match } = best;
      edits.changed.push([match.rule, differences(match.rule, match.was, now)]);
      missing.splice(missing.indexOf(match), 1);
    } else edits.added.push({ ...now, paths: now.paths ?? planned?.scope });
  }
  for (const { rule } of missing) edits.changed.push([rule, { off: true }]);
  return edits;
}

/** `was` and `now` are as a block words them, which need not be how the list does. */
function differences(rule: Rule, was: Rule, now: Rule): Partial<Rule> {
  // What reads as a situation may be the start of the rule's own text.
  if (was.when && !rule.when) return { ...now, when: now.when ?? '', paths: now.paths ?? [] };
  return {
    ...(now.text !== was.text && { text: now.text }),
    ...(now.when !== was.when && { when: now.when ?? '' }),
    ...(leadOf({ paths: now.paths }) !== leadOf({ paths: was.paths }) && { paths: now.paths ?? [] }),
  };
}

function wordsIn(text: string): ReadonlySet<string> {
  return new Set(text.toLowerCase().match(/\p{Script=Han}|[\p{L}\p{N}]+/gu));
}

function likeness(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const word of a) if (b.has(word)) shared++;
  return (2 * shared) / (a.size + b.size || 1);
}
