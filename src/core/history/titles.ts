// What a change by someone else is called. A title is stored and shown, so it is made from masked text.
import { INDEX_NAME } from '../model/notes';
import { readText, type World } from '../model/world';
import { linesOnlyIn } from '../plan/merge';
import { partsOf } from '../plan/mergeStamped';
import type { FileChange } from '../plan/plan';
import { count, shorten } from '../text/figures';
import { readFrontMatter } from '../text/frontMatter';
import { oneLine, withoutBom } from '../text/lines';
import { maskedPart, maskIn } from '../text/secrets';
import { withLf } from '../text/spans';
import { isList, listedTitle, noteKey, notesByLine, titleOfLine } from './listedNotes';

const MAX_SUBJECT_UNITS = 60;
/** A note's name and its first heading are within this much of its start. */
const OPENING_UNITS = 8000;

export type Kind = 'added' | 'deleted' | 'renamed' | 'edited';
export const VERBS: Record<Kind, string> = { added: 'Added', deleted: 'Deleted', renamed: 'Renamed', edited: 'Edited' };

export function kindOf(files: readonly FileChange[]): Kind {
  const moves = files.filter(({ moved }) => moved).length;
  if (moves > 0 && moves * 2 === files.length) return 'renamed';
  if (files.length > 0 && files.every(({ after }) => after === null)) return 'deleted';
  return files.length > 0 && files.every(({ before }) => before === null) ? 'added' : 'edited';
}

/** `entries` are the changes to indexes that belong to those of `files`. */
export function titleFor(
  world: World,
  memoryDir: string | undefined,
  files: readonly FileChange[],
  entries: readonly FileChange[] = [],
): string {
  const { paths } = world;
  const kind = kindOf(files);
  const nameOf = (path: string): string =>
    maskIn(memoryDir && paths.contains(memoryDir, path) ? paths.relative(memoryDir, path) : paths.basename(path));
  const move = files.find(({ moved }) => moved);
  if (move?.source && files.length === 2) {
    const [from, to] = [nameOf(move.source), nameOf(move.path)];
    return from === to ? `Moved: ${to}` : `Renamed: ${from} to ${to}`;
  }
  const [file] = files;
  if (!file || files.length > 1) return `${VERBS[kind]}: ${count(files.length / (kind === 'renamed' ? 2 : 1), 'file')}`;
  if (!memoryDir || file.binary) return `${VERBS[kind]}: ${nameOf(file.path)}`;
  if (isList(paths, memoryDir, file.path))
    return kind === 'edited' ? titleOfIndexEdit(world, file) : `${VERBS[kind]}: ${nameOf(file.path)}`;
  return `${VERBS[kind]}: ${subject(noteTitle(world, memoryDir, file, entries) ?? nameOf(file.path))}`;
}

/** What its entry calls it, or else its own name or heading. */
function noteTitle(
  world: World,
  memoryDir: string,
  { path, before, after }: FileChange,
  entries: readonly FileChange[],
): string | undefined {
  const index = world.paths.child(memoryDir, INDEX_NAME);
  const key = noteKey(world.paths, memoryDir, path) ?? '';
  const lists = [...entries.flatMap((entry) => [entry.after, entry.before]), readText(world, index)];
  for (const list of lists) {
    const title = list && listedTitle(world, index, list, key);
    if (title) return title;
  }
  const whole = after ?? before ?? '';
  const text = maskedPart(whole, { start: 0, end: Math.min(whole.length, OPENING_UNITS) });
  const { name } = readFrontMatter(world.parser, text)?.data ?? {};
  return typeof name === 'string' && name.trim() !== '' ? name : /^\uFEFF?# (.+)/.exec(partsOf(text).body)?.[1];
}

function titleOfIndexEdit(world: World, { path, before, after }: FileChange): string {
  const [added, removed] = [linesOnlyIn(after, before), linesOnlyIn(before, after)];
  const what = ([first = '', ...others]: readonly string[], text: string | null): string =>
    others.length > 0 ? count(others.length + 1, 'line') : subject(titleOfLine(text ?? '', first)) || '1 line';
  if (added.length + removed.length === 0) {
    const [was, is] = [before, after].map((text) => withLf(withoutBom(text ?? '')).match(/.*\S/g) ?? []);
    if (was?.length !== is?.length) return 'Edited: repeated lines of the index';
    return was?.join('\n') === is?.join('\n') ? 'Reformatted the index' : 'Reordered the index';
  }
  if (removed.length === 0) return `Added to index: ${what(added, after)}`;
  if (added.length === 0) return `Removed from index: ${what(removed, before)}`;
  const [was, is] = [removed, added].map((lines) => notesByLine(world, path, lines.join('')).map(([key]) => key));
  const isReworded = added.length === removed.length && was?.sort().join() === is?.sort().join();
  return isReworded
    ? `Reworded in index: ${what(added, after)}`
    : `Edited the index: ${count(added.length, 'line')} in, ${removed.length} out`;
}

function subject(title: string): string {
  return shorten(oneLine(title), MAX_SUBJECT_UNITS);
}
