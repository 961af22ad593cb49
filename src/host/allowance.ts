import { dirname } from 'node:path';
import { MAX_TEXT_MIB } from '../core/model/world';

const MIB = 1024 * 1024;

/** Bounds the text that one piece of work reads. Each file has a limit, but a folder can hold thousands at that limit. */
export class Allowance {
  private readonly byFolder = new Map<string, number>();
  private total = 0;

  /** Whether there is room for a file, which then takes it. */
  admits(path: string, bytes: number): boolean {
    const folder = dirname(path);
    const inFolder = (this.byFolder.get(folder) ?? 0) + bytes;
    if (inFolder > MAX_TEXT_MIB.folder * MIB || this.total + bytes > MAX_TEXT_MIB.all * MIB) return false;
    this.byFolder.set(folder, inFolder);
    this.total += bytes;
    return true;
  }
}
