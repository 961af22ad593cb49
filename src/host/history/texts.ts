import * as fs from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { attempt, namesIn } from '../files';
import { hashOf } from '../hash';

/** Each text once, under its SHA-256. */
export class Texts {
  constructor(readonly dir: string) {}

  hashes(): string[] {
    return namesIn(this.dir);
  }

  /** Undefined if it is missing or damaged. */
  get(hash: string): string | undefined {
    const bytes = this.raw(hash);
    return bytes && hashOf(bytes) === hash ? bytes.toString() : undefined;
  }

  raw(hash: string): Buffer | undefined {
    const bytes = attempt(() => fs.readFileSync(join(this.dir, hash)));
    return typeof bytes === 'string' ? undefined : bytes;
  }

  size(hash: string): number {
    return fs.statSync(join(this.dir, hash), { throwIfNoEntry: false })?.size ?? 0;
  }

  async put(text: string): Promise<string> {
    const hash = hashOf(text);
    if (!this.has(hash)) await writeFileAtomic(join(this.dir, hash), text, { mode: 0o600 });
    return hash;
  }

  /** For a text that its own file still holds. There may be thousands, so it does not wait for the disk. */
  copy(text: string): string {
    const hash = hashOf(text);
    if (!this.has(hash)) fs.writeFileSync(join(this.dir, hash), text, { mode: 0o600 });
    return hash;
  }

  remove(hash: string): void {
    fs.rmSync(join(this.dir, hash), { force: true, recursive: true });
  }

  private has(hash: string): boolean {
    return fs.existsSync(join(this.dir, hash)) && this.get(hash) !== undefined;
  }
}
