// Finds passwords by their own shape: the plainest anywhere, and the others among the lines of a login.
import { anyOf } from '../patterns';
import { namesOtherThing } from './ids';
import type { Label } from './labelWords';
import { isLeet, isMixed, isSlug, isStrong, isWordsAndNumber } from './passwordShapes';
import { randomLength } from './randomness';
import { inferredAt, PASSWORD, type Secret } from './secret';
import { isStandIn } from './standIns';

/** A symbol or a digit in the middle of a word. */
const CUE = /[A-Za-z\d][!#$%&@^]|[A-Za-z][013457][a-z]/g;
const WORD_START = /(?<=(?:^|[\s"'`(=:,]|\*\*)([\w!#$%&*@^?+-]{0,64}))/y;
const WORD_REST = /[\w!#$%&*@^?+-]{0,64}(?=[.,;]?(?:[\s"'`)]|$|[^!-~]))/y;
/** A word that is set off as a value: in quotes, after a sign or a word that leads to it, or last in its line. */
const SET_OFF = anyOf(
  [
    /(?<=["'`(:=→]|[:=/→] |[^!-~\s] ?|\b(?:is|with|to|and) | -p )\w[\w.!#@$*?-]{7,40}(?=["'`)]|[.,;]?(?:\s|$)|[^!-~])/,
    /(?<= )\w[\w.!#@$*?-]{7,40}(?=\.?[ \t]*$| [+-])/,
  ],
  'gm',
);
const MIXED_WORD = /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)[\w-]{10,19}$/;
const LOGIN_UNITS = 160;
const LOGIN_LINES = /^.*(?:\r?\n.+){0,2}/;

export function byPasswordShape(text: string): Secret[] {
  const secrets: Secret[] = [];
  let end = 0;
  for (const { index } of text.matchAll(CUE)) {
    if (index < end) continue;
    WORD_START.lastIndex = index;
    WORD_REST.lastIndex = index;
    const [head, rest] = [WORD_START.exec(text)?.[1], WORD_REST.exec(text)?.[0]];
    if (head === undefined || rest === undefined) continue;
    end = index + rest.length;
    const word = (head + rest).replace(/^\*+|\*+$/g, '');
    const hasDigitAndWord = /\d/.test(word) && /[A-Z][\d@]?[a-z]/.test(word);
    const isPassword = hasDigitAndWord && (isStrong(word) || (/^[A-Z].*\d$/.test(word) && isLeet(word)));
    if (isPassword && !isStandIn(word))
      secrets.push(inferredAt(text.indexOf(word, index - head.length), word, PASSWORD));
  }
  return secrets;
}

/** After a word such as "login" or "user", on its line or the next two. */
export function inLogin(text: string, label: Label): Secret[] {
  const lines = LOGIN_LINES.exec(text.slice(label.end, label.end + LOGIN_UNITS))?.[0] ?? '';
  if (!/[A-Za-z][._!#@$*-]?\d|\d[A-Za-z]/.test(lines)) return [];
  return [...lines.matchAll(SET_OFF)].flatMap(({ 0: found, index }) => {
    const word = found.replace(/(?:\.|\*\*)$/, '');
    const isWhole = !/[\w@]/.test(text.charAt(label.end + index + found.length));
    const between = lines.slice(0, index);
    // The first word after such a label is the user's name.
    const isName = label.namesUser === true && !/[\p{L}\p{N}]/u.test(between.replace(/\bas\b/, ''));
    if (!isWhole || isName || isSlug(word)) return [];
    const isRandom = MIXED_WORD.test(word) && randomLength(word) > 0 && !namesOtherThing(between);
    const isPassword =
      (isWordsAndNumber(word) || isLeet(word) || (isMixed(word) && between.endsWith(' -p ')) || isRandom) &&
      !isStandIn(word);
    return isPassword ? inferredAt(label.end + index, word, PASSWORD) : [];
  });
}
