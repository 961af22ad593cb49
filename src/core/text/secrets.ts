// The one detector of secrets. The files in `secretPatterns` each find one kind of evidence, and this joins them.
import { shorten } from './figures';
import { oneLine, withoutLoneCr } from './lines';
import { byForm } from './secretPatterns/forms';
import { byLabel } from './secretPatterns/labels';
import { byPasswordShape } from './secretPatterns/passwords';
import { longRuns } from './secretPatterns/runs';
import type { Secret } from './secretPatterns/secret';
import { byRandomness } from './secretPatterns/unlabelled';
import { byVendor, hasVendorCue } from './secretPatterns/vendors';
import { replaceSpans, type Span } from './spans';

export type { Secret };

/** The values of which the user has said that they are no secret. */
export type Allowed = ReadonlySet<string>;

export const MASK = '********';
/** secretlint's patterns take milliseconds on a text of this size, whatever it holds. */
const SAFE_UNITS = 5000;
/** A private key is a few thousand characters, and may start well before the line that is quoted. */
const QUOTE_MARGIN = 8000;
/** A shorter password turns up in other words by chance, and a longer key needs no label. */
const REPEATED_UNITS = { least: 8, most: 200 };
const MAX_REPEATED_VALUES = 100;

/** In order, and without overlaps. */
export function findSecrets(source: string): Secret[] {
  // A reader takes a lone CR for a line end too, and a table or a label above a value depends on its lines.
  const text = withoutLoneCr(source);
  const runs = longRuns(text);
  const found = joined([
    ...byVendor(text, runs),
    ...byForm(text),
    ...byLabel(text),
    ...byPasswordShape(text),
    ...byRandomness(text, runs),
  ]);
  return found.length > 0 ? joined([...found, ...repeats(text, found)]) : found;
}

findSecrets.isQuick = (text: string): boolean =>
  text.length <= SAFE_UNITS || (text.length <= 10 * SAFE_UNITS && !hasVendorCue(text, longRuns(text)));

export function withoutAllowed(text: string, secrets: readonly Secret[], allowed?: Allowed): Secret[] {
  return secrets.filter(({ start, end }) => !allowed?.has(text.slice(start, end)));
}

export function maskIn(text: string, allowed?: Allowed): string {
  return maskedPart(text, { start: 0, end: text.length }, allowed);
}

/** Secrets are sought around a part too, since half a secret is not recognised, nor a cell without its table's header. */
export function maskedPart(text: string, { start, end }: Span, allowed?: Allowed): string {
  const first = startOfTable(text, Math.max(0, start - QUOTE_MARGIN));
  const around = text.slice(first, end + QUOTE_MARGIN);
  const inside = withoutAllowed(around, findSecrets(around), allowed)
    .map((secret) => ({
      start: Math.max(0, secret.start + first - start),
      end: Math.min(secret.end + first, end) - start,
    }))
    .filter((span) => span.start < span.end);
  return replaceSpans(text.slice(start, end), inside, () => MASK);
}

/** Part of a file, in quotation marks. */
export function quote(text: string, { start, end }: Span, units: number): string {
  return `"${shorten(oneLine(maskedPart(text, { start, end: Math.min(end, start + QUOTE_MARGIN) })), units)}"`;
}

/** The offset itself, unless it lies in a table. */
function startOfTable(text: string, offset: number): number {
  let start = offset;
  while (start > 0) {
    let lineStart = Math.max(0, start - 2);
    while (lineStart > 0 && !'\r\n'.includes(text.charAt(lineStart - 1))) lineStart--;
    if (!/^[ \t>]*\|/.test(text.slice(lineStart, lineStart + 20))) break;
    start = lineStart;
  }
  return start;
}

/** A value that its label gives away in one place is as secret in the next, where it has none. */
function repeats(text: string, secrets: readonly Secret[]): Secret[] {
  const byValue = new Map(secrets.map((secret) => [text.slice(secret.start, secret.end), secret]));
  return [...byValue]
    .filter(
      ([value, { inferred }]) =>
        inferred && value.length >= REPEATED_UNITS.least && value.length <= REPEATED_UNITS.most,
    )
    .slice(0, MAX_REPEATED_VALUES)
    .flatMap(([value, secret]) => {
      const found: Secret[] = [];
      for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + value.length))
        if (!/\w/.test(text.charAt(at - 1) + text.charAt(at + value.length)))
          found.push({ ...secret, start: at, end: at + value.length });
      return found;
    });
}

/** Secrets that overlap become one, of the kind that is the most certain. */
function joined(found: readonly Secret[]): Secret[] {
  const secrets: Secret[] = [];
  for (const secret of found.toSorted((a, b) => a.start - b.start)) {
    const last = secrets.at(-1);
    if (!last || last.end <= secret.start) secrets.push(secret);
    else {
      const surest = last.inferred && !secret.inferred ? secret : last;
      secrets[secrets.length - 1] = { ...surest, start: last.start, end: Math.max(last.end, secret.end) };
    }
  }
  return secrets;
}
