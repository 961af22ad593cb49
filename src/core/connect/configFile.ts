import { conflictLine, HAS_CONFLICT } from '../plan/conflicts';
import type { Draft } from '../plan/draft';
import type { Refusal } from '../refusal';
import { refusalFor } from '../rules/fault';
import { unusable } from './entry';

export const MAX_DEPTH = 100;
export const TOO_DEEP = `is nested more than ${MAX_DEPTH} levels deep, which is past the limit`;

/** An app's configuration, or '' if it has none. One that is too large is refused before it is read. */
export function readConfig(draft: Draft, path: string, megabytes: number): string {
  if ((draft.world.files.stat(path)?.bytes ?? 0) > megabytes * 1e6)
    throw unusable(path, `is past the limit of ${megabytes} MB`);
  return draft.read(path) ?? '';
}

/** For a text that its parser gives up on at `line`, from 0. */
export function malformed(path: string, text: string, line: number | undefined, why: string): Refusal {
  const conflict = conflictLine(text);
  if (conflict !== undefined) return refusalFor(path, { line: conflict, cause: HAS_CONFLICT });
  return refusalFor(path, { line, cause: `${why}. Mend that first` });
}
