import { NOTHING_WRITTEN, Refusal } from '../refusal';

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
