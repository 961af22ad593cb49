import { isFolder, MAX_FILE_BYTES } from '../../core/model/world';
import { deleteFiles } from '../../core/ops/deleteNote';
import { HiddenSecrets, requireNoSecret } from '../../core/ops/hiddenSecrets';
import { Relocation } from '../../core/ops/relocation/relocation';
import { replaceOnce } from '../../core/ops/textEdits';
import type { Draft } from '../../core/plan/draft';
import { isLarger } from '../../core/plan/size';
import { NOTHING_WRITTEN, Refusal } from '../../core/refusal';
import { firstInWords } from '../../core/text/figures';
import { bomOf, ended, eolOf, splitLines, withEol, withoutBom } from '../../core/text/lines';
import { surroundingsOfAgent } from '../agents/surroundings';
import { ROOT, type VirtualFolder } from './folder';
import { numbered } from './view';

export interface Edited {
  readonly title: string;
  readonly reply: string;
  readonly path?: string;
}

export type Edit = (folder: VirtualFolder, draft: Draft) => Edited;

export const create =
  (virtual: string, text: unknown): Edit =>
  (folder, draft) => {
    const path = free(folder, draft, virtual);
    if (virtual.endsWith('/')) throw new Refusal('bad-path', 'Name a file. Its folders are made with it.');
    const content = required('file_text', text);
    requireNoSecret(draft.world, virtual, content);
    draft.write(path, content);
    return { title: `Add ${nameOf(virtual)}`, reply: `File created successfully at: ${virtual}` };
  };

export const replace = (virtual: string, old: unknown, fresh: unknown): Edit =>
  editing(virtual, (before) => {
    const { text, line } = replaceOnce(before, required('old_str', old), required('new_str', fresh ?? ''));
    const last = line + String(fresh ?? '').split('\n').length + 2;
    return {
      text,
      reply: `The file ${virtual} has been edited:\n${numbered(splitLines(text), Math.max(1, line - 1), last)}`,
    };
  });

export const insert = (virtual: string, line: number, added: unknown): Edit =>
  editing(virtual, (before) => {
    const [lines, eol] = [splitLines(withoutBom(before)), eolOf(before)];
    if (!Number.isInteger(line) || line < 0 || line > lines.length)
      throw new Refusal('bad-input', `insert_line has to be a number from 0 to ${lines.length}.`);
    const own = ended(withEol(required('insert_text', added), eol), eol) || eol;
    const text = bomOf(before) + ended(lines.slice(0, line).join(''), eol) + own + lines.slice(line).join('');
    return { text, reply: `The file ${virtual} has been edited.` };
  });

export const remove =
  (virtual: string): Edit =>
  (folder, draft) => {
    const files = takeFiles(folder, draft, folder.existing(virtual));
    deleteFiles(draft, surroundingsOfAgent(folder.snapshot, draft), folder.memory(), files);
    noteEdited(folder, draft, 'This has also changed');
    return { title: `Delete ${nameOf(virtual)}`, reply: `Successfully deleted ${virtual}` };
  };

export const rename =
  (oldName: string, newName: string): Edit =>
  (folder, draft) => {
    const [from, to] = [folder.existing(oldName), free(folder, draft, newName)];
    requireNoSecret(draft.world, newName);
    const files = takeFiles(folder, draft, from);
    if (draft.world.paths.contains(from, to)) throw new Refusal('bad-path', `${oldName} cannot move into itself.`);
    if (files.length === 0) throw new Refusal('bad-path', `${oldName} holds no file. Delete it instead.`);
    const relocation = new Relocation(draft, surroundingsOfAgent(folder.snapshot, draft), folder.memory());
    if (isFolder(folder.world, from)) relocation.moves.addFolder(from, to);
    for (const path of files) relocation.move(path, to + path.slice(from.length));
    relocation.follow();
    noteEdited(folder, draft, 'The links to it have the new name in');
    return {
      title: `Rename ${nameOf(oldName)} to ${nameOf(newName)}`,
      reply: `Successfully renamed ${oldName} to ${newName}`,
    };
  };

function editing(virtual: string, change: (text: string) => { text: string; reply: string }): Edit {
  return (folder, draft) => {
    const path = folder.existing(virtual);
    const secrets = new HiddenSecrets(draft.world, draft.text(path));
    const { text, reply } = change(secrets.text);
    draft.write(path, secrets.restore(text));
    return { title: `Edit ${nameOf(virtual)}`, reply, path };
  };
}

/** The model would otherwise go on to mend those files itself. */
function noteEdited({ world, dir }: VirtualFolder, draft: Draft, words: string): void {
  const edited = draft.toPlan('').changes.filter(({ before, after }) => before !== null && after !== null);
  if (edited.length > 0) draft.note(`${words} ${firstInWords(edited, ({ path }) => world.paths.relative(dir, path))}.`);
}

/** Nothing is overwritten, since the model may not have seen what is there. */
function free(folder: VirtualFolder, draft: Draft, virtual: string): string {
  const { files, paths } = folder.world;
  const path = folder.resolve(virtual);
  const inTheWay = paths.chain(paths.dirname(path)).find((step) => files.stat(step)?.type === 'file');
  if (inTheWay) throw new Refusal('bad-path', `${inTheWay} is a file, so nothing can go inside it.`);
  if (path === folder.dir || draft.exists(path)) throw new Refusal('name-taken', `${virtual} already exists.`);
  return path;
}

/** The file itself, or all that a folder holds. The folders go once they are empty. */
function takeFiles(folder: VirtualFolder, draft: Draft, path: string): string[] {
  if (path === folder.dir) throw new Refusal('bad-path', `${ROOT} itself can be neither deleted nor renamed.`);
  if (!isFolder(folder.world, path)) return [path];
  const items = folder.below(path);
  const odd = items.find((item) => item.type === 'link' || folder.world.paths.basename(item.path) === '.git');
  if (odd) throw new Refusal('not-writable', `${odd.path} is a symlink or a repository, so nothing was changed.`);
  for (const dir of [path, ...items.flatMap((item) => (item.type === 'folder' ? item.path : []))]) draft.vacate(dir);
  return items.flatMap((item) => (item.type === 'folder' ? [] : item.path));
}

/** A text that is too large is refused before it is searched for secrets. */
function required(name: string, value: unknown): string {
  if (typeof value !== 'string') throw new Refusal('bad-input', `${name} has to be a string.`);
  if (!isLarger(value, MAX_FILE_BYTES)) return value;
  throw new Refusal('bad-input', `A file of memory holds at most 4 MiB. Use several.${NOTHING_WRITTEN}`);
}

function nameOf(virtual: string): string {
  return virtual.slice(ROOT.length + 1);
}
