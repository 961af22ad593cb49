// What a change by someone else is called. A title is stored and shown, so it is made from masked text.
import { titleOf } from '../model/entries';
import { INDEX_NAME } from '../model/notes';
import { readText, type World } from '../model/world';
import { linesOnlyIn } from '../plan/merge';
import { partsOf } from '../plan/mergeStamped';
import type { FileChange } from '../plan/plan';
import { count, shorten } from '../text/figures';
import { readFrontMatter } from '../text/frontMatter';
import { oneLine, splitLines, withoutBom, withoutEnd } from '../text/lines';
import { maskedPart, maskIn } from '../text/secrets';
import { isList, listedTitle, noteKey, titleOfLine } from './listedNotes';

const MAX_SUBJECT_UNITS = 60;
/** A note's name and its first heading are within this much of its start. */
const OPENING_UNITS = 8000;

const ENTRY = /^[^\p{L}]{0,12}\[/u;

/** A line of a text that stands for a part of it. Lines with the same `key` are about the same thing. */
interface Topic {
  readonly text: string;
  readonly line: string;
  readonly key: string;
}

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
  if (isList(paths, memoryDir, file.path, () => file.after ?? file.before))
    return kind === 'edited' ? titleOfIndexEdit(file) : `${VERBS[kind]}: ${nameOf(file.path)}`;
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

function titleOfIndexEdit({ before, after }: FileChange): string {
  const [was, is] = [before ?? '', after ?? ''];
  const [added, removed] = [linesOnlyIn(is, was), linesOnlyIn(was, is)];
  if (added.length + removed.length === 0) {
    const [old, now] = [linesOnlyIn(was, null).map(withoutEnd), linesOnlyIn(is, null).map(withoutEnd)];
    if (old.length !== now.length) return 'Edited in index: repeated lines';
    return old.join('\n') === now.join('\n') ? 'Reformatted the index' : 'Reordered the index';
  }
  const isOneLine = added.length <= 1 && removed.length <= 1;
  const topics = [...topicsOf(is, added, isOneLine), ...topicsOf(was, removed, isOneLine)];
  const [first] = topics;
  const others = isOneLine ? 0 : new Set(topics.map(({ key }) => key)).size - 1;
  const verb = removed.length === 0 ? 'Added to' : added.length === 0 ? 'Removed from' : 'Edited in';
  const title = first && subject(titleOfLine(first.text, first.line));
  if (!title) return `${verb} index: ${count(Math.max(added.length, removed.length), 'line')}`;
  return `${verb} index: ${title}${others > 0 ? `, and ${others} more` : ''}`;
}

/** What each of some lines is about: an entry is about itself, and one of several other lines about its section. */
function topicsOf(text: string, lines: readonly string[], isOneLine: boolean): Topic[] {
  const wanted = new Set(lines);
  let heading: string | undefined;
  return splitLines(withoutBom(text)).flatMap((own) => {
    if (/^#{2,6} /.test(own)) heading = own;
    if (!wanted.has(own)) return [];
    const line = isOneLine || ENTRY.test(own) ? own : (heading ?? own);
    return { text, line, key: titleOf({ text: line }) };
  });
}

function subject(title: string): string {
  return shorten(oneLine(title), MAX_SUBJECT_UNITS);
}
