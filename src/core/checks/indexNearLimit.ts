import { budgetLabel, budgetState, MAX_INDEX_LINES, MAX_INDEX_UNITS, SIZE_LIMIT_LABEL } from '../model/budget';
import { count } from '../text/figures';
import { type Check, lineAround, withBudget } from './check';
import { fitFix } from './indexTruncated';

export const indexNearLimit: Check = {
  id: 'index-near-limit',
  severity: 'warning',
  summary: 'MEMORY.md has used 90% of a limit, and new entries are the first to be cut.',
  perFile: true,
  *run(subject) {
    for (const memory of withBudget(subject)) {
      const { index, indexPath } = memory;
      if (!index || budgetState(index) !== 'near') continue;
      const room =
        index.lines / MAX_INDEX_LINES >= index.units / MAX_INDEX_UNITS
          ? `${count(MAX_INDEX_LINES - index.lines, 'line')} left of ${MAX_INDEX_LINES}`
          : `${count(MAX_INDEX_UNITS - index.units, 'character')} left of ${SIZE_LIMIT_LABEL}`;
      yield {
        path: indexPath,
        range: lineAround(index.content.text, index.content.text.trimEnd().length),
        message: `MEMORY.md is nearly full (${budgetLabel(index)}), with ${room}. Claude will not see what is added past that.`,
        fix: fitFix(memory),
      };
    }
  },
};
