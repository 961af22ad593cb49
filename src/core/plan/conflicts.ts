import { Lines } from '../text/spans';

export const CONFLICT = /^(?:<{7}|>{7})(?: .*)?$/m;
export const HAS_CONFLICT = 'has a merge conflict. Resolve it first';

/** The line, from 0, of the first mark that git has left in a file. */
export function conflictLine(text: string): number | undefined {
  const mark = CONFLICT.exec(text);
  return mark ? new Lines(text).position(mark.index).line : undefined;
}
