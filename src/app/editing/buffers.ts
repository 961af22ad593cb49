import { type Content, type Files, MAX_FILE_BYTES, type World } from '../../core/model/world';
import { BOM, withLf } from '../../core/text/spans';

/** The files that are open in the editor. */
export class Buffers {
  /** Undefined once a buffer has matched its file: an editor is slow to reload one, and the disk is then the truth. */
  private readonly texts = new Map<string, string | undefined>();

  get paths(): Iterable<string> {
    return this.texts.keys();
  }

  set(path: string, text: string): void {
    this.texts.set(path, text);
  }

  close(path: string): void {
    this.texts.delete(path);
  }

  /** The disk as it would be if every buffer were saved, or undefined if that changes nothing. */
  over({ files, paths }: World): Files | undefined {
    const keyOf = (path: string): string => paths.key(files.realPath(path));
    const unsaved = new Map<string, Content>();
    for (const [path, text] of this.texts) {
      const saved = files.read(path, MAX_FILE_BYTES);
      if (text === undefined || typeof saved === 'string') continue;
      const content = ifSaved(saved, text);
      if (content) unsaved.set(keyOf(path), content);
      else this.texts.set(path, undefined);
    }
    if (unsaved.size === 0) return undefined;
    return {
      stat: (path) => files.stat(path),
      realPath: (path) => files.realPath(path),
      list: (path) => files.list(path),
      read: (path, maxBytes) => unsaved.get(keyOf(path)) ?? files.read(path, maxBytes),
    };
  }
}

/** An editor hides the BOM and evens out mixed line ends, so a buffer can differ from a file without any edit. */
function ifSaved(saved: Content, buffer: string): Content | undefined {
  const text = saved.text.startsWith(BOM) ? BOM + buffer : buffer;
  if (text === saved.text || saved.utf16 !== undefined) return undefined;
  const mixed = /\r(?!\n)/.test(saved.text) || (saved.text.includes('\r\n') && /(?<!\r)\n/.test(saved.text));
  return mixed && withLf(text) === withLf(saved.text) ? undefined : { ...saved, text };
}
