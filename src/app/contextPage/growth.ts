import { budgetLabel, MAX_INDEX_LINES, MAX_INDEX_UNITS, type Usage } from '../../core/model/budget';
import type { Memory } from '../../core/model/memory';
import { realOf } from '../../core/model/world';
import { versionsOf } from '../../host/history/versions';
import type { GrowthPoint } from '../../protocol/contextPage';
import { authorOf, localTime } from '../../protocol/history';
import { journalOf } from '../history/recording';
import { described } from '../rows/parts';
import type { Snapshot } from '../snapshot';

const MAX_POINTS = 120;

/** The versions of the index that the history has, thinned out evenly, and the index as it is. */
export function growthOf(snapshot: Snapshot, memory: Memory): GrowthPoint[] {
  const { world } = snapshot;
  const journal = journalOf(snapshot);
  const all = versionsOf(journal, realOf(world, memory.indexPath)).filter(({ binary }) => !binary);
  const stride = Math.ceil(all.length / MAX_POINTS);
  const point = (usage: Usage, time: number, author?: string, change?: string): GrowthPoint => ({
    time,
    lines: usage.lines / MAX_INDEX_LINES,
    units: usage.units / MAX_INDEX_UNITS,
    label: described(localTime(time), budgetLabel(usage), author),
    change,
  });
  const points = all
    .filter((_, at) => at % stride === 0 || at === all.length - 1)
    .flatMap(({ text: hash, time, change }) => {
      const usage = world.parser.remember(growthOf, hash ?? '', () => {
        const text = hash === null ? '' : journal.texts.get(hash);
        return text === undefined ? undefined : memory.loadOf(text);
      });
      return usage ? point(usage, time, change && authorOf(change), change?.id) : [];
    })
    .reverse();
  const { index, indexPath } = memory;
  const now = index && !index.rebuilt && point(index, world.files.stat(indexPath)?.modified ?? snapshot.facts.now);
  const last = points.at(-1);
  return now && (now.lines !== last?.lines || now.units !== last.units) ? [...points, now] : points;
}
