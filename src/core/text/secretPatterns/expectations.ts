// What each kind of label makes us expect of its value.
import { isStrong, isWordsAndNumber } from './passwordShapes';
import { isHex, isUuid, randomLength } from './randomness';
import { KEY, PASSWORD } from './secret';
import { isStandIn } from './standIns';
import { couldBeKey, couldBePassword, type Position } from './values';

export interface Expectation {
  readonly kind: string;
  /** Matches a value of several words that has no quotes. */
  readonly phrase?: RegExp;
  /** A user's name may stand between the label and the password. */
  readonly isLogin?: boolean;
  /** What follows it directly is no secret. */
  readonly namesUser?: boolean;
  accepts(value: string, position: Position): boolean;
}

export const RECOVERY_PHRASE: Expectation = {
  kind: 'a recovery phrase',
  phrase: /^[a-z]{3,8}(?:,? [a-z]{3,8}){11,23}/,
  accepts: () => false,
};
export const CODE: Expectation = {
  kind: 'a code',
  accepts: (value, position) =>
    (position !== 'near' || /^\w{4,6}(?:-\w{4,6})+$/.test(value)) &&
    /^(?=.*\d)[A-Za-z\d]{4,}(?:-[A-Za-z\d]{4,})*$/.test(value),
};
export const PIN: Expectation = {
  kind: 'a code',
  accepts: (value, position) => position !== 'near' && /^\d{4,8}$/.test(value),
};
export const LOGIN: Expectation = {
  kind: PASSWORD,
  isLogin: true,
  namesUser: true,
  accepts: (value) => isStrong(value) && !isStandIn(value),
};
export const ANY_PASSWORD: Expectation = {
  kind: PASSWORD,
  isLogin: true,
  phrase: /^[a-z]{3,10}(?: [a-z]{3,10}){3,7}(?=["'`]?\s*$)/,
  accepts: couldBePassword,
};
/** `pass` is also what a test does. */
export const MIXED_PASSWORD: Expectation = {
  kind: PASSWORD,
  accepts: (value, position) =>
    position !== 'near' &&
    (couldBePassword(value, position === 'given' ? 'bare' : 'near') || /^[a-z]{4,}\d+$/.test(value)),
};
export const ANY_KEY: Expectation = { kind: KEY, accepts: couldBeKey };
/** People make these up themselves, so they may be words. */
export const CHOSEN_KEY: Expectation = {
  kind: KEY,
  accepts: (value, position) =>
    couldBeKey(value, position) ||
    (position === 'near' && isWordsAndNumber(value)) ||
    (position === 'given' && value.length >= 10 && couldBePassword(value, position)),
};
/** After a word such as `key` or `cookie`, only a value that nobody would type is a secret. */
export const LONG_KEY: Expectation = {
  kind: KEY,
  accepts(value, position) {
    if (value.length < 14 || /\s/.test(value) || isStandIn(value)) return false;
    if (isUuid(value)) return position === 'given';
    if (isHex(value)) return value.length >= 32 && position !== 'near';
    return randomLength(value) >= (position === 'near' ? 20 : 14);
  },
};
