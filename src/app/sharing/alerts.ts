import { shrinkAlerts } from '../../core/history/alerts';
import { titleOf } from '../../core/model/entries';
import { count, inWords, shorten } from '../../core/text/figures';
import { maskIn } from '../../core/text/secrets';
import { conflictWords, type FolderReport, someOf } from '../../protocol/sharing';
import type { Exchange } from './round';

const MAX_ALERTS = 10;

/** What Changes calls out about the files that a sync has brought. */
export function alertsOn({ merged: { plan }, report }: Exchange): string[] | undefined {
  const { conflicts, incoming, memoryDir } = report;
  const renamed = new Set(plan.changes.flatMap(({ moved, source }) => (moved ? source : [])));
  const alerts = [
    ...conflicts.map((conflict) => {
      const name = conflict.path.slice(memoryDir.length).replace(/^[/\\]/, '');
      return `Conflict in ${name}: ${conflictWords(conflict)}.`;
    }),
    ...movedAlerts(report),
    ...plan.changes.flatMap(({ path, before, after }, at) => {
      const name = incoming[at] ?? '';
      if (before === null || renamed.has(path)) return [];
      return after === null ? `${name} was deleted or moved.` : shrinkAlerts(name, before, after);
    }),
  ].map((alert) => maskIn(alert));
  if (alerts.length <= MAX_ALERTS) return alerts.length > 0 ? alerts : undefined;
  return [...alerts.slice(0, MAX_ALERTS), `And ${alerts.length - MAX_ALERTS} more.`];
}

function movedAlerts({ movedOutOfView: moved }: FolderReport): string[] {
  if (moved.length === 0) return [];
  const lists = inWords([...new Set(moved.map(({ to }) => to))]);
  const titles = moved.map(({ line }) => `"${shorten(titleOf({ text: line }), 40)}"`);
  return [`${count(moved.length, 'line')} of the index moved out of view, to ${lists}: ${someOf(titles)}.`];
}
