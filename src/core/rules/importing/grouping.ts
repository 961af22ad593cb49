import { oneLine } from '../../text/lines';
import { gist } from '../../text/statements';
import { asGroup, asItem } from '../chunks';
import { LONG_RULE_UNITS, MAX_RULE_UNITS } from '../limits';
import type { Rule } from '../rule';
import { withLead } from '../wording';
import { isSituation } from './labels';

/** One rule: an item after its labels, or several in a list under them. */
export function ruleOf(
  labels: readonly string[],
  items: readonly string[],
  paths?: readonly string[],
  isNumbered = false,
): Rule {
  const [only = '', other] = items;
  if (other !== undefined) return { text: groupOf(labels, items, isNumbered), paths };
  const topics = labels.filter((label) => !isSituation(label));
  const when = labels.filter(isSituation).join(', ') || undefined;
  return { text: withLead(leadFor(topics), only), when, paths };
}

/** A group is one rule, unless that would be past the limit of a rule. */
export function rulesOf(
  labels: readonly string[],
  items: readonly string[],
  paths?: readonly string[],
  isNumbered = false,
): Rule[] {
  const whole = ruleOf(labels, items, paths, isNumbered);
  if (items.length > 0 && whole.text.length <= MAX_RULE_UNITS) return [whole];
  return packed(items, MAX_RULE_UNITS - leadFor(labels).length).map((group) => ruleOf(labels, group, paths));
}

/** Whether no item is a long rule, with its labels. */
export function fitsRules(labels: readonly string[], items: readonly string[]): boolean {
  const room = LONG_RULE_UNITS - leadFor(labels).length;
  return items.every((item) => (labels.length > 0 ? unitsOf(item) : item.length) <= room);
}

/** The key of a rule, and for a group that of each item as a rule of its own. */
export function keysOf(rule: Rule): string[] {
  const { text, paths } = rule;
  const { lead = '', items: texts = [] } = (rule.when ? undefined : asGroup(text)) ?? {};
  const items = texts.map((item) => ruleOf(lead.replace(/:$/, '').split(' › '), [item], paths));
  return [rule, ...items].map(keyOf);
}

/** Of two copies only one is kept, so they may differ in no more than wrapping, the first letter's case and a full stop. */
export function keyOf({ text, when = '', paths = [] }: Rule): string {
  const words = oneLine(text)
    .replace(/^./, (first) => first.toLowerCase())
    .replace(/\.$/, '');
  return JSON.stringify([words, gist(when).replace(/^when /, ''), paths]);
}

function groupOf(labels: readonly string[], items: readonly string[], isNumbered: boolean): string {
  return [leadFor(labels), ...items.map((item, at) => asItem(item, isNumbered ? `${at + 1}. ` : '- '))].join('\n');
}

function packed(items: readonly string[], room: number): string[][] {
  const groups: string[][] = [];
  let used = 0;
  for (const item of items) {
    const last = groups.at(-1);
    const fits = last && used + unitsOf(item) <= room;
    if (fits) last.push(item);
    else groups.push([item]);
    used = (fits ? used : 0) + unitsOf(item);
  }
  return groups;
}

function unitsOf(item: string): number {
  return asItem(item).length + 1;
}

function leadFor(labels: readonly string[]): string {
  return labels.join(' › ').replace(/(?<=[^.!?])$/, ':');
}
