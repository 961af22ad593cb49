import type { Span } from '../spans';

export interface Secret extends Span {
  /** What it looks like, with its article. */
  readonly kind: string;
  /** Its surroundings or its randomness give it away, and no format that only credentials have. */
  readonly inferred?: boolean;
}

export const PASSWORD = 'a password';
export const KEY = 'a key or token';

export function inferredAt(start: number, value: string, kind: string): Secret {
  return { start, end: start + value.length, kind, inferred: true };
}

/** Up to `units` of the text before an offset, on its own line. */
export function lineBefore(text: string, offset: number, units: number): string {
  const before = text.slice(Math.max(0, offset - units), offset);
  return before.slice(before.lastIndexOf('\n') + 1);
}

/** Up to `units` of the text from an offset, on its own line. */
export function lineFrom(text: string, offset: number, units: number): string {
  const rest = text.slice(offset, offset + units);
  const end = rest.search(/[\r\n]/);
  return end < 0 ? rest : rest.slice(0, end);
}
