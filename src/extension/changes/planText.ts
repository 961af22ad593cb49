// What a preview says beside its diffs.
import type { FileText, PlanReport } from '../../protocol/changes';
import { loadLines } from '../../protocol/rules';
import { wrapped } from '../ui/words';

export function remarksOn({ notes, sync }: PlanReport): string[] {
  const findings = sync?.findings ?? [];
  const more = findings.length > 1 ? [`Problems has ${findings.length - 1} more.`] : [];
  return [...findings.slice(0, 1).map(({ message }) => message), ...more, ...notes];
}

/** What each agent loads before and after a sync, as one more file of the diff. */
export function loadsPage({ sync, notes }: PlanReport): FileText[] {
  if (!sync?.loads.length) return [];
  const side = (when: 'before' | 'after'): string =>
    sync.loads.map((load) => `${load.name}: ${loadLines(load[when], load.due).join('\n  ')}\n`).join('');
  const remarks = [...new Set([...sync.findings.map(({ message }) => message), ...notes])].map(
    (remark) => `\n${wrapped(remark)}\n`,
  );
  return [{ path: '/What each agent loads.txt', before: side('before'), after: side('after') + remarks.join('') }];
}
