// Finds the value that belongs to a label: after it, in its sentence, on the lines below it, or in its column.
import { assignedTo, listedBelow } from './assigned';
import { inColumn } from './columns';
import { inParts } from './grouped';
import { namesOtherThing } from './ids';
import { type Label, labelsIn } from './labelWords';
import { isSlug } from './passwordShapes';
import { inLogin } from './passwords';
import { isHex } from './randomness';
import { inferredAt, lineBefore, lineFrom, PASSWORD, type Secret } from './secret';
import { couldBePassword } from './values';
import { type Value, valueAt, valuesIn } from './valueText';

/** How far from its label a value may start in a sentence. */
const NEAR_UNITS = 80;
const SENTENCE_UNITS = 300;

/** A login as people note it, after the user's name: `ann / value` or `ann:value`. */
const THEN_PASSWORD = '[`*"\']{0,2}(?: ?/ ?| [|·] |:)[`*"\']{0,2}([!#-&(-_a-~]{6,100})';
const AFTER_NAME = new RegExp(`(?<![\\w@.+/-])[\\w@.+-]{2,100}${THEN_PASSWORD}`, 'dg');
/** Few texts have one of these, and looking for them is quicker than the pattern. */
const USUAL_NAMES = ['@', 'dmin', 'root'];
const AFTER_USUAL_NAME = new RegExp(`(?:@[\\w-]{1,60}(?:\\.[\\w-]{1,60}){1,4}|[Aa]dmin|root)${THEN_PASSWORD}`, 'dg');
/** As in "use … as the database password". */
const LEADS_TO_LABEL = /(?: (?:as|is|for) (?:the |an? |our |my )?| \()(?:[\w-]+ ){0,3}$/;
/** A sentence that starts with "The new value" still speaks of the same secret. */
const SENTENCE_END = /[.;!?] (?!(?:[Tt]he )?(?:[Nn]ew|[Cc]urrent|[Vv]alue)\b|It is|It's|its )|$/;
/** A value in a sentence has a digit or a symbol, or else a capital inside it. Most sentences have no such word. */
const UNUSUAL_WORD = /[A-Za-z][\d!#$%&@^]|[\d!#$%&@^][A-Za-z]|[a-z][A-Z]{2}|[a-z][._-]\d\d/;

export function byLabel(text: string): Secret[] {
  const secrets = USUAL_NAMES.some((name) => text.includes(name)) ? inLogins(text, 0, AFTER_USUAL_NAME) : [];
  for (const label of labelsIn(text)) {
    const assigned = assignedTo(text, label);
    const found = assigned
      ? [assigned]
      : [...inSentence(text, label), ...namedAfter(text, label), ...listedBelow(text, label)];
    const around = [...(label.isLogin ? inLogin(text, label) : []), ...(label.namesUser ? [] : inParts(text, label))];
    for (const secret of [...found, ...around, ...inColumn(text, label)]) secrets.push(secret);
  }
  return secrets;
}

/** As in "the password of the staging box was changed to …". */
function inSentence(text: string, label: Label): Secret[] {
  const rest = lineFrom(text, label.end, SENTENCE_UNITS);
  const sentence = rest.slice(0, rest.search(SENTENCE_END) + 1);
  if (!UNUSUAL_WORD.test(sentence)) return [];
  const belongs = ({ start, text: value }: Value): boolean => {
    const between = text.slice(label.end, start);
    const isCommit = isHex(value) && /\b(?:in|at|by|of|on|from|since|after|before) `?$/.test(between);
    // The name of a hash function may say what a key is for, and then what follows is no digest.
    const words = isHex(value) ? between : between.replace(/sha-?\d+/gi, '');
    return between !== '' && between.length <= NEAR_UNITS && !isCommit && !namesOtherThing(words);
  };
  const logins = label.isLogin ? inLogins(sentence.slice(0, 2 * NEAR_UNITS), label.end, AFTER_NAME) : [];
  return [...logins, ...accepted(label, valuesIn(sentence, label.end).filter(belongs))];
}

function namedAfter(text: string, label: Label): Secret[] {
  const before = lineBefore(text, label.start, SENTENCE_UNITS);
  const link = LEADS_TO_LABEL.exec(before.slice(-50))?.[0];
  if (link === undefined) return [];
  const end = before.length - link.length;
  const wordStart = before.lastIndexOf(' ', end - 1) + 1;
  const word = before.slice(wordStart, end);
  if (!UNUSUAL_WORD.test(word) || (/[\da-f]{40}/.test(word) && !/ as /.test(link))) return [];
  return accepted(label, valuesIn(word, label.start - before.length + wordStart));
}

function accepted(label: Label, values: readonly Value[]): Secret[] {
  return values.flatMap(({ start, text }) => (label.accepts(text, 'near') ? inferredAt(start, text, label.kind) : []));
}

function inLogins(part: string, offset: number, pattern: RegExp): Secret[] {
  return [...part.matchAll(pattern)].flatMap(({ 1: word = '', indices }) => {
    const value = valueAt(word, 0)?.text ?? '';
    const isSecret = couldBePassword(value, 'near') && !isSlug(value);
    return isSecret && !value.includes('/') ? inferredAt(offset + (indices?.[1]?.[0] ?? 0), value, PASSWORD) : [];
  });
}
