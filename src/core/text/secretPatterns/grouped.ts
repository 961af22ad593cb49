// Finds keys that are written in parts: in groups for people to type, or as the bytes of an array.
import { namesOtherThing } from './ids';
import type { Label } from './labelWords';
import { isUuid, randomLength } from './randomness';
import { inferredAt, type Secret } from './secret';

const NEAR_UNITS = 100;
const MAX_KEY_UNITS = 500;
/** Four or more groups of one length, or sixteen bytes. */
const PARTS =
  /(?<![\w-])(?:[A-Za-z\d]{4}(?:[ -][A-Za-z\d]{4}){3,}|[A-Za-z\d]{5}(?:[ -][A-Za-z\d]{5}){3,}|\d{6}(?:[ -]\d{6}){3,})(?![\w-])|0x[\dA-Fa-f]{2}(?:,\s{0,20}0x[\dA-Fa-f]{2}){15,}/;
/** This is how each of those starts, which is quicker to look for. */
const CUE = /\b(?:\w{4}[ -]\w{4}[ -]\w{4}|\w{5}[ -]\w{5}[ -]\w{5}|\d{6}[ -])|0x/;

export function inParts(text: string, label: Label): Secret[] {
  const after = text.slice(label.end, label.end + MAX_KEY_UNITS);
  const match = CUE.test(after.slice(0, NEAR_UNITS + 20)) ? PARTS.exec(after) : null;
  if (!match || match.index > NEAR_UNITS || isUuid(match[0]) || namesOtherThing(after.slice(0, match.index))) return [];
  const [parts] = match;
  const isGenerated =
    !/[a-z]{2}/i.test(parts) || parts.startsWith('0x') || randomLength(parts.replace(/[ -]/g, '')) > 0;
  const isYears = /^(?:(?:19|20)\d\d\b.?)+$/.test(parts);
  return isGenerated && !isYears ? [inferredAt(label.end + match.index, parts, label.kind)] : [];
}
