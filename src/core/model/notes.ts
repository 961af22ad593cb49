import { type FrontMatter, isRecord, readFrontMatter } from '../text/frontMatter';
import { byName, type Content, type Fault, type FolderEntry, MAX_FILE_BYTES, MAX_FOLDERS, type World } from './world';

export const INDEX_NAME = 'MEMORY.md';
export const NOTE_TYPES = ['user', 'feedback', 'project', 'reference'] as const;

export interface NoteFile {
  readonly path: string;
  /** From the memory folder, with forward slashes. */
  readonly name: string;
  readonly type: FolderEntry['type'];
}

export interface Note {
  readonly path: string;
  readonly name: string;
  readonly content: Content | Fault;
  readonly frontMatter?: FrontMatter;
  /** The `name` in the front matter, which `[[links]]` refer to. */
  readonly title?: string;
  readonly description?: string;
  readonly type?: string;
}

export interface NoteListing {
  readonly files: readonly NoteFile[];
  /** Folders whose notes are missing from `files`. */
  readonly unlisted: readonly { readonly path: string; readonly fault: Fault }[];
}

/** The Markdown files of a memory folder, depth first and by name. Links to folders are not followed. */
export function listNotes(world: World, root: string): NoteListing {
  const unlisted: NoteListing['unlisted'][number][] = [];
  let folders = 0;
  const visit = (folder: string, prefix: string): NoteFile[] => {
    if (++folders > MAX_FOLDERS) return [];
    const { entries, fault } = world.files.list(folder);
    if (fault && fault !== 'missing') unlisted.push({ path: folder, fault });
    return entries
      .filter(({ name }) => !name.startsWith('.') && name !== INDEX_NAME)
      .sort(byName)
      .flatMap(({ name, type }) => {
        const path = world.paths.child(folder, name);
        if (type === 'folder') return visit(path, `${prefix}${name}/`);
        return name.endsWith('.md') ? [{ path, name: prefix + name, type }] : [];
      });
  };
  const files = visit(root, '');
  return { files, unlisted: folders > MAX_FOLDERS ? [{ path: root, fault: 'too-many-folders' }] : unlisted };
}

export function readNote(world: World, { path, name }: NoteFile): Note {
  const content = world.files.read(path, MAX_FILE_BYTES);
  const frontMatter = typeof content === 'string' ? undefined : readFrontMatter(world.parser, content.text);
  const data = frontMatter?.data ?? {};
  const type = (isRecord(data.metadata) ? asText(data.metadata.type) : undefined) ?? asText(data.type);
  return {
    path,
    name,
    content,
    frontMatter,
    title: asText(data.name),
    description: asText(data.description),
    type: type?.toLowerCase(),
  };
}

export function textOf({ content }: Note): string {
  return typeof content === 'string' ? '' : content.text;
}

/** People and models write `[[links]]` by front matter name or by file name, and mix up case, `-` and `_`. */
export function findNamedNote(notes: readonly Note[], name: string): Note | undefined {
  const namesOf = (note: Note): string[] => [note.title ?? '', note.name, note.name.replace(/^.*\//, '')];
  return (
    notes.find((note) => note.title === name) ??
    notes.find((note) => namesOf(note).some((other) => other !== '' && looseName(other) === looseName(name)))
  );
}

export function looseName(name: string): string {
  return name
    .trim()
    .toLowerCase()
    .replace(/\.md$/, '')
    .replace(/[\s_-]+/g, '-');
}

function asText(value: unknown): string | undefined {
  return typeof value === 'string' && value.trim() !== '' ? value.trim() : undefined;
}
