import { parseBoundedJson } from '../../core/text/boundedJson';
import { readInto } from '../files';

const CHUNK_BYTES = 1024 * 1024;
/** A longer row holds a pasted file or image, and is passed over. */
const MAX_ROW_BYTES = 16 * CHUNK_BYTES;
const NEWLINE = 10;

let chunk: Buffer | undefined;

/** Reads a transcript that is still being written, a chunk at a time, and goes on from where it stopped. */
export class Tail {
  private offset = 0;
  private inLongRow = false;

  constructor(private readonly path: string) {}

  /** The next whole lines, which are valid until any tail reads again. Undefined at the end. */
  next(): Buffer[] | undefined {
    chunk ??= Buffer.allocUnsafeSlow(CHUNK_BYTES);
    let bytes = this.read(chunk);
    if (bytes.length === CHUNK_BYTES && !this.inLongRow && !bytes.includes(NEWLINE))
      bytes = this.read(Buffer.allocUnsafeSlow(MAX_ROW_BYTES));
    const lines: Buffer[] = [];
    let start = 0;
    for (let end = bytes.indexOf(NEWLINE); end >= 0; end = bytes.indexOf(NEWLINE, start)) {
      if (!this.inLongRow && end > start) lines.push(bytes.subarray(start, end));
      [start, this.inLongRow] = [end + 1, false];
    }
    if (start === 0) {
      this.inLongRow ||= bytes.length === MAX_ROW_BYTES;
      // A last line without a line end is whole if it parses. Otherwise it is read again once it has grown.
      if (!this.inLongRow && parseBoundedJson(bytes.toString().trim()) === undefined) return undefined;
      if (!this.inLongRow) lines.push(bytes);
      start = bytes.length;
    }
    this.offset += start;
    return start === 0 ? undefined : lines;
  }

  private read(buffer: Buffer): Buffer {
    return readInto(buffer, this.path, this.offset) ?? Buffer.alloc(0);
  }
}
