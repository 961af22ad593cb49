import { firstOfEach, groupBy } from '../../lists';
import { secretsIn } from '../../model/secrets';
import { gist } from '../../text/statements';
import { checksum } from '../checksum';
import { type ListedRule, requireList } from '../list';
import { quoted, type Rule } from '../rule';
import { withStrayCopies } from './copies';
import type { Found, Left } from './found';
import { keyOf, keysOf, ruleOf, rulesOf } from './grouping';
import { restricts } from './labels';
import { findOffers, type Offers, type Source } from './offers';
import { sourceOrNothing } from './sources';

const HAS_COPY = 'another file has it too, in other words or among text that stays';

/** One rule or labelled group, wherever it is written. */
export interface Candidate {
  /** The same for as long as the rule is. */
  readonly id: string;
  /** All of it as one rule, to show. */
  readonly rule: Rule;
  readonly places: readonly Found[];
  /** What the list gains. Without any, importing it only takes the copies out. */
  readonly fresh: readonly Rule[];
  /** The rules of the list that have the rest of it already. */
  readonly twins: readonly ListedRule[];
}

export interface Candidates extends Pick<Offers, 'mentions' | 'documents'> {
  /** In the order of their files. */
  readonly candidates: readonly Candidate[];
  readonly left: readonly Left[];
}

export function findCandidates(source: Source): Candidates {
  const { place } = source;
  const { world } = place;
  const listed = new Map(
    requireList(place)
      .rules.toReversed()
      .flatMap((rule) => keysOf(rule).map((key) => [key, rule] as const)),
  );
  const { offered, all, left, atStart, mentions, documents } = findOffers(source, listed);
  const isOffered = new Set(offered);
  const rules = [...groupBy(all, copyKeys()).values()].filter((copies) => copies.some((one) => isOffered.has(one)));
  const texts = new Map(atStart.map((path) => [path, sourceOrNothing(place, path)]));
  const strays = withStrayCopies(rules, texts);
  const each = rules.flatMap((copies) => {
    const candidate = candidateOf(copies, listed);
    return candidate ? [{ candidate, isStray: strays.has(copies) }] : [];
  });
  const candidates = each
    .flatMap(({ candidate, isStray }) => (isStray ? [] : candidate))
    .filter(({ fresh, places }) => fresh.length > 0 || places.some(({ span }) => span))
    // A rule with a secret is not synced, so moving it would take it from every agent.
    .filter(({ rule, places }) => places[0]?.passage || secretsIn(world, rule.text)?.length === 0);
  const copied = each
    .filter(({ isStray }) => isStray)
    .map(({ candidate }) => ({ what: quoted(candidate.rule), why: HAS_COPY }));
  return { candidates, left: [...left, ...copied], mentions, documents };
}

/** Gives equal keys to copies of a rule, and to the groups that different files have under one label. */
function copyKeys(): (found: Found) => string {
  const seen = new Map<string, number>();
  return ({ rule, path, passage }) => {
    if (!passage?.labels.length) return keyOf(rule);
    const key = JSON.stringify([passage.labels.map(gist), rule.paths]);
    // A label that a file repeats starts another group each time.
    const earlier = seen.get(path + key) ?? 0;
    seen.set(path + key, earlier + 1);
    return `${key} ${earlier}`;
  };
}

function candidateOf(places: readonly Found[], listed: ReadonlyMap<string, ListedRule>): Candidate | undefined {
  const [first] = places;
  if (!first) return undefined;
  const { labels } = first.passage ?? {};
  const { paths } = first.rule;
  if (!labels?.length) {
    const { rule } = first;
    const twin = listed.get(keyOf(rule));
    return { id: checksum(keyOf(rule)), rule, places, fresh: twin ? [] : [rule], twins: twin ? [twin] : [] };
  }
  const items = firstOfEach(
    places.flatMap(({ passage }) => passage?.items ?? []),
    (text) => keyOf({ text }),
  );
  const twinOf = (item: string): ListedRule | undefined =>
    listed.get(keyOf(ruleOf(labels, [item], paths))) ??
    (labels.some(restricts) ? undefined : listed.get(keyOf({ text: item, paths })));
  const isNumbered = places.every(({ passage }) => passage?.isNumbered);
  const rule = ruleOf(labels, items, paths, isNumbered);
  const fresh = rulesOf(
    labels,
    items.filter((item) => !twinOf(item)),
    paths,
    isNumbered,
  );
  return {
    id: checksum(`${keyOf(rule)} ${first.line}`),
    rule,
    places,
    fresh,
    twins: [...new Set(items.flatMap((item) => twinOf(item) ?? []))],
  };
}
