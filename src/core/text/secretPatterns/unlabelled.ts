// Finds generated values that have no label. Each is taken for a secret unless its surroundings call it an id.
import { hasFormatOfId, isCalledId, isInPublicBlock, LINE_UNITS } from './ids';
import { isGeneratedWord } from './passwordShapes';
import { isHex, isWordy, randomLength } from './randomness';
import type { Run } from './runs';
import { inferredAt, type Secret } from './secret';
import { isPath } from './standIns';
import { withoutPunctuation } from './valueText';

const KIND = 'a random key';
const MIN_RANDOM = 19;
const MIN_HEX = 32;
/** Git's hashes have this many digits. A key of such a length needs a vendor's prefix, or a label. */
const HASH_LENGTHS = [40, 64];
/** Names are joined from shorter pieces than keys are. */
const MIN_PIECE = 10;
const MAX_LISTED_ID_UNITS = 44;

/** Every key has somewhere in it what few words have. */
const UNLIKE_WORDS = /\d[A-Za-z]+\d|[a-z][A-Z]{2}|[A-Z][a-z]?[A-Z][a-z]{1,2}[A-Z\d]|[A-Za-z]{24}|^[A-Z\d]{4,6}-/;
const MADE_UP = /x{6}|X{6}|A{12}|EXAMPLE|\.\.\.|abcdefg|ABCDEFG|0123456|1234567/;
const LICENCE_KEY = /^[A-Z\d]{4,6}(?:-[A-Z\d]{4,6}){3,}$/;
const PREFIXED_UUID = /^(?:pat|sk|ak|key|api|token|secret)[_-](?:\w{1,8}-)?[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const LONG_HEX = /[\da-f]{32,}/;
/** A tag or a branch that is named after its commit. */
const NAMED_COMMIT = /^[a-z][a-z\d.-]*[a-z\d]{4}[.-][\da-f]{40}$|^[\da-f]{40}[.~-]/;
const BASE64 = /^(?:[a-z]+_)?[A-Za-z\d+/]{32,}=*$/;

export function byRandomness(text: string, runs: readonly Run[]): Secret[] {
  const secrets: Secret[] = [];
  const hasPublicBlock = text.includes('-----BEGIN ');
  const ids = new Set<string>();
  let lastId = { start: -Infinity, length: 0 };
  for (const { start, text: run } of runs) {
    if (!UNLIKE_WORDS.test(run)) continue;
    const value = withoutPunctuation(run);
    if (!isGenerated(value) || (hasPublicBlock && isInPublicBlock(text, start))) continue;
    // In a list of ids, only the first is said to be one.
    const { length } = value;
    const followsId = lastId.length === length && length <= MAX_LISTED_ID_UNITS && start - lastId.start <= LINE_UNITS;
    if (followsId || isCalledId(text, start, value)) {
      lastId = { start, length };
      ids.add(value);
    } else secrets.push(inferredAt(start, value, KIND));
  }
  if (secrets.length === 0) return [];
  // What is an id in one place, or a part of a link, is no key in the next.
  for (const address of text.match(/\/\/[\w./-]+/g) ?? []) for (const name of address.split('/')) ids.add(name);
  return secrets.filter(({ start, end }) => !ids.has(text.slice(start, end)));
}

function isGenerated(value: string): boolean {
  if (hasFormatOfId(value) || MADE_UP.test(value) || isPath(value)) return false;
  if (LICENCE_KEY.test(value)) return /\d/.test(value) && randomLength(value) >= MIN_PIECE;
  if (isHex(value)) return value.length >= MIN_HEX && !HASH_LENGTHS.includes(value.length);
  if (PREFIXED_UUID.test(value)) return true;
  const hex = LONG_HEX.exec(value)?.[0];
  if (hex !== undefined && isHex(hex)) return !value.includes('/') && !NAMED_COMMIT.test(value);
  if (isGeneratedWord(value)) return true;
  const pieces = value.split(/[^A-Za-z\d]+/).filter((piece) => !isHex(piece));
  const hasLongPiece = pieces.some((piece) => piece.length >= MIN_PIECE && !isWordy(piece));
  return (hasLongPiece || BASE64.test(value)) && randomLength(pieces.join(' ')) >= MIN_RANDOM;
}
