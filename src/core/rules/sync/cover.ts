/** A file that could carry rules. Lists of numbers have one for each agent. */
export interface Option {
  /** How often each agent gets its text. */
  readonly times: readonly number[];
  readonly scoped: boolean;
  /** What using it at all costs, gravest first. */
  readonly price: readonly number[];
}

/** What an agent is to a rule. It is `barred` if chosen and not meant to get it, and `spared` if only that would be better. */
export type Standing = 'due' | 'barred' | 'spared' | 'indifferent';

/** Rules that can go to the same files. */
export interface Group {
  readonly size: number;
  readonly scoped: boolean;
  readonly standings: readonly Standing[];
  /** It gets them already, in a file that is not ours to change. */
  readonly served: readonly boolean[];
}

export interface Cover<T> {
  /** For each group. */
  readonly picks: readonly (readonly T[])[];
  /** For each group, the options that would get a line which points to its scoped file, and not its text. */
  readonly pointing: readonly ReadonlySet<T>[];
  readonly cost: readonly number[];
  /** Nothing but its price could be better. */
  readonly isFaultless: boolean;
}

/** Compares two costs, of which an earlier number outweighs all later ones. */
export function byCost(a: readonly number[], b: readonly number[]): number {
  const at = a.findIndex((value, index) => value !== b[index]);
  return at < 0 ? 0 : (a[at] ?? 0) - (b[at] ?? 0);
}

/**
 * The files for each group, with, in this order, the fewest rules that are missed, that leak, that arrive twice at the
 * start, that lose an agent's own scoping, that arrive twice at all, that are only pointed to and that reach a spared
 * agent, and then at the lowest price.
 * `given` are paid for in any case. `scopes` tells the agents that have scoping.
 */
export function cover<T extends Option>(
  groups: readonly Group[],
  options: readonly T[],
  given: readonly T[],
  scopes: readonly boolean[],
): Cover<T> {
  const used = new Set(given);
  const picks = new Map<Group, readonly T[]>();
  const pointing = new Map(groups.map((group) => [group, pointingOf(group, options, scopes)]));
  const faults: number[][] = [];
  const dueIn = ({ standings }: Group): number => standings.filter((standing) => standing === 'due').length;
  // A rule for a few agents has the least choice of files, and the others can then share those.
  for (const group of groups.toSorted((a, b) => dueIn(a) - dueIn(b))) {
    const best = coverOne(
      group,
      options.filter(({ scoped }) => group.scoped || !scoped),
      used,
      scopes,
      pointing.get(group) ?? new Set(),
    );
    picks.set(group, best.picked);
    faults.push(best.faults.map((value) => value * group.size));
    for (const option of best.picked) used.add(option);
  }
  return {
    picks: groups.map((group) => picks.get(group) ?? []),
    pointing: [...pointing.values()],
    isFaultless: faults.flat().every((value) => value === 0),
    cost: [...total(faults), ...total([...used].map(({ price }) => price))],
  };
}

/** The files in which a scoped rule's text would reach the start of an agent that can have it in a scoped file. */
function pointingOf<T extends Option>(
  { scoped, standings, served }: Group,
  options: readonly T[],
  scopes: readonly boolean[],
): Set<T> {
  if (!scoped) return new Set();
  const isUsable = (option: T): boolean =>
    option.scoped && !standings.some((standing, agent) => standing === 'barred' && option.times[agent]);
  const usable = options.filter(isUsable);
  const canScope = standings.map(
    (standing, agent) =>
      standing === 'due' && scopes[agent] && !served[agent] && usable.some(({ times }) => times[agent]),
  );
  return new Set(
    options.filter((option) => !option.scoped && canScope.some((can, agent) => can && option.times[agent])),
  );
}

function coverOne<T extends Option>(
  { standings, served, scoped }: Group,
  options: readonly T[],
  used: ReadonlySet<T>,
  scopes: readonly boolean[],
  pointing: ReadonlySet<T>,
): { picked: readonly T[]; faults: number[] } {
  const due = standings.flatMap((standing, agent) => (standing === 'due' && !served[agent] ? [agent] : []));
  const hasScopedFile = standings.map((_, agent) => options.some((option) => option.scoped && option.times[agent]));
  // To an agent that has a scoped file, a line that points to one brings nothing.
  const timesOf = (option: T, agent: number): number =>
    pointing.has(option) && standings[agent] === 'due' && hasScopedFile[agent] ? 0 : (option.times[agent] ?? 0);
  const reachable = due.filter((agent) => options.some((option) => timesOf(option, agent)));
  const faultsOf = (picked: readonly T[]): number[] => {
    let [leaks, repeats, inWords, laterRepeats, pointed, spared] = [0, 0, 0, 0, 0, 0];
    for (const [agent, standing] of standings.entries()) {
      let [always, all] = [0, 0];
      for (const option of picked) {
        const times = timesOf(option, agent);
        all += times;
        if (!option.scoped) always += times;
        if (times > 0 && standing === 'due' && pointing.has(option)) pointed++;
      }
      if (all === 0) continue;
      if (standing === 'barred') leaks++;
      if (standing === 'spared') spared += all;
      if (standing !== 'due') continue;
      repeats += Math.max(0, always - Number(!served[agent]));
      laterRepeats += all - Number(!served[agent]);
      if (scoped && scopes[agent] && always > 0) inWords++;
    }
    return [due.length - reachable.length, leaks, repeats, inWords, laterRepeats, pointed, spared];
  };

  let best: { picked: readonly T[]; cost: number[] } | undefined;
  // No cost falls when a file is added, so a branch ends as soon as it is no better than the best so far.
  const search = (picked: readonly T[]): void => {
    const cost = [
      ...faultsOf(picked),
      ...total(picked.filter((option) => !used.has(option)).map(({ price }) => price)),
    ];
    if (best && byCost(cost, best.cost) >= 0) return;
    const next = reachable.find((agent) => !picked.some((option) => timesOf(option, agent)));
    if (next === undefined) best = { picked, cost };
    else for (const option of options) if (timesOf(option, next)) search([...picked, option]);
  };
  search([]);
  const picked = best?.picked ?? [];
  return { picked, faults: faultsOf(picked) };
}

const MAX_TERMS = 7;

function total(lists: readonly (readonly number[])[]): number[] {
  return Array.from({ length: MAX_TERMS }, (_, at) => lists.reduce((sum, list) => sum + (list[at] ?? 0), 0));
}
