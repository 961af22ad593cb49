import type { FileChange, Plan } from '../../../core/plan/plan';
import { count, inWords } from '../../../core/text/figures';
import type { Summary } from '../../../protocol/summary';
import type { Snapshot } from '../../snapshot';
import type { Harm, Judging } from './harm';
import { judge, type Trial } from './judge';

const MAX_HARMS = 10;
const MAX_FIGURES = 20;

/** Nothing else is shown or written, so no plan gets round the judge. */
export interface JudgedPlan extends Plan {
  readonly summary: Summary;
}

interface Telling extends Judging {
  /** For a caller who may not hear of every file. */
  readonly isTold?: (harm: Harm) => boolean;
  readonly harmless?: Trial;
}

/** A plan with its result for a user who works in `start`. Its notes then open with what gets worse. */
export function judged<Given extends Plan>(
  snapshot: Snapshot,
  start: string,
  plan: Given,
  { isTold = () => true, harmless, ...options }: Telling = {},
): Given & JudgedPlan {
  const { harms, settled, figures } =
    harmless && isTrialOf(harmless, snapshot.world.files.realPath(start), plan)
      ? harmless.verdict
      : judge(snapshot, start, plan.changes, options);
  const told = harms.filter(isTold).map(({ message }) => message);
  const more = told.length - MAX_HARMS;
  const worse = [...told.slice(0, MAX_HARMS), ...(more > 0 ? [`And ${more} more.`] : [])];
  const gone = (['error', 'warning'] as const).flatMap((level) => {
    const { length } = settled.filter(({ severity }) => severity === level);
    return length > 0 ? count(length, level) : [];
  });
  const summary = { worse, settles: inWords(gone), figures: figures.slice(0, MAX_FIGURES) };
  return { ...plan, summary, notes: [...worse, ...plan.notes] };
}

function isTrialOf(trial: Trial, start: string, { changes }: Plan): boolean {
  const isSame = ({ path, after }: FileChange, at: number): boolean =>
    path === changes[at]?.path && after === changes[at].after;
  return trial.start === start && trial.changes.length === changes.length && trial.changes.every(isSame);
}

/** For plans that were written one after the other. Without any, nothing has changed. */
export function joinedSummary(summaries: readonly Summary[]): Summary {
  return {
    worse: summaries.flatMap(({ worse }) => worse),
    settles: inWords(summaries.flatMap(({ settles }) => settles || [])),
    figures: summaries.flatMap(({ figures }) => figures),
  };
}
