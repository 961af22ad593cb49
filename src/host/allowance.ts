import { dirname } from 'node:path';
import { MAX_TEXT_MIB } from '../core/model/world';

const MIB = 1024 * 1024;

/** Bounds the text that one piece of work reads. Each file has a limit, but a folder can hold thousands at that limit. */
export class Allowance {
  private readonly byFolder = new Map<string, number>();
  private total = 0;

  /** How many bytes are left for a file. */
  roomFor(path: string): number {
    const inFolder = this.byFolder.get(dirname(path)) ?? 0;
    return Math.min(MAX_TEXT_MIB.folder * MIB - inFolder, MAX_TEXT_MIB.all * MIB - this.total);
  }

  /** Whether there is room for a file, which then takes it. */
  admits(path: string, bytes: number): boolean {
    if (bytes > this.roomFor(path)) return false;
    const folder = dirname(path);
    this.byFolder.set(folder, (this.byFolder.get(folder) ?? 0) + bytes);
    this.total += bytes;
    return true;
  }
}
