import type { Draft } from '../plan/draft';
import { canonical, checksum } from './block';
import { textOf } from './chunks';
import type { ListedRule } from './list';
import { readList } from './list';
import { addRules, changeEdit } from './listEdits';
import type { Rule } from './rule';
import type { Sync, Target } from './sync/sync';
import { entryFor, leadOf } from './wording';

/** The share of words that a line has in common with a rule which it rewords. */
const ALIKE = 0.5;

interface HandEdits {
  readonly added: Rule[];
  readonly changed: [ListedRule, Partial<Rule>][];
}

/** Takes what was typed in the blocks into the list. A rule that was deleted there is switched off, not removed. */
export function adoptEdits(draft: Draft, sync: Sync): void {
  const { place, list } = sync;
  const edits = sync.targets.filter(({ state }) => state === 'edited').map((target) => editsIn(draft, sync, target));
  const changed = new Map<ListedRule, Partial<Rule>>();
  const added = edits.flatMap((one) => one.added);
  for (const [rule, change] of edits.flatMap((one) => one.changed)) {
    const earlier = changed.get(rule)?.text;
    // Two files may reword one rule in two ways, and neither is to be lost.
    if (earlier === undefined) changed.set(rule, change);
    else if (change.text !== undefined && change.text !== earlier) added.push({ ...rule, ...change });
  }
  draft.edit(
    list.path,
    [...changed].map(([rule, change]) => changeEdit(list, rule, change)),
  );
  const fresh = new Map(added.map((rule) => [JSON.stringify(rule), rule]));
  addRules(draft, readList({ ...place, world: draft.world }), [...fresh.values()]);
}

function editsIn(draft: Draft, { place, list, wanted }: Sync, { holder, planned }: Target): HandEdits {
  const { text = '', block } = holder ?? {};
  const chunks = (block?.chunks ?? []).map((chunk) => ({
    key: canonical(text.slice(chunk.start, chunk.end)),
    text: textOf(text, chunk),
  }));
  const keyOf = (rule: Rule): string => canonical(entryFor(place.world.parser, rule));
  const known = new Set([...list.rules.map(keyOf), ...wanted.map(({ key }) => key)]);
  const due = planned?.rules ?? [];
  // Otherwise a rule that the block lacks may be one that it has never had.
  const isCurrent = block?.written === checksum(due.map(({ entry }) => entry).join('\n'));
  if (!isCurrent)
    draft.note('The list has changed since this block was written, so an old rule may come back. Look the list over.');
  const gone = new Set(
    due.filter(({ key }) => isCurrent && !chunks.some((chunk) => chunk.key === key)).map(({ key }) => key),
  );
  const missing = list.rules.filter((rule) => !rule.off && gone.has(keyOf(rule)));

  const edits: HandEdits = { added: [], changed: [] };
  for (const chunk of chunks.filter(({ key }) => !known.has(key))) {
    const withoutLead = (rule: Omit<Rule, 'text'>): string | undefined =>
      chunk.text.startsWith(leadOf(rule)) ? chunk.text.slice(leadOf(rule).length).trim() || undefined : undefined;
    const [match] = missing
      .map((rule) => ({ rule, share: likeness(rule.text, withoutLead(rule) ?? '') }))
      .filter(({ share }) => share >= ALIKE)
      .sort((a, b) => b.share - a.share);
    if (match) {
      edits.changed.push([match.rule, { text: withoutLead(match.rule) }]);
      missing.splice(missing.indexOf(match.rule), 1);
    } else {
      const paths = planned?.scope;
      edits.added.push({ text: withoutLead({ paths }) ?? chunk.text, paths });
    }
  }
  edits.changed.push(...missing.map((rule): HandEdits['changed'][number] => [rule, { off: true }]));
  return edits;
}

function likeness(a: string, b: string): number {
  const [first = [], second = []] = [a, b].map((text) => [
    ...new Set(text.toLowerCase().match(/\p{Script=Han}|[\p{L}\p{N}]+/gu)),
  ]);
  return (2 * first.filter((word) => second.includes(word)).length) / (first.length + second.length || 1);
}
