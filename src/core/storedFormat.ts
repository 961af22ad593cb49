import { Refusal } from './refusal';
import { isRecord } from './text/frontMatter';

/** A clause that follows a file's name. */
export const FROM_LATER_RELEASE = 'is from a later release of Memory Lens. Update this one';

/** Whether one of our own JSON files has a format that this release does not know: one past `newest`. */
export function isFromLaterRelease(stored: unknown, newest = 1): boolean {
  return isRecord(stored) && typeof stored.format !== 'object' && Number(stored.format) > newest;
}

/** Two releases can share one folder, and the earlier must not take the other's file for damaged and replace it. */
export function requireKnownFormat(path: string, stored: unknown): void {
  if (isFromLaterRelease(stored)) throw new Refusal('bad-input', `${path} ${FROM_LATER_RELEASE}.`);
}
