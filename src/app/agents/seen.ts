import { NOTHING_WRITTEN, Refusal } from '../../core/refusal';
import { hashOf } from '../../host/hash';

/** What one client has seen of each note. It may replace a whole text only if it has seen all of that. */
export class Seen {
  /** `next` is the cursor up to which it has read without a gap, or null at the end. */
  private readonly files = new Map<string, { readonly hash: string; readonly next: number | null }>();

  read(path: string, text: string, cursor: number, next: number | null): void {
    const [hash, known] = [hashOf(text), this.files.get(path)];
    const reached = known && known.hash === hash ? known.next : 0;
    if (reached !== null) this.files.set(path, { hash, next: cursor <= reached ? next : reached });
  }

  /** `before` is undefined for a new note. */
  wrote(path: string, before: string | undefined, after: string): void {
    if (before === undefined || this.hasAll(path, before)) this.files.set(path, { hash: hashOf(after), next: null });
  }

  requireAll(path: string, text: string): void {
    if (this.hasAll(path, text)) return;
    const hash = this.files.get(path)?.hash;
    const why =
      hash && hash !== hashOf(text) ? 'The note has changed since you read it' : 'You have not read all of this note';
    throw new Refusal('stale', `${why}. Read each page of it, or use old_text or append.${NOTHING_WRITTEN}`);
  }

  private hasAll(path: string, text: string): boolean {
    const known = this.files.get(path);
    return known?.next === null && known.hash === hashOf(text);
  }
}
