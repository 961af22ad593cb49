import { wholeLines } from '../text/lines';
import type { Span } from '../text/spans';

const PAST_OR_ABSENT =
  /\b(?:remov|delet|renam|replac|retir|deprecat|supersed|migrat|dropp|mov(?:ed|ing)|split|merged|extracted|former|previous|legacy|obsolete|stale|old\b|was\b|were\b|gone\b|no\b|not\b|never|don't|doesn't|instead|used to|e\.g\.|example|creat|generat)|~~|→|->|删除|移除|削除|삭제/i;
const DATE = /\b20\d\d-\d\d-\d\d\b/;

/** Whether the text around a name tells of the past, of an absence or of an example, and so does not claim that it exists. */
export function isNoClaim(text: string, span: Span): boolean {
  const line = wholeLines(text, span);
  const above = text.slice(Math.max(0, line.start - 5000), line.start);
  const heading = above.match(/^\uFEFF?#+ .*/gm)?.at(-1) ?? '';
  // A wrapped sentence runs on from the line above, or into the line below.
  const before = /^\s*(?:[-*+|#]|\d+\.)/.test(text.slice(line.start, line.start + 20))
    ? ''
    : (/[^\n]*\n$/.exec(above.slice(-300))?.[0] ?? '');
  const after = /^[ \t]*[^\s*+|#-].*/.exec(text.slice(line.end, line.end + 300))?.[0] ?? '';
  const around =
    before + text.slice(Math.max(line.start, span.start - 300), Math.min(line.end, span.end + 300)) + after;
  return [around.replace(/`[^`\n]*`/g, ''), heading].some((words) => PAST_OR_ABSENT.test(words) || DATE.test(words));
}
