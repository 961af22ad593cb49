import { type Check, type Finding, isAtLeast, type Subject } from '../../../core/checks/check';
import { CHECKS, PLACEMENT_CHECKS, runChecks } from '../../../core/checks/checks';
import { indexNearLimit } from '../../../core/checks/indexNearLimit';
import { indexTruncated } from '../../../core/checks/indexTruncated';
import { readPolicy } from '../../../core/checks/policy';
import { shadowedAgents } from '../../../core/checks/shadowedAgents';
import { instructionsSubject, memorySubject, rulesOf } from '../../../core/checks/subject';
import { placeOfList } from '../../../core/rules/place';
import { added, type Comparison, type Harm, type Judging } from './harm';

export interface FindingsCompared {
  readonly harms: readonly Harm[];
  /** The findings that are gone afterwards. */
  readonly settled: readonly Finding[];
}

export function compareFindings(comparison: Comparison, { level = 'warning', hasOwnSync }: Judging): FindingsCompared {
  const { severities } = readPolicy(comparison.before.world, comparison.start.session.root);
  const counts = ({ id, severity }: Check): boolean => {
    // Only this check can be graver than it usually is.
    const chosen = severities.get(id) ?? (id === shadowedAgents.id ? 'warning' : severity);
    return chosen !== 'off' && isAtLeast(chosen, level);
  };
  // No plan puts memory into a wrong folder, and asking costs a look at every project.
  const checks = CHECKS.filter((check) => counts(check) && !PLACEMENT_CHECKS.includes(check));
  const findingsOf = (when: 'before' | 'after'): Finding[] => {
    const subjects = subjectsOf(comparison, when, !hasOwnSync).map((subject) => ({ ...subject, isExhaustive: true }));
    return runChecks(subjects, checks).filter(({ severity }) => isAtLeast(severity, level));
  };
  const [before, after] = [findingsOf('before'), findingsOf('after')];
  const wasCut = new Set(before.filter(({ id }) => id === indexTruncated.id).map(({ path }) => path));
  // The cut of an index is a harm of its own, which also counts where there was one before.
  const isNews = ({ id, path }: Finding): boolean =>
    id !== indexTruncated.id && !(id === indexNearLimit.id && wasCut.has(path));
  return {
    harms: lacking(before.flatMap(partsOf), after.flatMap(partsOf))
      .filter(isNews)
      .map(({ path, range, message, severity, id }) => ({
        kind: id,
        path,
        line: range?.start.line,
        message: `A new ${severity === 'info' ? 'finding' : severity} (${id}): ${message}`,
      })),
    settled: lacking(after, before),
  };
}

/** One finding for many notes would hide one more of them, and would seem to become many if they were fewer. */
function partsOf(finding: Finding): Finding[] {
  return finding.parts?.map((part) => ({ ...finding, ...part })) ?? [finding];
}

/** The findings of `now` that `earlier` lacks. One that has only moved to another file, or whose line was reworded, is not new. */
function lacking(earlier: readonly Finding[], now: readonly Finding[]): Finding[] {
  const keys: ((finding: Finding) => string)[] = [
    ({ id, severity, path, fingerprint }) => `${id} ${severity} ${path} ${fingerprint}`,
    ({ id, severity, fingerprint }) => `${id} ${severity} ${fingerprint}`,
    ({ id, severity }) => `${id} ${severity}`,
  ];
  let [old, fresh] = [[...earlier], [...now]];
  for (const keyOf of keys) [old, fresh] = [added(fresh, old, keyOf), added(old, fresh, keyOf)];
  return fresh;
}

/** Each memory that the plan touches, with its project's instructions, and the instructions and rule lists of the start. */
function subjectsOf(comparison: Comparison, when: 'before' | 'after', plansSyncs: boolean): Subject[] {
  const { start, memories, rewritten, outsideMemory } = comparison;
  const snapshot = comparison[when];
  const { world, facts } = snapshot;
  const changed = new Set(rewritten.map(({ path }) => path));
  const ofMemories = memories.map((memory): Subject => {
    const context = memory.context && snapshot.context(memory.context.session.cwd);
    const own = context?.memory.dir === memory[when].dir ? context.memory : memory[when];
    const subject = memorySubject(world, facts, own, 'notes', memory.projectRoot);
    // What a check says of one note's text cannot change unless that text does.
    return { ...subject, context, documents: subject.documents.filter(({ path }) => changed.has(path)) };
  });
  if (outsideMemory.length === 0 && memories.some(({ context }) => context === start)) return ofMemories;
  const { cwd } = start.session;
  const rules = outsideMemory.length > 0 ? rulesOf(world, cwd, facts, plansSyncs) : [];
  const touchesList = outsideMemory.some(({ path }) => placeOfList(comparison.after.world, path));
  const ofStart = instructionsSubject(snapshot.context(cwd), facts);
  return [{ ...ofStart, rules: plansSyncs || touchesList ? rules : [] }, ...ofMemories];
}
