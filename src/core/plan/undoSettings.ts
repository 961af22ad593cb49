import { NOTHING_WRITTEN, Refusal } from '../refusal';
import { merge } from './merge';
import type { FileChange } from './plan';
import { MaskedSettings, type Syntax, syntaxOf } from './settingsValues';
import { undoJson } from './undoJson';

/**
 * A change to a file of settings, as if it had just been made to the file as that is now. Reversing it then needs no
 * merge, and none of the values that the history has masked. Any other change is returned as it is.
 */
export function rebasedOn<Change extends FileChange>(
  change: Change,
  title: string,
  read: (change: Change) => string | null,
): Change {
  const { path, before, after, binary, redacted, moved } = change;
  const syntax =
    after === null || binary || moved ? undefined : (syntaxOf(path, after) ?? syntaxOf(path, before ?? ''));
  if (!syntax || after === null) return change;
  const current = read(change);
  if (!redacted && (current === null || current === after || syntax !== 'json')) return change;
  const restored = current === null ? undefined : takenBack(syntax, { before, after, redacted }, current);
  if (restored !== undefined) return { ...change, before: restored, after: current, redacted: undefined };
  if (!redacted && before !== null) return change;
  const way = /connect /i.test(title) ? 'Connect or disconnect the app instead.' : 'Edit the file instead.';
  throw new Refusal('conflict', `What "${title}" wrote in ${path} has been changed since. ${way}${NOTHING_WRITTEN}`);
}

function takenBack(
  syntax: Syntax,
  { before, after, redacted }: Pick<FileChange, 'before' | 'redacted'> & { after: string },
  current: string,
): string | null | undefined {
  if (!redacted || before === null) return undoJson(before, after, current, current);
  const masked = MaskedSettings.like(current, syntax, before, after);
  if (masked.text === after) return masked.restore(before);
  if (masked.text === before) return current;
  // A change that mended a file's syntax has no values to take back.
  if (syntax === 'json' && !isSyntaxMend(before, after)) return undoJson(before, after, current, masked.text);
  const merged = merge(after, masked.text, before);
  return typeof merged === 'string' ? masked.restore(merged) : undefined;
}

function isSyntaxMend(before: string, after: string): boolean {
  return before.replaceAll(',', '') === after.replaceAll(',', '');
}
