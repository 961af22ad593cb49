import { findHeader } from '../text/frontMatter';
import { findReferences, type Reference } from '../text/references';
import type { Memory } from './memory';
import { noteLinks } from './noteLinks';
import { findNamedNote } from './notes';
import type { World } from './world';

/** A place where one file of a memory names a note that exists. */
export interface NoteReference extends Reference {
  /** `[title](x.md)`, `[[x]]`, a bare `x.md`, or a value of a key such as `supersedes`. */
  readonly form: 'link' | 'wiki' | 'name' | 'field';
  readonly target: string;
}

const RELATION = /^[ \t]*(?:relate\w*|supersede\w*|see[_-]also|links?):(.*(?:\r?\n[ \t]*- .*)*)/dgm;
const CUE = /\.md|\[\[|relate|supersede|see[_-]also|links?:/i;

/** In the order of the text. */
export function noteReferences(world: World, memory: Memory, path: string, text: string): NoteReference[] {
  const { parser, paths } = world;
  if (!parser.remember(CUE, text, () => CUE.test(text))) return [];
  const { links = [], wikiLinks = [], fileNames } = parser.run(findReferences, text) ?? {};
  const byName = (form: 'wiki' | 'field', reference: Reference): NoteReference[] => {
    const note = findNamedNote(memory.notes, reference.text);
    return note ? [{ ...reference, form, target: note.path }] : [];
  };
  const targets = new Set([...links, ...wikiLinks].flatMap(({ start, end }) => [start, -end]));
  const folder = paths.dirname(path);
  return [
    ...noteLinks(world, path, text).map((link): NoteReference => ({ ...link, form: 'link' })),
    ...wikiLinks.flatMap((link) => byName('wiki', link)),
    ...parser
      .remember(noteReferences, text, () => fileNames?.() ?? [])
      .filter(({ start, end }) => !targets.has(start) && !targets.has(-end))
      .map((name): NoteReference => inFolder(world, folder, name)),
    ...relations(text).flatMap((name) => byName('field', name)),
  ]
    .flatMap((reference) => {
      const note = memory.noteAt(reference.target);
      return note && note.path !== path ? [{ ...reference, target: note.path }] : [];
    })
    .sort((a, b) => a.start - b.start);
}

/** A name may come with the end of its folder's path, or all of it. The reference is then the part after that. */
function inFolder({ env, paths }: World, folder: string, name: Reference): NoteReference {
  const own = `${paths.withSlashes(folder)}/`;
  const last = `${paths.basename(folder)}/`;
  const length = name.text.includes(last) ? name.text.lastIndexOf(last) + last.length : 0;
  const lead = name.text.slice(0, length).replace(/^~/, () => paths.withSlashes(env.home));
  const skip = own.endsWith(`/${lead.replace(/^\.?\//, '')}`) ? length : 0;
  const text = name.text.slice(skip);
  return { start: name.start + skip, end: name.end, text, form: 'name', target: paths.join(folder, text) };
}

function relations(text: string): Reference[] {
  const { start = 0, end = 0 } = findHeader(text)?.yaml ?? {};
  return [...text.slice(start, end).matchAll(RELATION)].flatMap(({ 1: value = '', indices }) =>
    [...value.matchAll(/[\p{L}\p{N}][\p{L}\p{N}_./-]*/gu)].map(({ 0: name, index }) => {
      const at = start + (indices?.[1]?.[0] ?? 0) + index;
      return { start: at, end: at + name.length, text: name };
    }),
  );
}
