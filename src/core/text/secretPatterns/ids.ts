// Tells a generated value that is an id, a digest or a public key, by its format or by the words before it.
import { anyOf, oneOf } from '../patterns';
import { isHex, spelledOut } from './randomness';
import { lineBefore, lineFrom } from './secret';

export const LINE_UNITS = 300;
const NEAR_UNITS = 60;
const NEAR_WORDS = 4;
/** Up to this length, a generated value is an id more often than a key. */
const MAX_SHORT_UNITS = 28;

/** What services put before the id of an object, or before a key that is meant to be public. */
const PREFIXES =
  oneOf(String.raw`pk price prod plan cus sub acct evt ch pi pm in si txn txr we bpc cs seti promo prj team dpl
  org user usr ins proj app msg req toolu srvtoolu call resp asst thread run file vs session cse trig env job task phc GHSA
  chatcmpl sb_publishable sha\d+ md5 h1`);
const ID_FORMAT = anyOf([
  `^${PREFIXES}[_-]`,
  // These are Google's: a channel, a playlist, a document and an OAuth client.
  /^(?:UC[\w-]{22}|PL[\w-]{32}|1[\w-]{43})$|^\d+-\w+\.apps\.google/,
  // These are the addresses of wallets and of content.
  /^(?:0x[\da-fA-F]{40}|Qm\w{44})$|^(?:baf[ky]|bc1)/,
  // These are the public keys of age and SSH.
  /^(?:age1|AAAA[BCE])/,
  // These are a ULID and a cuid.
  /^(?:[0-7][\dA-HJKMNP-TV-Z]{25}|c[a-z\d]{24})$/,
]);
/** Some vendors' keys share a prefix with others' ids, which are never hexadecimal. */
const KEY_WITH_SUCH_PREFIX = /^(?:pk|cs|ch|in|we)_[\da-f]{32,}$/;

const ID_WORD = new RegExp(
  `(?:^|[^a-z])${oneOf(String.raw`id [a-z]?uid sha-?\d* md5 hash(?:es)? digest checksum integrity fingerprint thumbprint commit
    rev(?:ision)? etag nonce address pub(?:lic|lishable|key)? tx trace(?:parent)? verification folder doc sheet channel
    playlist video zone file.key cursor contract h1 alphabet charset`)}s?(?![a-z])`,
  'i',
);
/** A digest is hexadecimal, as many keys are. Only the subject of its line tells them apart. */
const SUBJECT_OF_DIGEST = new RegExp(
  oneOf(String.raw`hash md5 sha-?\d digest checksum commit guid \bids?\b _id identical fingerprint notion \bdb\b \brun\b
    \btx transaction block topic root slot role selector`),
  'i',
);
const OTHER_THING = new RegExp(
  String.raw`(?:\b|_)${oneOf(String.raw`commit sha\d* hash(?!::|\() digest checksum fingerprint id uuid guid rev branch migration
    class template session tenant request`)}s?\b`,
  'i',
);

const IN_ADDRESS = /(?:\/\/|\bdata:|\]\()[^\s`'"<>]*$/;
const IN_PUBLIC_BLOCK = /-----BEGIN [A-Z ]*(?:CERTIFICATE|PUBLIC KEY|SIGNATURE)[A-Z ]*-----[\sA-Za-z\d+/=]*$/;
const PUBLIC_BLOCK_UNITS = 4000;

export function hasFormatOfId(value: string): boolean {
  return ID_FORMAT.test(value) && !KEY_WITH_SUCH_PREFIX.test(value);
}

export function isInPublicBlock(text: string, start: number): boolean {
  return IN_PUBLIC_BLOCK.test(text.slice(Math.max(0, start - PUBLIC_BLOCK_UNITS), start));
}

/** Whether the line of a value without a label shows that it is no key. */
export function isCalledId(text: string, start: number, value: string): boolean {
  const before = lineBefore(text, start, LINE_UNITS);
  const after = lineFrom(text, start + value.length, LINE_UNITS);
  const isInAddress = value.startsWith('//') || IN_ADDRESS.test(before);
  const isCutOrCalled = /(?:[\\@#]|\.\.\.|…)$/.test(before) || /^(?:…|\(|\\\w{2})/.test(after);
  if (isInAddress || isCutOrCalled) return true;
  const justBefore = text.slice(Math.max(0, start - NEAR_UNITS), start);
  if (isHex(value) && SUBJECT_OF_DIGEST.test(`${justBefore}\n${before}${after}`)) return true;

  const clause = before.slice(-NEAR_UNITS).replace(/.*[;}]/, '');
  const lastWords = clause
    .replace(/.*[,)]/, '')
    .split(/[^\w-]+/)
    .slice(-NEAR_WORDS);
  const isShort = value.length <= MAX_SHORT_UNITS && !value.includes('_');
  const ownPrefix = value.replace(/[A-Za-z\d+/=]{16}.*/, '');
  return ID_WORD.test(
    spelledOut(`${isShort ? clause : lastWords.join(' ')} ${ownPrefix.length < value.length ? ownPrefix : ''}`),
  );
}

/** Whether the words between a label and a value say that the value is something else. */
export function namesOtherThing(words: string): boolean {
  return OTHER_THING.test(spelledOut(words));
}
