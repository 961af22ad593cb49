import ignore from 'ignore';
import { runChecks, SYNC_CHECKS } from '../../core/checks/checks';
import { invalidRule } from '../../core/checks/invalidRule';
import { secret } from '../../core/checks/secret';
import { rulesSubject } from '../../core/checks/subject';
import { readText } from '../../core/model/world';
import { NOTHING_WRITTEN, Refusal } from '../../core/refusal';
import { refusalFor } from '../../core/rules/fault';
import type { Place } from '../../core/rules/place';
import { compromises } from '../../core/rules/sync/compromises';
import { labelIn } from '../../core/rules/sync/outcome';
import { isMirroring } from '../../core/rules/sync/record';
import { type Outside, Survey } from '../../core/rules/sync/survey';
import { type Choice, planSync, requireSoundMarkers, type Sync } from '../../core/rules/sync/sync';
import { inWords } from '../../core/text/figures';
import type { SyncOptions, SyncReport } from '../../protocol/rules';
import type { Scope } from '../changes/scope';
import { reported } from '../reports';
import { loadsOf, targetReports } from './reports';

/**
 * Adds a sync to the scope's draft, on top of whatever that has done to the list.
 * `sources` are files besides the list whose text is on its way to the targets.
 */
export function syncInto(
  { draft, snapshot }: Scope,
  saved: Place,
  choice: Choice,
  { check, discardEdits }: Pick<SyncOptions, 'check' | 'discardEdits'>,
  sources: readonly string[] = [],
): SyncReport {
  const { facts } = snapshot;
  const isUntouched = draft.toPlan('').changes.length === 0;
  const drafted = isUntouched ? saved : { ...saved, world: draft.world };
  if (!check) requireSoundMarkers(drafted, facts);
  const sync = planSync(drafted, facts, choice);
  const { place, list, targets, plan } = sync;
  const refusal = refusalOf(sync, discardEdits);
  if (refusal && !check) throw refusal;

  const all = runChecks([rulesSubject({ place, list, sync }, facts)], [secret, invalidRule, ...SYNC_CHECKS]);
  const findings = all.filter(({ id, severity, remedy }) =>
    id.startsWith('rules-') ? severity !== 'info' && (check || !remedy) : severity === 'error',
  );
  const before = isUntouched ? sync.before : Survey.ofMachine(saved, facts).delivery(saved.world);
  const report = {
    tools: sync.record.tools,
    targets: targetReports(sync),
    loads: loadsOf(sync, before),
    findings: findings.map(reported),
  };
  const notes = [
    ...(sync.isFirst && targets.length > 0 ? [firstChoice(sync)] : []),
    ...(list.rules.length + sync.wanted.length === 0 &&
    targets.length === 0 &&
    !choice.drop &&
    !isMirroring(sync.record)
      ? ['The list has no rules yet.']
      : []),
    ...compromises(sync),
    ...aboutGit(sync, facts, sources),
  ];
  for (const note of notes) draft.note(note);
  if (!refusal) draft.include(plan);
  return report;
}

export function requireUnblocked(sync: Sync): void {
  const refusal = refusalOf(sync, true);
  if (refusal) throw refusal;
}

function refusalOf({ targets }: Sync, discardEdits = false): Refusal | undefined {
  for (const { path, state, fault, holder, mirror } of targets) {
    if (fault) return refusalFor(path, fault);
    if (state !== 'edited' || discardEdits) continue;
    if (mirror)
      return new Refusal(
        'edited',
        `${path} is a mirror of ${mirror.saved?.stamp.source}, and was edited by hand. Adopt the edit into that file, discard it, or delete the "Mirror of" line to keep this one as your own.${NOTHING_WRITTEN}`,
      );
    const place = `${path}:${(holder?.block?.line ?? 0) + 1}`;
    return new Refusal(
      'edited',
      `${place} has synced rules that were edited by hand. Adopt the edit into the list, or discard it.${NOTHING_WRITTEN}`,
    );
  }
  return undefined;
}

function firstChoice(sync: Sync): string {
  const names = [...new Set(sync.chosen.map(({ host }) => host.name))];
  return `This is for ${inWords(names)}. ${labelIn(sync, sync.place.recordPath)} records that choice.`;
}

/** By the project's top .gitignore: asking git about each file would take longer than the sync. */
function aboutGit(sync: Sync, { git }: Outside, sources: readonly string[]): string[] {
  const { world, scope, root } = sync.place;
  const patterns = scope === 'project' ? readText(world, world.paths.join(root, '.gitignore')) : undefined;
  if (!patterns || sync.plan.changes.length === 0) return [];
  const matcher = ignore().add(patterns);
  const isIgnored = (path: string): boolean =>
    world.paths.isBelow(root, path) &&
    (world.parser.withGlobs(patterns.split('\n'), () => matcher.ignores(world.paths.relative(root, path))) ?? false);
  const names = (paths: readonly string[]): string => inWords([...new Set(paths)].map((path) => labelIn(sync, path)));
  const written = [...sync.shared.values(), ...sync.mirroring.mirrors].map(({ path }) => path);
  // A file that git has already is public, whatever the patterns say.
  const isKeptOut = (path: string): boolean => isIgnored(path) && git.commitState(path) !== 'tracked';
  const ignored = written.filter(isKeptOut);
  const committed = written.filter((path) => !ignored.includes(path));
  const secluded = [...new Set([...sources, ...sync.wanted.map(({ path }) => path)])].filter(isKeptOut);
  return [
    ...(ignored.length > 0 ? [`git ignores ${names(ignored)}, so each clone has to sync for itself.`] : []),
    ...(secluded.length > 0 && committed.length > 0
      ? [`This moves private text from ${names(secluded)} into ${names(committed)}, which git would commit.`]
      : []),
  ];
}
