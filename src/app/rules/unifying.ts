import { groupBy, remember } from '../../core/lists';
import { isFile, realOf } from '../../core/model/world';
import { Refusal } from '../../core/refusal';
import { generatorOf } from '../../core/rules/generated';
import { otherSyncIn } from '../../core/rules/generators/otherSyncs';
import { Mentions } from '../../core/rules/mentions';
import type { Place } from '../../core/rules/place';
import { teamSurvey } from '../../core/rules/sync/survey';
import { type Copy, findCopies, geminiReadsShared } from '../../core/rules/unify/copies';
import { Folder } from '../../core/rules/unify/folder';
import { copilotsAmong, hideImport } from '../../core/rules/unify/linking';
import { followSections } from '../../core/rules/unify/references';
import { boldImportRemarks, changeRemarks, leftRemarks } from '../../core/rules/unify/remarks';
import type { Difference } from '../../core/rules/unify/setting';
import type { Repository } from '../../core/rules/unify/trials';
import { type FolderResult, unifyFolder } from '../../core/rules/unify/unifyFolder';
import type { UnifyOptions } from '../../protocol/unify';
import { withoutHarm } from '../changes/judging/withoutHarm';
import type { Done, Scope } from '../changes/scope';
import { hostsOfProject, mirrorScopedFiles } from './mirroring';
import { placeFor } from './reports';
import { syncInto } from './syncing';
import { Wordings } from './unifyDifferences';

const TITLE = 'Unify instructions';
const ONLY_SOME = new Refusal('bad-input', 'This was only a try.');

export function unifyRules(scope: Scope, options: UnifyOptions): Done {
  const { draft, snapshot, start } = scope;
  const { world, facts } = snapshot;
  const place = placeFor(world, start, {});
  const otherSync = otherSyncIn(place);
  if (otherSync) {
    draft.note(`All files are left as they are, because ${otherSync}. To unify them, remove that first.`);
    return { title: TITLE, unify: { differences: [] } };
  }
  const label = (path: string): string => world.paths.relative(place.root, path);
  const { copies, left } = findCopies(place, facts);
  const wordings = new Wordings(place, copies, options);
  const hosts = hostsOfProject(place, facts);
  const { results, apart } = unifyCopies(scope, place, hosts, copies, wordings);

  const reasons = [...left, ...results.flatMap((result) => [...result.left])].map(
    ([path, why]) => [label(path), why] as const,
  );
  for (const remark of [...changeRemarks(world, results), ...leftRemarks(reasons)]) draft.note(remark);
  const unify = {
    differences: wordings.report(
      results.flatMap(({ differences }) => differences),
      apart,
    ),
  };
  const sync = mirrorScopedFiles(scope, place);
  // The lines that name scoped files are new text in the shared file too.
  const copilots = copilotsAmong(world, place.root, hosts, copies);
  if (copilots) {
    hideImport(new Folder(draft, place.root, place.root), world, copilots);
    for (const remark of boldImportRemarks(world, draft.world, copilots.path)) draft.note(remark);
  }
  return { title: TITLE, unify, sync };
}

function unifyCopies(
  scope: Scope,
  place: Place,
  hosts: readonly string[],
  copies: readonly Copy[],
  wordings: Wordings,
): { results: FolderResult[]; apart: Difference[] } {
  const { draft, snapshot } = scope;
  const { world, facts } = snapshot;
  const { root } = place;
  const files = facts.filesBelow(root)?.map((name) => world.paths.join(root, name));
  const mentions = new Mentions(world, [], () => files);
  const named = new Map<string, boolean>();
  const repository: Repository = {
    root,
    hosts,
    geminiReadsShared: geminiReadsShared(place, facts),
    surveyFor: (folder) => teamSurvey(place, facts, folder === root ? facts.walk(root).folders : [folder]),
    choose: (shared, copy) => wordings.choose(shared, copy),
    isNamed: (path) => remember(named, path, () => mentions.namesFile(path)),
  };
  const mayChange = (path: string): boolean =>
    !place.objection(path) && !facts.git.ignores(path) && !generatorOf(world, root, path);

  const nameOf = ({ path }: Copy): string => world.paths.relative(root, path);
  let built: FolderResult[] = [];
  let results: FolderResult[] = [];
  let tried: FolderResult[] | undefined;
  let waiting = copies;
  const build = (chosen: readonly Copy[]): void => {
    const parts = copies.filter((one) => chosen.includes(one) || (!waiting.includes(one) && draft.exists(one.path)));
    built = [...groupBy(parts, ({ folder }) => folder)].map(([folder, own]) =>
      unifyFolder(draft, repository, folder, own),
    );
    tried ??= built;
    const moved = built.flatMap(({ folder, changed }) =>
      changed.map((path) => [path, realOf(world, folder.sharedPath)] as const),
    );
    followSections(draft, files ?? [], new Map(moved), mayChange);
    // An import would bring a list's rules a second time, if both files have a block of them.
    if (moved.length > 0 && isFile(world, place.recordPath)) syncInto(scope, place, {}, {});
  };
  // A copy that does harm together with the others may do none after them, and a second run must find nothing left to do.
  for (let isLast = false; !isLast; ) {
    let kept: readonly Copy[] = [];
    const refusal = draft.attempt(() => {
      kept = withoutHarm(scope, waiting, build, nameOf, { start: root, level: 'info' });
      if (kept.length > 0 && kept.length < waiting.length) throw ONLY_SOME;
    });
    if (refusal && refusal !== ONLY_SOME) throw refusal;
    // This time without the notes on what was left out, which gets another turn.
    if (refusal) build(kept);
    if (kept.length > 0) results = [...results.map((one) => ({ ...one, left: new Map() })), ...built];
    waiting = waiting.filter((one) => !kept.includes(one));
    isLast = !refusal;
  }
  // Those of a copy that is left out count too, since choosing one wording may be what lets it in.
  const changed = new Set(results.flatMap((result) => result.changed));
  const apart = [...results, ...(tried ?? [])].flatMap(({ differences, undecided }) => [...differences, ...undecided]);
  return { results, apart: apart.filter(({ path }) => !changed.has(path)) };
}
