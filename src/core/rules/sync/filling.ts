import { groupBy, remember } from '../../lists';
import { realOf, type World } from '../../model/world';
import { checksum } from '../checksum';
import { portable } from '../globs';
import type { Slot } from '../hosts/host';
import { identityOf } from '../hosts/reading';
import type { Place } from '../place';
import { hiddenEntry, joinedPointers, occasionOf, pointerTo } from '../pointer';
import { isFor } from '../rule';
import type { Layout, Planned } from './layout';
import { labelIn } from './outcome';
import { spelledFor, type Wanted, wantedOf } from './wanted';

/** The slots that a rule goes to. One that `points` gets a line that names the rule's scoped file. */
export type Route = readonly { readonly slot: Slot; readonly points: boolean; readonly reachesClaude: boolean }[];

/** Puts each rule into the files of its route, in the order of the list. */
export function filled(
  place: Place,
  base: World,
  wanted: readonly Wanted[],
  routes: ReadonlyMap<Wanted, Route>,
): Layout {
  const apart = keptApart(wanted, routes);
  const layout = new Map<string, Planned>();
  for (const one of wanted) {
    const route = routes.get(one) ?? [];
    const scoped = route.find(({ slot }) => slot.scoped);
    const claudeLacksIt =
      isFor(one.rule, 'claude-code') && !route.some(({ slot, reachesClaude }) => slot.scoped && reachesClaude);
    for (const { slot, points, reachesClaude } of route) {
      const written = (line: Wanted): Wanted =>
        line.pointsTo && reachesClaude && !claudeLacksIt ? { ...line, entry: hiddenEntry(line.entry) } : line;
      const file = fileFor(slot, one, apart.has(one));
      const { path, rules } = remember(layout, identityOf(base, file.path), () => ({
        ...file,
        path: realOf(base, file.path),
        rules: [],
      }));
      const target = points && scoped ? fileFor(scoped.slot, one, apart.has(one)).path : undefined;
      if (!target) rules.push(written(spelledFor(base, one, path)));
      else if (!rules.some(({ pointsTo }) => pointsTo === target)) rules.push(written(pointerFor(place, one, target)));
    }
  }
  return new Map([...layout].map(([key, file]) => [key, { ...file, rules: withPointersJoined(file.rules) }]));
}

/** The lines that are for the same files become one, which stands where the first would. */
function withPointersJoined(rules: readonly Wanted[]): Wanted[] {
  const alike = groupBy(rules, (one) => (one.pointsTo && occasionOf(one.entry)) || one);
  return [...alike.values()].flatMap((all) =>
    all.length > 1
      ? all.slice(0, 1).map((first) => ({ ...first, entry: joinedPointers(all.map(({ entry }) => entry)) }))
      : all,
  );
}

/** The name of a scoped file follows from its globs, so its header never has to be rewritten. */
export function fileFor(slot: Slot, { rule }: Wanted, isApart: boolean): Omit<Planned, 'rules'> {
  if (!slot.scoped) return slot;
  const { paths: scope = [], tools = [] } = rule;
  const globs = portable(scope);
  const words = globs[0]?.pattern.toLowerCase().match(/[a-z\d]{1,20}/g) ?? [];
  const sum = checksum(JSON.stringify(globs) + (isApart ? tools.toSorted().join() : ''));
  return { ...slot.scoped([...words.slice(0, 3), sum].join('-'), globs), scope };
}

/** An agent that is pointed to a file reads all of it, so rules with its globs that are for other agents stay out of it. */
function keptApart(wanted: readonly Wanted[], routes: ReadonlyMap<Wanted, Route>): Set<Wanted> {
  const scoped = wanted.filter(({ rule }) => rule.paths?.length);
  const isPointedTo = (one: Wanted): boolean => routes.get(one)?.some(({ points }) => points) ?? false;
  const sharing = scoped.some(({ rule }) => rule.tools?.length)
    ? groupBy(scoped, ({ rule }) => JSON.stringify(portable(rule.paths ?? []))).values()
    : [];
  return new Set([...sharing].filter((rules) => rules.some(isPointedTo)).flat());
}

function pointerFor(place: Place, { rule, path, line }: Wanted, target: string): Wanted {
  const text = pointerTo(labelIn({ place }, target), { globs: rule.paths ?? [] });
  return { ...wantedOf(place.world, { text }, path, line), pointsTo: target };
}
