import type { Finding } from '../../../core/checks/check';
import { firstOfEach } from '../../../core/lists';
import { isFolder } from '../../../core/model/world';
import type { FileChange } from '../../../core/plan/plan';
import { maskIn } from '../../../core/text/secrets';
import type { Figure } from '../../../protocol/summary';
import { type MemoryPlace, memoryAround } from '../../places';
import type { Snapshot } from '../../snapshot';
import { compareStarts, startFigures, startHarms } from './agentStarts';
import { deadLinks } from './deadLinks';
import { emptyHeadings } from './emptyHeadings';
import { type Comparison, type Harm, isMarkdown, type Judging, type TouchedMemory } from './harm';
import { indexCuts, indexFigures } from './indexes';
import { compareFindings } from './newFindings';
import { plannedSnapshot } from './planned';
import { newlyShadowed } from './shadowed';

export interface Verdict {
  /** Each message starts with its place. */
  readonly harms: readonly Harm[];
  readonly settled: readonly Finding[];
  readonly figures: readonly Figure[];
}

/** Changes that were tried on the saved files, and made nothing worse. */
export interface Trial {
  readonly start: string;
  readonly changes: readonly FileChange[];
  readonly verdict: Verdict;
}

const NO_DIFFERENCE: Verdict = { harms: [], settled: [], figures: [] };

/** Compares the files before and after some changes, for a user who works in `start`. */
export function judge(before: Snapshot, start: string, changes: readonly FileChange[], options: Judging = {}): Verdict {
  if (!changes.some(({ path }) => isMarkdown(path) || path.endsWith('.gitignore'))) return NO_DIFFERENCE;
  const comparison = compare(before, start, changes, options);
  const label = (path: string): string => labelOf(comparison, path);
  const starts = compareStarts(comparison);
  const findings = compareFindings(comparison, options);
  const shadowed = newlyShadowed(comparison);
  const found = findings.harms.filter(({ path }) => !shadowed.some((harm) => harm.path === path));
  const harms = [
    ...indexCuts(comparison),
    ...startHarms(starts, label),
    ...shadowed,
    // A check says more about a link than that it is dead.
    ...firstOfEach([...found, ...deadLinks(comparison)], ({ path, line, message }) => `${path} ${line ?? message}`),
    ...emptyHeadings(comparison),
  ];
  return {
    harms: harms.map((harm) => {
      const place = harm.line === undefined ? label(harm.path) : `${label(harm.path)}:${harm.line + 1}`;
      return { ...harm, message: maskIn(`${place}: ${harm.message}`) };
    }),
    settled: findings.settled,
    figures: [...indexFigures(comparison), ...startFigures(starts)],
  };
}

function compare(before: Snapshot, folder: string, changes: readonly FileChange[], { within }: Judging): Comparison {
  const { world } = before;
  const after = plannedSnapshot(before, changes);
  const start = before.context(world.files.realPath(folder));
  const places = new Map<string, MemoryPlace | undefined>();
  const placeOf = ({ path }: FileChange): MemoryPlace | undefined => {
    if (within) return { folder: within };
    const dir = world.paths.dirname(path);
    if (!places.has(dir)) places.set(dir, memoryAround(before, [start], path) ?? withOwnIndex(before, dir));
    return places.get(dir);
  };
  const touched = firstOfEach(
    changes.flatMap((change) => placeOf(change) ?? []),
    (place) => place.folder.dir,
  );
  const memories = touched.map(({ folder: memory, context: known }): TouchedMemory => {
    const projectRoot = known?.session.root ?? (memory.owner === 'main' ? before.rootOf(memory.dir) : undefined);
    const context = known ?? (projectRoot && isFolder(world, projectRoot) ? before.context(projectRoot) : undefined);
    return { before: before.memory(memory), after: after.memory(memory), projectRoot, context };
  });
  const outsideMemory = changes.filter((change) => !placeOf(change));
  const onlyMoved = movedAsTheyAre(changes.filter(placeOf));
  const rewritten = changes.filter((change) => !onlyMoved.has(change));
  return { before, after, start, changes, rewritten, memories, outsideMemory };
}

/** Both halves of each move that leaves the text as it is. */
function movedAsTheyAre(changes: readonly FileChange[]): Set<FileChange> {
  const removed = new Map(changes.filter(({ after }) => after === null).map((change) => [change.path, change]));
  return new Set(
    changes.flatMap((change) => {
      const origin = change.moved ? removed.get(change.source ?? '') : undefined;
      return origin && origin.before === change.after ? [origin, change] : [];
    }),
  );
}

/** Any folder with an index can be given as memory, but for the top of a repository. */
function withOwnIndex({ world: { files, paths } }: Snapshot, dir: string): MemoryPlace | undefined {
  const has = (name: string): boolean => files.stat(paths.child(dir, name)) !== undefined;
  return has('MEMORY.md') && !has('.git') ? { folder: { dir, owner: 'main' } } : undefined;
}

/** A file of the one memory that a plan is about needs no folder. */
function labelOf({ start, memories: [only, other], before: { world } }: Comparison, path: string): string {
  return only && !other && world.paths.isBelow(only.before.dir, path)
    ? world.paths.relative(only.before.dir, path)
    : start.label(path);
}
