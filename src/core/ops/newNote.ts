import type { Memory } from '../model/memory';
import type { Draft } from '../plan/draft';
import { Refusal } from '../refusal';
import { ended, eolOf, oneLine, withEol } from '../text/lines';
import { addEntry } from './addEntry';
import { freePath, stemFor } from './names';
import { entryLine, noteHeader } from './noteText';

export interface NewNote {
  readonly title: string;
  readonly type: string;
  readonly hook?: string;
  readonly body?: string;
}

/** Returns the note's path. `source` is the file that its body comes from. */
export function newNote(
  draft: Draft,
  memory: Memory,
  { title, type, hook = '', body = '' }: NewNote,
  source?: string,
): string {
  if (oneLine(title) === '') throw new Refusal('bad-input', 'A note needs a title.');
  const { paths } = draft.world;
  const path = freePath(draft, paths.join(memory.dir, `${stemFor(title)}.md`));
  const name = paths.basename(path);
  const eol = eolOf(body);
  const header = withEol(`${noteHeader(name.slice(0, -'.md'.length), oneLine(hook) || title, type)}\n`, eol);
  draft.write(path, header + ended(body, eol), source);
  addEntry(draft, memory, entryLine(title, name, hook), { type });
  return path;
}
