import type { Plan } from '../../../core/plan/plan';
import { count, inWords } from '../../../core/text/figures';
import type { Summary } from '../../../protocol/summary';
import type { Snapshot } from '../../snapshot';
import type { Harm, Judging } from './harm';
import { judge } from './judge';

const MAX_HARMS = 10;
const MAX_FIGURES = 20;

/** Nothing else is shown or written, so no plan gets round the judge. */
export interface JudgedPlan extends Plan {
  readonly summary: Summary;
}

interface Telling extends Judging {
  /** For a caller who may not hear of every file. */
  readonly isTold?: (harm: Harm) => boolean;
}

/** A plan with its result for a user who works in `start`. Its notes then open with what gets worse. */
export function judged<Given extends Plan>(
  snapshot: Snapshot,
  start: string,
  plan: Given,
  { isTold = () => true, ...options }: Telling = {},
): Given & JudgedPlan {
  const { harms, settled, figures } = judge(snapshot, start, plan.changes, options);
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

/** For plans that were written one after the other. Without any, nothing has changed. */
export function joinedSummary(summaries: readonly Summary[]): Summary {
  return {
    worse: summaries.flatMap(({ worse }) => worse),
    settles: inWords(summaries.flatMap(({ settles }) => settles || [])),
    figures: summaries.flatMap(({ figures }) => figures),
  };
}
