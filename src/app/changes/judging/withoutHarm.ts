import type { Severity } from '../../../core/checks/check';
import { groupBy } from '../../../core/lists';
import type { FileChange } from '../../../core/plan/plan';
import { Refusal } from '../../../core/refusal';
import { firstInWords } from '../../../core/text/figures';
import type { Scope } from '../scope';
import type { Harm } from './harm';
import { judge } from './judge';
import { plannedSnapshot } from './planned';

/** Each try plans and judges again, so after this many the parts that are still in doubt are left together. */
const MAX_TRIES = 40;
const TAKEN_BACK = new Refusal('bad-input', 'This was only a try.');

interface Options {
  readonly start?: string;
  readonly level?: Severity;
  /** It gets the notes on what was left, in place of the draft. */
  readonly note?: (text: string) => void;
}

/**
 * Builds a plan from as many of its parts as make nothing worse, notes what it left and why, and returns the parts that it kept.
 * `build` is called once for each choice that is tried, and must change nothing but the draft. A finding counts from `level` up.
 */
export function withoutHarm<Part>(
  scope: Scope,
  parts: readonly Part[],
  build: (parts: readonly Part[]) => void,
  nameOf: (part: Part) => string,
  { start = scope.start, level, note = (text) => scope.draft.note(text) }: Options = {},
): Part[] {
  if (parts.length === 0) return [];
  const { draft, snapshot } = scope;
  const earlier = draft.toPlan('').changes;
  const base = plannedSnapshot(snapshot, earlier);
  /** The first harm of a choice. A harmless one stays in the draft if `keeps` is set. */
  const harmOf = (chosen: readonly Part[], keeps = false): Harm | undefined => {
    let harm: Harm | undefined;
    const failure = draft.attempt(() => {
      build(chosen);
      const changes = changesSince(earlier, draft.toPlan('').changes);
      const verdict = judge(base, start, changes, { level });
      [harm] = verdict.harms;
      if (harm === undefined && base === snapshot) scope.harmless = { start, changes, verdict };
      if (harm !== undefined || !keeps) throw TAKEN_BACK;
    });
    if (failure && failure !== TAKEN_BACK) throw failure;
    return harm;
  };

  const harmOfAll = harmOf(parts, true);
  if (harmOfAll === undefined) return [...parts];
  const kept = new Set<Part>();
  const left: { part: Part; harm: Harm }[] = [];
  let tries = 0;
  // Halves are tried in turn on top of what is kept so far, and a harmful one is halved again.
  const sift = (doubtful: readonly Part[], harm: Harm): void => {
    if (doubtful.length === 1 || tries >= MAX_TRIES) {
      left.push(...doubtful.map((part) => ({ part, harm })));
      return;
    }
    const middle = Math.ceil(doubtful.length / 2);
    for (const half of [doubtful.slice(0, middle), doubtful.slice(middle)]) {
      tries++;
      const chosen = new Set([...kept, ...half]);
      const own = harmOf(parts.filter((part) => chosen.has(part)));
      if (own === undefined) for (const part of half) kept.add(part);
      else sift(half, own);
    }
  };
  sift(parts, harmOfAll);
  const chosen = parts.filter((part) => kept.has(part));
  if (chosen.length > 0) build(chosen);
  for (const alike of groupBy(left, ({ harm }) => harm.kind).values()) {
    const [first, other] = new Set(alike.map(({ harm }) => harm.message));
    const cause = other ? 'Each would make something worse, such as this' : 'It would make this worse';
    note(`Left out: ${firstInWords(alike, ({ part }) => nameOf(part))}. ${cause}: ${first}`);
  }
  return chosen;
}

/** What has been done to the files since the draft held `earlier`. */
function changesSince(earlier: readonly FileChange[], now: readonly FileChange[]): FileChange[] {
  const texts = new Map(earlier.map(({ path, after }) => [path, after]));
  const present = new Set(now.map(({ path }) => path));
  const reverted = earlier
    .filter(({ path }) => !present.has(path))
    .map(({ path, before, after }) => ({ path, before: after, after: before }));
  const since = now.map((change) =>
    texts.has(change.path) ? { ...change, before: texts.get(change.path) ?? null } : change,
  );
  return [...since, ...reverted].filter(({ before, after }) => before !== after);
}
