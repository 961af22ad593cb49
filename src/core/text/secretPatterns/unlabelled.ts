// Finds generated values that have no label. Each is taken for a secret unless its surroundings call it something else.
import { isGeneratedWord } from './passwordShapes';
import { isHex, isWordy, randomLength } from './randomness';
import { longRuns } from './runs';
import { inferredAt, lineBefore, lineFrom, type Secret } from './secret';
import { isPath } from './values';
import { withoutPunctuation } from './valueText';

const KIND = 'a random key';
const MIN_RANDOM = 19;
const MIN_HEX = 32;
/** Names are joined from shorter pieces than keys are. */
const MIN_PIECE = 10;
/** Up to this length, a generated value is an id more often than a key. */
const MAX_ID_UNITS = 28;
const MAX_LISTED_ID_UNITS = 44;
const NEAR_UNITS = 60;
const LINE_UNITS = 300;

/** Every key has somewhere in it what few words have. */
const UNLIKE_WORDS = /\d[A-Za-z]+\d|[a-z][A-Z]{2}|[A-Z][a-z]?[A-Z][a-z]{1,2}[A-Z\d]|[A-Za-z]{24}|^[A-Z\d]{4,6}-/;
const LICENCE_KEY = /^[A-Z\d]{4,6}(?:-[A-Z\d]{4,6}){3,}$/;
const LONG_HEX = /[\da-f]{32,}/;
/** A tag or a branch that is named after its commit. */
const NAMED_COMMIT = /^[a-z][a-z\d.-]*[a-z\d]{4}[.-][\da-f]{40}$|^[\da-f]{40}[.~-]/;
const PREFIXED_UUID = /^(?:pat|sk|ak|key|api|token|secret)[_-](?:\w{1,8}-)?[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const MADE_UP = /x{6}|X{6}|A{12}|EXAMPLE|\.\.\.|abcdefg|ABCDEFG|0123456|1234567/;

/** What services put before the id of an object, or before a key that is meant to be public. */
const OPEN_PREFIX =
  /^(?:(?:pk|price|prod|plan|cus|sub|acct|evt|ch|pi|pm|in|si|txn|txr|we|bpc|cs|seti|promo|prj|team|dpl|org|user|usr|ins|proj|app|msg|req|toolu|srvtoolu|call|resp|asst|thread|run|file|vs|session|cse|trig|env|job|task|phc|GHSA|chatcmpl|sb_publishable|sha\d+|md5|h1)[_-]|UC[\w-]{22}$|PL[\w-]{32}$|0x[\da-fA-F]{40}$|1[\w-]{43}$|\d+-\w+\.apps\.google|Qm\w{44}$|baf[ky]|age1|bc1|AAAA[BCE]|[0-7][\dA-HJKMNP-TV-Z]{25}$|c[a-z\d]{24}$)/;
const NAMES_IT_OTHERWISE =
  /(?:\b|_|(?<=[a-z])(?=[A-Z]))(?:[Ii][Dd]|[A-Za-z]?[Uu][Ii][Dd]|U?UID|GUID|[Ss][Hh][Aa]-?\d*|[Mm][Dd]5|(?:[Hh]ash|HASH)(?:es)?|[Dd]igest|[Cc]hecksum|[Ii]ntegrity|[Ff]ingerprint|[Tt]humbprint|[Cc]ommit|[Rr]ev(?:ision)?|[Ee][Tt]ag|[Nn]once|[Aa]ddress|ADDRESS|[Pp]ub(?:lic|lishable|key)?|PUB(?:LIC|LISHABLE)?|[Tt]x|[Tt]race(?:parent)?|[Vv]erification|[Ff]older|[Dd]oc|[Ss]heet|[Cc]hannel|[Pp]laylist|[Vv]ideo|[Zz]one|[Ff]ileKey|[Cc]ursor|[Cc]ontract|h1|[Aa]lphabet|[Cc]harset)s?(?![a-z])/;
/** A digest is hexadecimal too. It differs from a key by its length, or by what its line is about. */
const TELLS_OF_DIGEST =
  /hash|md5|sha-?\d|digest|checksum|commit|guid|\bids?\b|_id|identical|fingerprint|git\b|notion|\bdb\b|\brun\b|\btx|transaction|block|topic|root|slot|role|selector/i;
const IN_ADDRESS = /(?:\/\/|\bdata:|\]\()[^\s`'"<>]*$/;
const IN_PUBLIC_BLOCK = /-----BEGIN [A-Z ]*(?:CERTIFICATE|PUBLIC KEY|SIGNATURE)[A-Z ]*-----[\sA-Za-z\d+/=]*$/;
const PUBLIC_BLOCK_UNITS = 4000;

export function byRandomness(text: string): Secret[] {
  const secrets: Secret[] = [];
  const hasPublicBlock = text.includes('-----BEGIN ');
  const ids = new Set<string>();
  let lastId = { start: -Infinity, length: 0 };
  for (const { start, end } of longRuns(text)) {
    const run = text.slice(start, end);
    if (!UNLIKE_WORDS.test(run)) continue;
    const value = withoutPunctuation(run);
    if (!isGenerated(value)) continue;
    if (hasPublicBlock && IN_PUBLIC_BLOCK.test(text.slice(Math.max(0, start - PUBLIC_BLOCK_UNITS), start))) continue;
    // In a list of ids, only the first is said to be one.
    const followsId =
      lastId.length === value.length && value.length <= MAX_LISTED_ID_UNITS && start - lastId.start <= LINE_UNITS;
    if (followsId || isExplained(text, start, value)) {
      lastId = { start, length: value.length };
      ids.add(value);
    } else secrets.push(inferredAt(start, value, KIND));
  }
  if (secrets.length === 0) return [];
  for (const address of text.match(/\/\/[\w./-]+/g) ?? []) for (const name of address.split('/')) ids.add(name);
  return secrets.filter(({ start, end }) => !ids.has(text.slice(start, end)));
}

function isGenerated(value: string): boolean {
  // An object's id is seldom hexadecimal, and so long.
  const isOpen = OPEN_PREFIX.test(value) && !/^(?:pk|cs|ch|in|we)_[\da-f]{32,}$/.test(value);
  if (isOpen || MADE_UP.test(value) || isPath(value)) return false;
  if (LICENCE_KEY.test(value)) return /\d/.test(value) && randomLength(value) >= MIN_PIECE;
  // Git's hashes have 40 or 64 digits. A key of that length has a vendor's short prefix.
  if (isHex(value)) return value.length >= MIN_HEX && value.length !== 40 && value.length !== 64;
  if (PREFIXED_UUID.test(value)) return true;
  const hex = LONG_HEX.exec(value)?.[0];
  if (hex !== undefined && isHex(hex)) return !value.includes('/') && !(hex.length === 40 && NAMED_COMMIT.test(value));
  if (isGeneratedWord(value)) return true;
  const pieces = value.split(/[^A-Za-z\d]+/).filter((piece) => !isHex(piece));
  const hasLongPiece = pieces.some((piece) => piece.length >= MIN_PIECE && !isWordy(piece));
  const isBase64 = /^(?:[a-z]+_)?[A-Za-z\d+/]{32,}=*$/.test(value);
  return (hasLongPiece || isBase64) && randomLength(pieces.join(' ')) >= MIN_RANDOM;
}

function isExplained(text: string, start: number, value: string): boolean {
  const before = lineBefore(text, start, LINE_UNITS);
  const after = lineFrom(text, start + value.length, LINE_UNITS);
  const isInAddress = value.startsWith('//') || IN_ADDRESS.test(before);
  const isCutOrCalled = /(?:[\\@#]|\.\.\.|…)$/.test(before) || /^(?:…|\(|\\\w{2})/.test(after);
  if (isInAddress || isCutOrCalled) return true;
  if (isHex(value) && TELLS_OF_DIGEST.test(text.slice(Math.max(0, start - NEAR_UNITS), start) + before + after))
    return true;
  const near = before.slice(-NEAR_UNITS).replace(/.*[;}]/, '');
  const isShort = value.length <= MAX_ID_UNITS && !value.includes('_');
  const words = isShort
    ? near
    : near
        .replace(/.*[,)]/, '')
        .split(/[^\w-]+/)
        .slice(-4)
        .join(' ');
  const ownPrefix = value.replace(/[A-Za-z\d+/=]{16}.*/, '');
  return NAMES_IT_OTHERWISE.test(`${words} ${ownPrefix}`);
}
