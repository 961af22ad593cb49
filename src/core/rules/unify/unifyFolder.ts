// Unifies as many of a folder's copies as can be, each as far as can be.
import { realOf } from '../../model/world';
import type { Draft } from '../../plan/draft';
import type { Copy } from './copies';
import { Folder } from './folder';
import type { Difference } from './setting';
import { type Choice, type Repository, type Trial, Trials } from './trials';

export interface FolderResult {
  readonly folder: Folder;
  /** The copies that gave up text. */
  readonly changed: readonly string[];
  /** What is left as it is, and what keeps text that could have moved, each with the reason as a clause. */
  readonly left: ReadonlyMap<string, string>;
  readonly keeping: ReadonlyMap<string, string>;
  /** Those of the copies that were joined, and those of the copies that wait for a choice. */
  readonly differences: readonly Difference[];
  readonly undecided: readonly Difference[];
  /** Some agent gets the shared file that did not. */
  readonly widens: boolean;
}

interface Best extends Pick<FolderResult, 'left' | 'keeping' | 'undecided'> {
  /** Undefined if nothing is to change. */
  readonly trial?: Trial;
}

/** Text that one copy adds can make another a version of the shared file, so this goes on until nothing changes. */
export function unifyFolder(draft: Draft, repository: Repository, dir: string, copies: readonly Copy[]): FolderResult {
  const folder = new Folder(draft, repository.root, dir);
  const changed = new Set<string>();
  const keeping = new Map<string, string>();
  const differences: Difference[] = [];
  let widens = false;
  for (let round = 0; ; round++) {
    const remaining = copies.filter(({ path }) => !changed.has(path) || draft.exists(path));
    const best = bestOf(folder, new Trials(draft.world, repository, dir, remaining));
    if (!best.trial || round > copies.length) {
      const left = new Map([...best.left].filter(([path]) => !changed.has(path)));
      return { folder, changed: [...changed], left, keeping, differences, undecided: best.undecided, widens };
    }
    const settled = [...best.trial.outcomes.values()].flatMap((one) => one.differences ?? []);
    differences.push(...settled.filter(({ path }) => best.trial?.changed.includes(path)));
    widens ||= best.trial.widens === true;
    draft.include(best.trial.draft.toPlan(''));
    for (const [path, why] of best.keeping) keeping.set(path, why);
    for (const path of best.trial.changed) {
      changed.add(path);
      draft.keepAsPrivate(realOf(draft.world, folder.sharedPath), path);
    }
  }
}

/** All copies at once, or else one more at a time, first with its general text and then without. */
function bestOf(folder: Folder, trials: Trials): Best {
  const whole = trials.run(new Map(trials.copies.map((copy) => [copy, true])));
  const isWorthwhile = trials.isWorthwhile(whole);
  // Without a shared file, the others were compared with the first.
  const model = folder.named((!isWorthwhile && whole.changed[0]) || folder.sharedPath).name;
  const hasOthers = isWorthwhile || new Set(trials.copies.map(({ host }) => host)).size > 1;
  const left = new Map<string, string>();
  for (const [{ path }, { isApart, why }] of hasOthers ? whole.outcomes : []) {
    const reason = isApart
      ? `it is a document of its own, which has little text in common with ${model}. For one source, move its general text there by hand, and run Unify again`
      : why;
    if (reason) left.set(path, reason);
  }
  const keeping = new Map<string, string>();
  const trial = isWorthwhile && whole.setback ? oneByOne(trials, left, keeping) : whole;
  const isUsed = trial !== undefined && trial.changed.length > 0 && trials.isWorthwhile(trial);
  const undecided = [...whole.outcomes.values()].flatMap(({ isJoined, differences = [] }) =>
    isJoined ? [] : differences,
  );
  return { trial: isUsed ? trial : undefined, left, keeping, undecided };
}

/** Rule files only give up what they repeat, which may be what lets an import in, so they take part from the start. */
function oneByOne(trials: Trials, left: Map<string, string>, keeping: Map<string, string>): Trial | undefined {
  let choice: Choice = new Map(trials.copies.flatMap((copy) => (copy.kind === 'rule' ? [[copy, false] as const] : [])));
  let best: Trial | undefined = trials.run(choice);
  if (best.setback) {
    for (const path of best.changed) left.set(path, best.setback);
    best = undefined;
    choice = new Map();
  }
  for (const copy of trials.copies.filter(({ kind }) => kind !== 'rule')) {
    const moving = trials.run(new Map([...choice, [copy, true]]));
    const next = moving.setback ? trials.run(new Map([...choice, [copy, false]])) : moving;
    const isUseful = !next.setback && (next === moving || next.changed.includes(copy.path));
    // A reason that the user can act on, such as a choice to make, is not replaced by a setback that follows from it.
    if (moving.setback && (isUseful || !left.has(copy.path)))
      (isUseful ? keeping : left).set(copy.path, next.setback ?? moving.setback);
    if (!isUseful) continue;
    best = next;
    choice = new Map([...choice, [copy, next === moving]]);
  }
  return best;
}
