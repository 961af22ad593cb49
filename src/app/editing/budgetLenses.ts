import { budgetLabel, fitsTarget } from '../../core/model/budget';
import { count } from '../../core/text/figures';
import type { Range } from '../../protocol/messages';
import { described, tokensOf } from '../rows/parts';
import type { OpenFile } from './openFile';

export interface BudgetLens {
  readonly line: number;
  readonly title: string;
  /** It offers Fit to Budget, and is not a figure. */
  readonly fits?: boolean;
}

export function lostRange(file: OpenFile | undefined): Range | undefined {
  return file?.role === 'index' ? file.memory.index?.cut?.range : undefined;
}

/** Both budgets at the top of an index, and again above the first lost line. */
export function budgetLenses(file: OpenFile): BudgetLens[] {
  const index = file.role === 'index' ? file.memory.index : undefined;
  if (!index) return [];
  const { cut } = index;
  const top = {
    line: 0,
    title: described(budgetLabel(index), cut && `${count(cut.lostLines, 'line')} cut`, tokensOf(index.text)),
  };
  const lenses =
    !cut || cut.range.start.line === 0
      ? [top]
      : [top, { line: cut.range.start.line, title: described('Claude stops reading here', budgetLabel(index)) }];
  return lenses.flatMap((lens) =>
    fitsTarget(index) ? [lens] : [lens, { line: lens.line, title: 'Fit to Budget', fits: true }],
  );
}
