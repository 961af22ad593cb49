import { wholeLines } from '../text/lines';
import type { Span } from '../text/spans';

const PAST =
  /\b(?:removed|removal|deleted|renamed|replaced|retired|deprecated|superseded|migrated|dropped|moved|merged|extracted|former(?:ly)?|previous(?:ly)?|legacy|obsolete|stale|old|was|were|gone|no longer|used to|instead of|(?:does ?n[o']t|do not|not yet) exists?|if (?:it )?(?:exists|present)|e\.g|example|such as)\b|~~|→|->|删除|移除|削除|삭제|\b20\d\d-\d\d-\d\d\b/i;
/** Just before a name, these say that it is not there, or not there yet. */
const ABSENT =
  /\b(?:no|not|(?:re)?creates?|generates?|writes?|outputs?|(?:saved?|written|write) (?:\w+ )?(?:to|in|as)|(?:never|don't|do not) (?:use|run|add))(?: (?:a|an|the|new|file))*:?[\s*`[]*$/i;

/** Whether the text around a name tells of the past, of an absence or of an example, and so does not claim that it exists. */
export function isNoClaim(text: string, span: Span): boolean {
  const line = wholeLines(text, span);
  const above = text.slice(Math.max(0, line.start - 5000), line.start);
  const heading = above.match(/^\uFEFF?#+ .*/gm)?.at(-1) ?? '';
  // A wrapped sentence runs on from the line above, or into the line below.
  const startsAfresh = /^\s*(?:[-*+|#]|\d+\.)/.test(text.slice(line.start, line.start + 20));
  const before = startsAfresh ? '' : (/[^\n]*\n$/.exec(above.slice(-300))?.[0] ?? '');
  const after = /^[ \t]*[^\s*+|#-].*/.exec(text.slice(line.end, line.end + 300))?.[0] ?? '';
  const [start, end] = [
    text.slice(Math.max(line.start, span.start - 300), span.start),
    text.slice(span.end, Math.min(line.end, span.end + 300)),
  ];
  const around = (before + start + end + after).replace(/`[^`\n]*`/g, '');
  return PAST.test(around) || PAST.test(heading) || ABSENT.test(start);
}
