import { mayHaveLinks } from '../text/references';
import { type FileReference, fileReferences } from './fileReferences';
import type { Memory } from './memory';
import type { World } from './world';

/** A place where one file of a memory names a note that exists. */
export interface NoteReference extends FileReference {
  readonly target: string;
}

const CUE = /\.md|\[\[|relate|supersede|see[_-]also|links?:/i;

/** A glance that spares most notes a parse. */
export function mayNameNote({ parser }: World, text: string): boolean {
  return parser.remember(CUE, text, () => CUE.test(text));
}

/** The same for a link to any file, such as an image. */
export function mayNameFile(world: World, text: string): boolean {
  return mayNameNote(world, text) || mayHaveLinks(text);
}

/** In the order of the text. */
export function noteReferences(world: World, memory: Memory, path: string, text: string): NoteReference[] {
  if (!mayNameNote(world, text)) return [];
  return fileReferences(world, { path, memory }, text).flatMap((reference) => {
    const note = reference.target && memory.noteAt(reference.target);
    return note && note.path !== path ? [{ ...reference, target: note.path }] : [];
  });
}
