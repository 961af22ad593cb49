// The English words of a remark about a secret, as in "password: auto-generated". Nobody chooses them as one.
import { anyOf, oneOf } from '../patterns';

const GRAMMAR =
  oneOf(`a an the in on by of to for from as at is are was has been not? and or but with via per any all our its
  that this each when into after before every never always must only`);
const ABOUT_SECRETS =
  oneOf(`see ask use set kept same none null nil true false yes empty blank unknown hidden auto random default
  string str text value env var vault file field hash name prompt reset login min(?:imum)? max(?:imum)? char(?:acter)?s?
  new tbd todo pass(?:word)? secret token key`);
const REMARK = anyOf([`^(?:${GRAMMAR}|${ABOUT_SECRETS})$`, /[a-z]{2}(?:ed|ing|tion|ly)$/, /warden$/], 'i');

const ENDINGS = oneOf('[ao]ry al [ai]ble less sion ive [ae]nt ic ous ful case text where ever lete rect ate wise');
const ADJECTIVE = anyOf([/^(?:un|non|re)[a-z]{5,}$/, `[a-z]{2}${ENDINGS}$`], 'i');

export function isRemark(word: string): boolean {
  return REMARK.test(word);
}

/** By itself after a label, such a word is a remark too. In a phrase it may have been chosen. */
export function isAdjective(word: string): boolean {
  return ADJECTIVE.test(word);
}

/** Of words that were drawn from a list, hardly one in six is a remark's. */
export function isSentence(phrase: string): boolean {
  const words = phrase.split(/,? /);
  return words.filter(isRemark).length > Math.floor(words.length / 6);
}
