import { runChecks } from '../../core/checks/checks';
import { instructionsSubject } from '../../core/checks/subject';
import { unmatchedPaths } from '../../core/checks/unmatchedPaths';
import { isFile } from '../../core/model/world';
import { Draft } from '../../core/plan/draft';
import { orRefusal, Refusal } from '../../core/refusal';
import { generatorOf, OURSELVES } from '../../core/rules/generated';
import type { Host } from '../../core/rules/hosts/host';
import { hostsWithSigns } from '../../core/rules/hosts/hosts';
import { filesIn } from '../../core/rules/hosts/reading';
import { mirrorNotes } from '../../core/rules/mirrors/mirrorNotes';
import type { Place } from '../../core/rules/place';
import { makeshiftsOf } from '../../core/rules/sync/makeshifts';
import { labelIn } from '../../core/rules/sync/outcome';
import { readRecord } from '../../core/rules/sync/record';
import { canScope, isPrivate, type Outside } from '../../core/rules/sync/survey';
import { type Choice, planSync, type Sync } from '../../core/rules/sync/sync';
import { firstInWords } from '../../core/text/figures';
import type { SyncReport } from '../../protocol/rules';
import { withoutHarm } from '../changes/judging/withoutHarm';
import type { Scope } from '../changes/scope';
import { syncInto } from './syncing';

/** What can be left out: a rule file, an agent, or the copy of a file's text. */
type Part = string | Host | { readonly copyOf: string };

/**
 * Adds to the draft what gives the project's agents each other's scoped rule files, and keeps them in step from then on.
 * Undefined if that takes no change. `saved` is the project as it was before the draft.
 */
export function mirrorScopedFiles(scope: Scope, saved: Place): SyncReport | undefined {
  const report = orRefusal(() => mirrorOrRefuse(scope, saved));
  if (!(report instanceof Refusal)) return report;
  scope.draft.note(`No scoped rule file is mirrored. ${report.why}`);
  return undefined;
}

function mirrorOrRefuse(scope: Scope, saved: Place): SyncReport | undefined {
  const { draft, snapshot } = scope;
  const record = readRecord(new Draft(saved.world), saved);
  const drafted = { ...saved, world: draft.world };
  const hosts = record?.tools ?? [
    ...new Set([saved, drafted].flatMap((place) => hostsOfProject(place, snapshot.facts))),
  ];
  if (hosts.length === 0) return undefined;
  const forAll = { tools: hosts, mirrorScoped: true };
  const sync = record ? planSync(drafted, snapshot.facts, forAll) : withoutMakeshifts(scope, drafted, forAll);
  if (!sync) return undefined;
  const { tools } = sync.record;
  const { sources } = sync.mirroring;
  // A line for a rule whose paths match no file would cost something in every conversation, and never apply.
  const findings = runChecks([instructionsSubject(snapshot.context(saved.root), snapshot.facts)], [unmatchedPaths]);
  const dead = sources.filter((source) => findings.some(({ path }) => path === source));
  const live = sources.filter((source) => !dead.includes(source));
  if (dead.length > 0)
    draft.note(`Not mirrored, since their paths match no file: ${firstInWords(dead, (path) => labelIn(sync, path))}.`);
  // The lines for an agent without scoping can be too much for its file, and the other agents can still have their mirrors.
  const optional = record ? [] : sync.chosen.filter((reader) => !canScope(saved, reader)).map(({ host }) => host);
  // Where a copy of its text would do harm, a mirror can still point to its source.
  const copied = new Set(sync.mirroring.mirrors.flatMap((one) => (one.copied === undefined ? [] : one.source.path)));
  const copies = [...copied].map((copyOf) => ({ copyOf }));
  const build = (kept: readonly Part[]): void => {
    const left = optional.filter((host) => !kept.includes(host)).map(({ id }) => id);
    const unmirrored = sources.filter((path) => !kept.includes(path));
    const pointedTo = copies.flatMap((one) => (kept.includes(one.copyOf) && !kept.includes(one) ? one.copyOf : []));
    const choice = { tools: tools.filter((id) => !left.includes(id)), mirrorScoped: true, unmirrored, pointedTo };
    // Without the file of an agent that is left out, another may need a makeshift.
    const served = left.length > 0 ? withoutMakeshifts(scope, drafted, choice)?.record.tools : choice.tools;
    report =
      served && unmirrored.length < sources.length
        ? syncInto(scope, saved, { ...choice, tools: served }, {})
        : undefined;
  };
  const nameOf = (part: Part): string => {
    if (typeof part === 'string') return labelIn(sync, part);
    return 'copyOf' in part ? `the text of ${labelIn(sync, part.copyOf)} (its mirror points to it)` : part.name;
  };
  let report: SyncReport | undefined;
  const isNeeded = live.length > 0 && sync.targets.some(({ state }) => state !== 'in-sync');
  const kept = isNeeded
    ? withoutHarm<Part>(scope, [...live, ...optional, ...copies], build, nameOf, { level: 'info' })
    : [];
  if (kept.length > 0 && report?.targets.length) return report;
  for (const note of mirrorNotes(sync)) draft.note(note);
  return undefined;
}

/** Leaves out one agent after another that only a makeshift would reach. Undefined if none is left. */
function withoutMakeshifts(scope: Scope, place: Place, choice: Choice): Sync | undefined {
  if (!choice.tools?.length) return undefined;
  const { facts } = scope.snapshot;
  const sync = planSync(place, facts, choice);
  const [first] = makeshiftsOf(sync, facts);
  if (!first) return sync;
  const { id, name } = first.reader.host;
  scope.draft.note(`No scoped rule file is mirrored for ${name}, which would need ${first.what}.`);
  return withoutMakeshifts(scope, place, { ...choice, tools: choice.tools.filter((one) => one !== id) });
}

/** What is installed on this machine, or kept out of git, says nothing about the team. */
export function hostsOfProject(place: Place, outside: Outside): string[] {
  const { paths } = place.world;
  // Without its settings, the folder holds what installers or Gemini's reviews on GitHub put there.
  const isUnused = (path: string): boolean =>
    paths.basename(path) === '.gemini'
      ? !isFile(place.world, paths.child(path, 'settings.json'))
      : isInstallers(place, path);
  return hostsWithSigns(place, (path) => !isPrivate(outside, place, path) && !isUnused(path));
}

/** An installer writes rules for every agent that it knows, whichever of them the team uses. */
function isInstallers({ world, root }: Place, folder: string): boolean {
  const hasOnlyRules = world.files.list(folder).entries.every(({ name }) => name === 'rules');
  const rules = hasOnlyRules ? filesIn(world, folder, /./) : [];
  const generators = rules.map(({ path }) => generatorOf(world, root, path));
  return rules.length > 0 && generators.every((name) => name !== undefined && name !== OURSELVES);
}
