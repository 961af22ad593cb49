// How passwords look, as against names and code. A stronger shape needs less help from its surroundings.
import { anyOf, oneOf } from '../patterns';
import { isHex, isUuid, isWordy, randomLength, spelledOut } from './randomness';

const MAX_NAMED_SHARE = 0.5;
const LEET = new Map(Object.entries({ 0: 'o', 1: 'i', 3: 'e', 4: 'a', 5: 's', 7: 't' }));
/** Programmers put a number after these: standards, the steps of a plan, machines and months. */
const NUMBERED_THINGS =
  oneOf(`base utf u?int float sha md aes rsa iso rfc oauth http tls ipv win x es ec ed argon pbkdf varchar
  python java node postgres ubuntu react phase step sprint wave round batch stage level tier task issue pr bug ticket
  line port user test page item row col server host worker jan feb mar apr may jun jul aug sep oct nov dec`);
const TECHNICAL = anyOf(
  [String.raw`(?:^|[^a-z])(?:v\d(?![a-z])|${NUMBERED_THINGS}[_#@-]?\d)`, /\d(?:px|ms|kb|mb|gb|bit|min)$/],
  'i',
);
/** Programmers build names of these. */
const NAME_PARTS = new RegExp(
  oneOf(`Service Handler Controller Provider Manager Factory Request Response Config Client Error Exception Model Page Form
    View Test Spec Token Auth Login Migration Table Schema Agent Profile Object IPv Job Worker Adapter`),
);
/** A symbol here belongs to a version, a line, an issue, a percentage or an escape in an address. */
const EXPLAINED_SYMBOL = anyOf(
  [
    /^[a-z-]+@v?\d{1,2}$|^[a-z-]+#L?\d{1,3}$/,
    /^(?:issue|pr|bug|ticket|task|gh|story)s?#/,
    /\d%$|%(?:2[0CF]|3[AD])[a-z]{2}|%[\dA-F]{2}.*%[\dA-F]{2}/,
  ],
  'i',
);
const DIGIT_FOR_LETTER = /(?:^[A-Z]|[A-Za-z]{2})[013457][a-z]|[a-z]{3}[0134][A-Z][a-z]+\d/;
const ABBREVIATION = /\d\d[a-z]\b|i18n|l10n|a11y/i;
const CAPITALISED_WITH_NUMBER =
  /^[A-Za-z]{3,}(?:[._-]?[A-Za-z]{3,}){0,3}(?:[._-]?\d|[!#@$*]\d\d)\d{0,5}(?:[A-Z]?[a-z]{3,})?[!?#$*+]?$/;
const LOWER_CASE_WITH_NUMBER =
  /^[a-z]{3,}(?:[._-][a-z]{3,}){0,3}\d{2,6}(?:[a-z]{3,})?[!?#$*+]?$|^[a-z]{4,}[._](?:19|20)\d\d$/;

/** Hosts, boards and branches are named in this way. */
export function isSlug(value: string): boolean {
  return /^[a-z\d]+[.-][a-z\d.-]+$/.test(value);
}

/** It mixes letters of both cases with symbols as only a password does: with digits, or at random. */
export function isStrong(value: string): boolean {
  if (!/^(?=.*[a-z])(?=.*[A-Z])(?=.*[!#$%&*@^])[A-Za-z\d!#$%&*@^?+_-]{8,64}$/.test(value)) return false;
  const letters = value.replace(/[^A-Za-z]/g, '');
  return !EXPLAINED_SYMBOL.test(value) && (/\d/.test(value) || (letters.length >= 8 && !isWordy(letters)));
}

/** It is words with digits in the place of some letters. */
export function isLeet(value: string): boolean {
  if (!/^[A-Za-z\d]{8,32}$/.test(value) || !DIGIT_FOR_LETTER.test(value) || ABBREVIATION.test(value)) return false;
  const spelled = value.replace(/\d+$/, '').replace(/\d/g, (digit) => LEET.get(digit) ?? digit);
  return isWordy(spelled) && !isTechnical(value);
}

/** It is a word or a few, with a number that belongs to no standard or step. */
export function isWordsAndNumber(value: string): boolean {
  const shape = /(?:^|[._-])[A-Z][a-z]{2}/.test(value) ? CAPITALISED_WITH_NUMBER : LOWER_CASE_WITH_NUMBER;
  return value.length >= 8 && shape.test(value) && !isTechnical(value);
}

/** It has letters of both cases and several digits, as rules for passwords demand. */
export function isMixed(value: string): boolean {
  const hasAllKinds = /^(?=.*[a-z]{2})(?=.*[A-Z])(?=.*\d.*\d)[A-Za-z\d][\w.-]{7,17}$/.test(value);
  const isPartOfName = /\d{4}-\d\d|\d\.\d|\d_?[A-Z][a-z]{3}|\d_[A-Z]|^[A-Z]+-\d|(?:[._-].*){3}/.test(value);
  return hasAllKinds && !isPartOfName && !isTechnical(value);
}

/** It is generated, and may have any mark of code or of a path in it, but has no names between those marks. */
export function isScrambled(value: string): boolean {
  const hasMarks = /^(?=.*[a-z])(?=.*[A-Z\d])(?=.*[^\w.-])[!-~]{10,80}$/.test(value);
  if (!hasMarks || /\.\.\.|x{4}|\*{4}|:\/\/|\[A-Z/.test(value)) return false;
  const characters = value.replace(/[^A-Za-z\d]/g, '');
  return (
    characters.length >= 6 && namedShare(value) < MAX_NAMED_SHARE && !isHex(characters) && randomLength(characters) > 0
  );
}

/** It is letters of both cases and digits, in an order that no name has. */
export function isGeneratedWord(value: string): boolean {
  if (!/^(?=.*[a-z])(?=.*[A-Z])[A-Za-z\d]{12,}$/.test(value) || NAME_PARTS.test(value)) return false;
  const caseChanges = value.match(/[a-z][A-Z]|[A-Z]{2}[a-z]|[A-Za-z]\d|\d[A-Za-z]/g)?.length ?? 0;
  return caseChanges >= 3 && randomLength(value) > 0 && namedShare(value) < MAX_NAMED_SHARE;
}

/** It has any of the shapes that people give a password. */
export function looksChosen(value: string): boolean {
  if (!/^[!-~]+$/.test(value) || !/[A-Za-z]{2}|[a-z]\d[a-z]/i.test(value) || isHex(value) || isUuid(value))
    return false;
  const isSetting = /^[a-z_.-]+[=:/]|^\d+[=:/]/i.test(value) && randomLength(value.replace(/^[^=:/]*/, '')) < 8;
  if (isWordsAndNumber(value)) return true;
  if (isSetting || EXPLAINED_SYMBOL.test(value)) return false;
  if (isStrong(value) || isLeet(value) || isMixed(value)) return true;
  if (/\d/.test(value) && /[!#$%&*@^]/.test(value))
    return /[a-z].*[A-Z]|[A-Z].*[a-z]|^[a-z\d]+[!#$%&*@^]+[a-z\d]*$/.test(value) && !/^[a-z]+@[a-z]+\d\d?$/.test(value);
  return (value.match(/[A-Za-z\d]{8,}/g) ?? []).some((piece) => !isHex(piece) && randomLength(piece) >= 8);
}

function isTechnical(value: string): boolean {
  return isHex(value) || TECHNICAL.test(spelledOut(value)) || NAME_PARTS.test(value);
}

/** The share of its letters and digits that are in words or numbers. */
function namedShare(value: string): number {
  const named = (value.match(/[A-Z]?[a-z]{3,}|[A-Z]{4,}|\d{3,}/g) ?? []).filter(isWordy).join('');
  return named.length / value.replace(/[^A-Za-z\d]/g, '').length;
}
