// Judges a value by how sure its surroundings make us that it is one.
import { isScrambled, looksChosen } from './passwordShapes';
import { isHex, isUuid, isWordy, randomLength } from './randomness';
import { isAdjective, isRemark } from './remarks';
import { isStandIn } from './standIns';

/**
 * `given`: a command, an address or an assignment takes it as the value. `quoted` and `bare`: it follows a label, where
 * a remark could stand too. `near`: it is only in the label's sentence.
 */
export type Position = 'given' | 'quoted' | 'bare' | 'near';

const MIN_PASSWORD_UNITS: Readonly<Record<Position, number>> = { given: 4, quoted: 6, bare: 6, near: 8 };
const NUMBER_OR_VERSION = /^[v~^<>=#]*\d[\d.,:/_+-]*(?:T[\d:.]+Z?|[a-z%]{0,7})$/i;
const DIGIT_OR_SYMBOL = /[\d!#$%&*@^?+=~]/;

export function couldBePassword(value: string, position: Position): boolean {
  if (value.length < MIN_PASSWORD_UNITS[position] || isStandIn(value)) return false;
  if (isScrambled(value)) return true;
  const words = value.split(/[-_. ]|(?<=[a-z])(?=[A-Z])/);
  if (words.every(isWord)) {
    const isRandomLetters = !/[-_. ]/.test(value) && randomLength(value) >= 8;
    return isRandomLetters || isChosenPhrase(value, words, position);
  }
  if (value.includes(' '))
    return position !== 'near' && !value.split(' ').some((word) => isRemark(word) || isAdjective(word));
  if (position === 'given') return true;
  if (NUMBER_OR_VERSION.test(value)) return position !== 'near' && /^\d+$/.test(value);
  if (position === 'near') return looksChosen(value);
  const isRemarkWithFigure = /^[a-z\d]+(?:-[a-z\d]+)+$/.test(value) && isRemark(words[0] ?? '');
  return !isRemarkWithFigure && (DIGIT_OR_SYMBOL.test(value) || randomLength(value) >= 6);
}

export function couldBeKey(value: string, position: Position): boolean {
  if (value.length < 8 || isStandIn(value) || /\s/.test(value)) return false;
  if (position === 'near') return isHex(value) ? value.length >= 24 : isUuid(value) || randomLength(value) >= 14;
  if (isUuid(value) || (isHex(value) && value.length >= 12) || /^\d{16,}$/.test(value)) return true;
  if (NUMBER_OR_VERSION.test(value)) return false;
  if (position === 'given' && /^[A-Za-z\d]{10,}$/.test(value) && !isWordy(value)) return true;
  const isName = /^[a-z\d]+[._-]/.test(value);
  return randomLength(value) >= 10 || isScrambled(value) || (!isName && looksChosen(value));
}

/** Randomness cannot be told of a short word, nor of one in another script. */
function isWord(word: string): boolean {
  return /^\p{L}+$/u.test(word) && (word.length < 8 || !/^\w+$/.test(word) || isWordy(word));
}

/** After a label, words are mostly a remark. They are the password if they are quoted, long or many. */
function isChosenPhrase(value: string, words: readonly string[], position: Position): boolean {
  if (!/^[ -~]+$/.test(value)) return false;
  const remarks = words.filter(isRemark).length;
  if (position === 'near') return remarks === 0 && /^(?:[A-Z][a-z]{2,}-){3,}[A-Z][a-z]+$/.test(value);
  if (words.length === 1) return remarks === 0 && !isAdjective(value) && (position !== 'bare' || value.length >= 10);

  const isQuotedChain = position === 'quoted' && words.length >= 3 && value.includes('_');
  const isIdentifier = /_|^[a-z]+[A-Z]/.test(value) && !isQuotedChain;
  if (position === 'given' && !value.includes(' ')) return remarks < (isIdentifier ? words.length / 2 : words.length);
  if (isIdentifier || remarks > Math.max(0, words.length - 3)) return false;
  const isDescription = isAdjective(words.at(-1) ?? '') || value.includes(' ');
  return words.length >= 3 || (position === 'quoted' && !isDescription);
}
