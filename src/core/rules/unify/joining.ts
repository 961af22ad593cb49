// Deals out the passages of one copy: each is in the shared file already, moves there, or stays.
import { groupBy } from '../../lists';
import { type Edit, insert, replace } from '../../plan/edits';
import { withBothNames } from '../agentNames';
import type { Document } from './document';
import type { Match, Matches } from './matching';
import { below, isAside, isListed, isStatement, type Passage } from './outline';
import { endOf, type Gap, gapFor, inPlaceOf, insertion, linesOf, restyled } from './placing';
import { rivalProcedures } from './procedures';

export type Kept = 'shared' | 'copy' | 'both';

export interface Joining {
  readonly shared: Document;
  readonly copy: Document;
  readonly matches: Matches;
  readonly own: ReadonlySet<Passage>;
  /** These go without a trace. */
  readonly dropped: ReadonlySet<Passage>;
  /** Without this, what the shared file lacks stays in the copy. */
  readonly moves: boolean;
  /** Asked once for each passage or procedure that is reworded. */
  choose(passage: Passage, twin: Passage): Kept;
  /** Spells a passage's text for the shared file. */
  respell(text: string, passage: Passage): string;
}

export interface Joined {
  /** Of the shared file, with LF. */
  readonly edits: readonly Edit[];
  readonly stays: ReadonlySet<Passage>;
}

interface Addition {
  readonly gap: Gap;
  readonly passage: Passage;
  /** It and what moves with it, each with its new text. */
  readonly texts: readonly (readonly [Passage, string])[];
}

export function join(joining: Joining): Joined {
  const { shared, copy, own, dropped, moves, choose, respell } = joining;
  const { edits, stays, settled, matches } = joinProcedures(joining);
  const additions: Addition[] = [];

  /** The passages that move with this one, which the shared file lacks. */
  const take = (passage: Passage): Passage[] => {
    const match = matches.get(passage);
    if (dropped.has(passage) || settled.has(passage)) return [];
    if (match) {
      settle(passage, match);
      return [];
    }
    // What stood between two rules may stay behind.
    const moving = passage.children
      .flatMap(take)
      .filter(({ kind }, at, all) => kind !== 'break' || all[at - 1]?.kind !== 'break');
    const isStaying = own.has(passage) || !moves;
    if (moving.some((one) => !isAside(one))) return [passage, ...moving];
    if (passage.kind === 'break') return moves ? [passage] : [];
    if (!isStatement(passage) && !isAside(passage)) return [];
    const listed = passage.kind === 'lead' ? matches.get(passage.children[0] ?? passage)?.twin : undefined;
    // A lead stays with a list that stays, and goes above one that the shared file has already.
    if (isStaying || below(passage).some((one) => stays.has(one) && !isAside(one))) stays.add(passage);
    else if (listed) edits.push(insert(startOfList(listed), `${respell(passage.text, passage)}\n\n`));
    else return [passage];
    return [];
  };

  const settle = (passage: Passage, { twin, relation }: Match): void => {
    const replacing = (text: string): number => edits.push(replace(twin.head, `${respell(text, passage)}\n`));
    const kept = relation === 'reworded' && !own.has(passage) ? choose(passage, twin) : undefined;
    // "Do not name Codex as the author" must go on holding for the agent whose copy had its own name there.
    const isSame = moves && relation === 'same' && twin.kind !== 'code' && twin.kind !== 'block';
    const forBoth = isSame ? withBothNames(twin.text, passage.text) : undefined;
    if (own.has(passage) && isStatement(passage)) stays.add(passage);
    else if (forBoth) edits.push(replace(twin.head, `${forBoth}\n`));
    else if (kept === 'copy' || (relation === 'longer' && moves)) replacing(inPlaceOf(passage, twin));
    else if (relation !== 'same' && kept !== 'shared') {
      // One file must not say a thing in two ways, so the copy keeps its wording, unless that has no sense without its list.
      if (moves && passage.kind === 'lead') above(passage, twin);
      else stays.add(passage);
    }
    addChildren(passage, twin);
  };

  const above = (lead: Passage, twin: Passage): void => {
    edits.push(insert(twin.start, `${respell(inPlaceOf(lead, twin), lead)}\n${isListed(twin) ? '' : '\n'}`));
  };

  const addChildren = (parent: Passage, twin: Passage): void => {
    const places = new Map(twin.children.map((child, at) => [child, at]));
    const placeOf = (child: Passage): number | undefined => places.get(matches.get(child)?.twin ?? child);
    let index = parent.children.map(placeOf).find((place) => place !== undefined) ?? endOf(twin);
    let last: Addition | undefined;
    for (const [at, child] of parent.children.entries()) {
      const moving = take(child);
      const place = placeOf(child);
      if (place !== undefined) index = place + 1;
      const isIdle = child.kind === 'break' && (last?.passage !== parent.children[at - 1] || !last);
      if (moving.length === 0 || isIdle) continue;
      // A rule or an item stays with the passage above it.
      const follows =
        last !== undefined &&
        last.passage === parent.children[at - 1] &&
        (child.kind === 'break' || (isListed(child) && last.passage.kind !== 'section'));
      const gap = last && follows ? last.gap : gapFor(child, twin, index);
      const restyle = restyled(child, gap);
      last = { gap, passage: child, texts: moving.map((one) => [one, respell(restyle(one), one)]) };
      additions.push(last);
    }
  };

  addChildren(copy.top, shared.top);
  // An edit for a deeper gap comes first, since a gap of its parent's can lie at the same offset.
  const gaps = [...groupBy(additions, ({ gap }) => gap.parent).values()].flatMap((within) => [
    ...groupBy(within, ({ gap }) => gap.index).values(),
  ]);
  const insertions = gaps
    .flatMap((group) => {
      const [first, last] = [group[0], group.at(-1)];
      const texts = new Map(group.flatMap((addition) => addition.texts));
      const text = linesOf(copy.source, [...texts.keys()], (passage) => texts.get(passage) ?? '');
      return first && last
        ? { gap: first.gap, edit: insertion(shared.source, first.gap, text, first.passage, last.passage) }
        : [];
    })
    .sort((a, b) => depthOf(b.gap.parent) - depthOf(a.gap.parent));
  return { edits: [...edits, ...insertions.map(({ edit }) => edit)], stays };
}

/** One version of a procedure stands for both, or else each file keeps its own. `settled` are the copy's steps. */
function joinProcedures({ shared, copy, matches, own, moves, choose, respell }: Joining) {
  const [stays, settled, replaced] = [new Set<Passage>(), new Set<Passage>(), new Set<Passage>()];
  const edits: Edit[] = [];
  for (const { passage, twin, isLonger } of rivalProcedures(copy, shared, matches, own)) {
    const kept = !isLonger ? choose(passage, twin) : moves ? 'copy' : 'both';
    for (const one of below(passage)) {
      settled.add(one);
      if (kept === 'both' || (kept === 'shared' && own.has(one))) stays.add(one);
    }
    if (kept !== 'copy') continue;
    edits.push(replace(twin.head, `${respell(inPlaceOf(passage, twin), passage)}\n`));
    for (const one of below(twin)) replaced.add(one);
  }
  // A passage elsewhere in the copy cannot count on a step that goes.
  const valid: Matches = new Map([...matches].filter(([one, { twin }]) => settled.has(one) || !replaced.has(twin)));
  return { edits, stays, settled, matches: valid };
}

function depthOf({ parent }: Passage): number {
  return parent ? depthOf(parent) + 1 : 0;
}

function startOfList(item: Passage): number {
  const siblings = item.parent?.children ?? [];
  const at = siblings.indexOf(item);
  const first = siblings.findLastIndex((one, index) => index < at && !isListed(one)) + 1;
  return isListed(item) ? (siblings[first] ?? item).start : item.start;
}
