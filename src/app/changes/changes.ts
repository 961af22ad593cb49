import { version } from '../../../package.json';
import { originalOf } from '../../core/model/notes';
import { dataDir } from '../../core/model/ownData';
import { realOf } from '../../core/model/world';
import type { Plan } from '../../core/plan/plan';
import { redact } from '../../core/plan/settingsValues';
import { Refusal } from '../../core/refusal';
import { MASK } from '../../core/text/secrets';
import { planUndo, planVersion } from '../../host/history/planUndo';
import { installProgram } from '../../host/program';
import { changedMeanwhile } from '../../host/writing/target';
import { Writer } from '../../host/writing/writer';
import type { ChangeRequest, Operation, Operations, PlanReport } from '../../protocol/changes';
import { journalOf } from '../history/recording';
import type { Snapshot } from '../snapshot';
import { fileTexts } from './fileTexts';
import { type JudgedPlan, joinedSummary, judged } from './judging/judgedPlan';
import { OPERATIONS } from './operations';
import { sideEffects } from './review';
import { type Done, type Planned, Scope } from './scope';
import { tokenOfPlan } from './tokens';
import { type Look, withWriter, write } from './writing';

const MASKS_STAY = `The settings' other values are shown as ${MASK}, and stay as they are.`;

const OUR_CHOICES = new Set<Operation['op']>(['fit', 'fixAll', 'importRules', 'unifyRules']);

/** What an operation would change. Nothing is written. */
export function preview(snapshot: Snapshot, request: ChangeRequest): PlanReport {
  const plan = planFor(snapshot, request);
  const interrupted = journalOf(snapshot)
    .entries('pending')
    .map(({ title }) => `"${title}" was interrupted. It is taken back first, so the result may differ.`);
  return report(snapshot, plan, null, interrupted);
}

/** Plans again under the lock, and writes. With `previewed`, the plan has to be that very one. */
export async function apply(
  look: Look,
  request: ChangeRequest,
  previewed?: Pick<PlanReport, 'token'> & Partial<PlanReport>,
): Promise<PlanReport> {
  const { operation } = request;
  return withWriter(look, async (writer) => {
    const { recovered } = writer;
    // The interrupted change is the one that the user means, and not the one before it.
    if (operation.op === 'undo' && idsOf(operation).length === 0 && recovered.length > 0)
      return report(look(), { title: 'Undo', changes: [], notes: [] }, null, recovered);
    const snapshot = look();
    const plan = planFor(snapshot, request);
    if (previewed && previewed.token !== tokenOfPlan(plan)) {
      const befores = new Map(plan.changes.map(({ path, before }) => [path, before]));
      throw changedMeanwhile(
        previewed.changes?.find(({ path, before }) => befores.has(path) && befores.get(path) !== before)?.path ??
          'A file',
      );
    }
    if (operation.op === 'connect') installProgram(snapshot.world, version);
    return report(snapshot, plan, await write(writer, snapshot, plan), recovered);
  });
}

/** Takes back a change that a crash interrupted, if there is one, and says what became of it. */
export async function recover(snapshot: Snapshot): Promise<string[]> {
  const journal = journalOf(snapshot);
  const unfinished = journal.entries('pending').length + journal.entries('staging').length > 0;
  return unfinished ? Writer.use(journal, async ({ recovered }) => recovered) : [];
}

/** The plan of an operation. One that we chose is empty if it would make something worse. */
export function planFor(snapshot: Snapshot, request: ChangeRequest): JudgedPlan & Done {
  const { harmless, ...unjudged } = unjudgedPlan(snapshot, request);
  const plan = judged(snapshot, request.start, unjudged, { hasOwnSync: unjudged.sync !== undefined, harmless });
  const { worse } = plan.summary;
  if (worse.length === 0 || !(plan.isOurChoice ?? isOurChoice(request.operation))) return plan;
  const notes = [`"${plan.title}" is not offered, since it would make this worse:`, ...worse];
  return { title: plan.title, changes: [], notes, summary: joinedSummary([]), fit: plan.fit };
}

function isOurChoice(operation: Operation): boolean {
  // The user picks the lines of a conflict copy.
  if (operation.op === 'merge') return originalOf(operation.note) === undefined;
  return OUR_CHOICES.has(operation.op);
}

function unjudgedPlan(snapshot: Snapshot, { start, operation }: ChangeRequest): Plan & Done & Pick<Scope, 'harmless'> {
  const { world } = snapshot;
  if (operation.op === 'undo') return planUndo(journalOf(snapshot), world, { ...operation, ids: idsOf(operation) });
  if (operation.op === 'restoreVersion')
    return planVersion(journalOf(snapshot), world, realOf(world, operation.path), operation.version);
  const scope = new Scope(snapshot, start);
  const done = run(scope, operation);
  const plan = scope.draft.toPlan(done.title);
  return { ...done, ...plan, notes: [...plan.notes, ...sideEffects(scope, plan.changes)], harmless: scope.harmless };
}

export function idsOf({ id, ids = [] }: Operations['undo']): readonly string[] {
  return id === undefined ? ids : [id, ...ids];
}

function run<Name extends Planned>(scope: Scope, operation: Operation & { op: Name } & Operations[Name]): Done {
  if (!Object.hasOwn(OPERATIONS, operation.op))
    throw new Refusal('bad-input', `There is no operation "${operation.op}".`);
  return OPERATIONS[operation.op as Name](scope, operation);
}

function report(
  { world }: Snapshot,
  plan: Plan & Done & Pick<PlanReport, 'summary'>,
  id: string | null,
  remarks: readonly string[],
): PlanReport {
  const changes = plan.changes.map((change) => redact(change, dataDir(world)));
  const showsMasks = id === null && changes.some(({ redacted, after }) => redacted && after?.includes(MASK));
  return {
    title: plan.title,
    changes: fileTexts(changes),
    notes: [...plan.notes, ...remarks, ...(showsMasks ? [MASKS_STAY] : [])],
    summary: plan.summary,
    token: tokenOfPlan(plan),
    id,
    result: plan.result,
    rule: plan.rule,
    sync: plan.sync,
    fit: plan.fit,
    unify: plan.unify,
  };
}
