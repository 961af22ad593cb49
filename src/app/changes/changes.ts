import { createHash } from 'node:crypto';
import { dataDir } from '../../core/model/ownData';
import type { Plan } from '../../core/plan/plan';
import { Refusal } from '../../core/refusal';
import { listChanges, planUndo } from '../../host/writing/history';
import { Journal } from '../../host/writing/journal';
import { changedMeanwhile } from '../../host/writing/target';
import { Writer } from '../../host/writing/writer';
import type { ChangeRequest, HistoryReport, Operation, Operations, PlanReport } from '../../protocol/changes';
import type { Snapshot } from '../snapshot';
import { OPERATIONS, type Planned } from './operations';
import { sideEffects } from './review';
import { type Done, Scope } from './scope';

/** A fresh look at the disk, in which git is waited for. */
export type Look = () => Snapshot;

/** What an operation would change. Nothing is written. */
export function preview(snapshot: Snapshot, request: ChangeRequest): PlanReport {
  const plan = planFor(snapshot, request);
  const interrupted = journalOf(snapshot)
    .entries('pending')
    .map(({ title }) => `"${title}" was interrupted. It is taken back first, so the result may differ.`);
  return report(plan, null, interrupted);
}

/**
 * Plans again under the lock, and writes. With `previewed`, the plan has to be that very one. An undo is exempt:
 * it is merged with whatever has been written by then.
 */
export function apply(
  look: Look,
  request: ChangeRequest,
  previewed?: Pick<PlanReport, 'token'> & Partial<PlanReport>,
): Promise<PlanReport> {
  const { operation } = request;
  return Writer.use(dataDir(look().world), async (writer) => {
    const { recovered } = writer;
    // The interrupted change is the one that the user means, and not the one before it.
    if (operation.op === 'undo' && !operation.id && recovered.length > 0)
      return report({ title: 'Undo', changes: [], notes: [] }, null, recovered);
    const plan = planFor(look(), request);
    if (previewed && operation.op !== 'undo' && previewed.token !== tokenOf(plan)) {
      const befores = new Map(plan.changes.map(({ path, before }) => [path, before]));
      throw changedMeanwhile(
        previewed.changes?.find(({ path, before }) => befores.has(path) && befores.get(path) !== before)?.path ??
          'A file',
      );
    }
    return report(plan, (await writer.apply(plan)) ?? null, recovered);
  });
}

/** Takes back a change that a crash interrupted, if there is one, and says what became of it. */
export async function recover(snapshot: Snapshot): Promise<string[]> {
  const journal = journalOf(snapshot);
  const unfinished = journal.entries('pending').length + journal.entries('staging').length > 0;
  return unfinished ? Writer.use(dataDir(snapshot.world), async ({ recovered }) => recovered) : [];
}

/** With a start folder, the changes to its project, its memory and the user's files that load there. */
export function historyReport(snapshot: Snapshot, start?: string): HistoryReport {
  const { files, paths } = snapshot.world;
  const journal = journalOf(snapshot);
  const context = start === undefined ? undefined : snapshot.context(snapshot.requireFolder(start));
  const { session, memory, subagents = [] } = context ?? {};
  const folders =
    session && memory
      ? [
          session.root,
          session.projectRoot,
          memory.dir,
          ...subagents.map((agent) => agent.memory.dir),
          dataDir(snapshot.world),
        ]
      : [];
  const places = folders.map((folder) => files.realPath(folder));
  const isUsers = (path: string): boolean =>
    session !== undefined &&
    paths.contains(files.realPath(session.config.dir), path) &&
    !paths.contains(files.realPath(session.config.projectsDir), path);
  const concerns = (path: string): boolean =>
    !context ||
    places.some((folder) => paths.contains(folder, path)) ||
    isUsers(path) ||
    context.loadedAs(path) !== undefined;
  return {
    changes: listChanges(journal)
      .map(({ id, time, author, title, files: changed, undone, undoes }) => ({
        id,
        time,
        author,
        title,
        paths: changed.map(({ path }) => path),
        undone,
        undoes: undoes ?? null,
      }))
      .filter((change) => change.paths.some(concerns)),
    interrupted: journal.entries('pending').map(({ title }) => title),
  };
}

export function planFor(snapshot: Snapshot, { start, operation }: ChangeRequest): Plan & Done {
  if (operation.op === 'undo') return planUndo(journalOf(snapshot), operation.id);
  const scope = new Scope(snapshot, start);
  const done = run(scope, operation);
  const plan = scope.draft.toPlan(done.title);
  return { ...done, ...plan, notes: [...plan.notes, ...sideEffects(scope, plan.changes)] };
}

function run<Name extends Planned>(scope: Scope, operation: Operation & { op: Name } & Operations[Name]): Done {
  if (!Object.hasOwn(OPERATIONS, operation.op))
    throw new Refusal('bad-input', `There is no operation "${operation.op}".`);
  return OPERATIONS[operation.op as Name](scope, operation);
}

function report(plan: Plan & Done, id: string | null, remarks: readonly string[]): PlanReport {
  // What is edited or lost needs a closer look than what is added, so it is shown first.
  const changes = plan.changes
    .toSorted((a, b) => Number(a.before === null) - Number(b.before === null))
    .map(({ path, before, after, binary, source, moved }) => ({
      path,
      before,
      after,
      binary,
      movedFrom: moved ? source : undefined,
    }));
  return {
    title: plan.title,
    changes,
    notes: [...remarks, ...plan.notes],
    token: tokenOf(plan),
    id,
    result: plan.result,
    rule: plan.rule,
    sync: plan.sync,
  };
}

function tokenOf({ changes }: Plan): string {
  const texts = JSON.stringify(changes.map(({ path, before, after }) => [path, before, after]));
  return createHash('sha256').update(texts).digest('hex').slice(0, 12);
}

function journalOf({ world }: Snapshot): Journal {
  return new Journal(dataDir(world));
}
