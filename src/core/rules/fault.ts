import { NOTHING_WRITTEN, Refusal } from '../refusal';
import { Lines } from '../text/spans';

/** Something that keeps a file from being used. `cause` follows the file's name in a sentence, and gives the way out. */
export interface Fault {
  /** From 0. */
  readonly line?: number;
  readonly cause: string;
}

export function faultText(path: string, { line, cause }: Fault): string {
  return `${path}${line === undefined ? '' : `:${line + 1}`} ${cause}.`;
}

export function refusalFor(path: string, fault: Fault): Refusal {
  return new Refusal('bad-input', faultText(path, fault) + NOTHING_WRITTEN);
}

export const NOT_UTF8: Fault = { cause: 'is not valid UTF-8, and rewriting it would damage it. Save it as UTF-8' };

/** Such bytes are valid UTF-8, but the lines in them cannot be read. */
export function utf16In(text: string): Fault | undefined {
  const at = text.search(/\0[^\0]\0[^\0]\0/);
  if (at < 0) return undefined;
  const cause = "has text in UTF-16, as Windows PowerShell's >> appends it. Type that text again";
  return { line: new Lines(text).position(at).line, cause };
}
