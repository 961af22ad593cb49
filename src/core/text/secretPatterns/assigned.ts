// Finds the value that follows its label directly, as in a setting, a flag or "the password is …".
import { anyOf, oneOf } from '../patterns';
import { namesOtherThing } from './ids';
import type { Label } from './labelWords';
import { looksChosen } from './passwordShapes';
import { isUuid, randomLength } from './randomness';
import { isSentence } from './remarks';
import { inferredAt, lineBefore, lineFrom, type Secret } from './secret';
import type { Position } from './values';
import { endsLine, MAX_VALUE_UNITS, type Value, valueAt } from './valueText';

const MAX_LINES_BELOW = 12;
const MAX_LABEL_UNITS = 80;

/** As in `SECRET_KEY_BASE`, `key 2`, `password for staging` and `API key (prod)`. */
const QUALIFIER = [
  String.raw`(?:[_-][A-Za-z\d]{1,12}){0,2}`,
  String.raw`(?: ?\d)?`,
  String.raw`(?: ${oneOf('for of on de del della da du van für do для от')}(?: [^\s:=|]{1,30}){1,4}?)?`,
  String.raw`(?: ?[(（][^()\n]{1,40}[)）])?`,
].join('');
/** A variable's type may come before its sign. */
const SIGN = String.raw`[ \t]{0,40}(?:(?:: ?[Ss]tr(?:ing)? ?)?(?<sign>:=|=>|:-(?= )|[:=：])|(?<dash>\||->|→| [-–—] ))`;
const VERB = `(?<verb> ${oneOf('is was are ist est es é')}(?: now| still| set to)?:? |[是为為は은는])`;
/** What an element, an attribute, a call or a command has in the place of a sign. */
const SYNTAX = anyOf([
  /(?: \w{1,20}="[^"]{0,100}")?>/,
  /["'] (?:value|content)=/,
  /["'`]\)?[,.] ?(?:fill\(|type\()?(?=["'])/,
  /\((?=["'])/,
  / --(?:body|value)[ =]/,
]).source;
const SEPARATOR = new RegExp(
  String.raw`^(?:${QUALIFIER}[*_"'\x60\]]{0,3}(?:${SIGN}|${VERB})[*_]{0,2}|(?<syntax>${SYNTAX})|[*\x60}]{0,2}[ \t])[ \t]{0,40}`,
);
/** What may stand between the lines of a label and of its value: a fence, a bullet, and a name of the value's own. */
const LINE_BREAK = /^\s+(?:(?:```|~~~)\w*\s+)?(?:[-*>] |\d+\. )?("?value"?: |[\w ]{1,20}: )?/;

/** On the label's own line. */
export function assignedTo(text: string, label: Label): Secret | undefined {
  const separator = SEPARATOR.exec(lineFrom(text, label.end, 200));
  if (!separator) return undefined;
  const start = label.end + separator[0].length;
  const before = lineBefore(text, start, 400);
  const value = valueAt(text, start, before);
  if (!value) return undefined;
  const phrase = separator[0].trim() === '' ? undefined : phraseAt(text, value.start, label);
  if (phrase) return phrase;
  const isSecret = label.accepts(value.text, positionOf(text, label, separator, value));
  return isSecret ? inferredAt(value.start, value.text, label.kind) : undefined;
}

/** Under a label that ends its line, each line that holds one value: in a code block, a list or a manifest. */
export function listedBelow(text: string, label: Label): Secret[] {
  const rest = lineFrom(text, label.end, MAX_LABEL_UNITS);
  const endsAsLabel = /^[\w"'*`]*,?\s*$|[:：=)][*\s|>\\-]*$/.test(rest);
  if (
    rest.length === MAX_LABEL_UNITS ||
    !(endsAsLabel || lineBefore(text, label.start, MAX_LABEL_UNITS).startsWith('#'))
  )
    return [];
  const secrets: Secret[] = [];
  let offset = label.end + rest.length;
  for (let count = 0; count < MAX_LINES_BELOW; count++) {
    const [gap, name] = LINE_BREAK.exec(text.slice(offset, offset + 200)) ?? [];
    const value = gap === undefined ? undefined : valueAt(text, offset + gap.length);
    if (!value) break;
    const phrase = phraseAt(text, value.start, label);
    if (phrase) return [phrase];
    if (!endsLine(text, value)) break;
    const isOwn = name === undefined ? count === 0 && isUnlikeRemark(value) : name.includes('value');
    if (label.accepts(value.text, isOwn ? 'bare' : 'near') && !namesOtherThing(name ?? ''))
      secrets.push(inferredAt(value.start, value.text, label.kind));
    offset = value.start + lineFrom(text, value.start, MAX_VALUE_UNITS).length;
  }
  return secrets;
}

function phraseAt(text: string, start: number, label: Label): Secret | undefined {
  const phrase = label.phrase?.exec(lineFrom(text, start, MAX_VALUE_UNITS))?.[0];
  return phrase === undefined || isSentence(phrase) ? undefined : inferredAt(start, phrase, label.kind);
}

function positionOf(text: string, label: Label, separator: RegExpExecArray, value: Value): Position {
  const { sign, syntax } = separator.groups ?? {};
  const before = lineBefore(text, label.end, 60);
  const [, listMark = '', name = ''] = /$(?<=([;?&]?)([\w.-]*))/.exec(before) ?? [];
  const isVariable = /^[A-Z\d_]+$/.test(name);
  const startsLine = before === name;
  const isFlag = /^--?[a-z]/i.test(name);
  const isAssigned =
    sign === '=' &&
    (isFlag || value.isQuoted || (separator[0] === '=' && (isVariable || listMark !== '' || startsLine)));
  const isInYaml =
    sign === ':' && isVariable && name.includes('_') && !/[`*]/.test(separator[0]) && endsLine(text, value);
  if (isAssigned || isInYaml || syntax?.endsWith('>') || (isFlag && value.isQuoted)) return 'given';
  if (sign !== undefined) return value.isQuoted ? 'quoted' : 'bare';
  return isFlag || /^bearer$/i.test(name) ? 'bare' : positionInProse(text, separator, value);
}

/** A dash, a verb or a space is followed by a remark more often than by the value. */
function positionInProse(text: string, separator: RegExpExecArray, value: Value): Position {
  const { dash, verb, syntax } = separator.groups ?? {};
  const isChain = /^\p{L}+\d?(?:[-_.]\p{L}+\d?){2,}$/u.test(value.text);
  const isPhrase = /^[a-z]{3,}(?: [a-z]{3,}){3,}$/.test(value.text) && !isSentence(value.text);
  if (value.isQuoted && (verb !== undefined || isChain || isPhrase)) return 'quoted';
  const isLast = endsLine(text, value);
  const isLongWord = /^[a-z]{14,}$/.test(value.text);
  if (isLast && (verb !== undefined || isLongWord || (isChain && dash !== undefined && dash !== '|'))) return 'bare';
  const isSetOff = (dash ?? verb ?? syntax) !== undefined || value.isQuoted || isLast;
  return isSetOff && isUnlikeRemark(value) ? 'bare' : 'near';
}

/** A remark has words, names and paths. */
function isUnlikeRemark({ text }: Value): boolean {
  return (
    isUuid(text) ||
    looksChosen(text) ||
    (!text.includes('/') && randomLength(text) >= 10) ||
    (/[\d!#%&@^]/.test(text) && !/[-_/.]|=./.test(text))
  );
}
