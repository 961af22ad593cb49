import { shorten } from '../text/figures';
import { readFrontMatter } from '../text/frontMatter';
import { keepLines } from './budget';
import type { NoteFile } from './notes';
import { readText, type World } from './world';

const MAX_LINES = 140;
const MAX_UNITS = 17_500;
const MAX_LINE_UNITS = 150;
const HEADER_LINES = 30;
const LEFT_OUT = /[()[\]]|(?:^|\/)(?:team|logs|sessions)\//i;

/** The index that Claude Code writes and loads at start when a folder has notes but no MEMORY.md. */
export function rebuildIndex(world: World, notes: readonly NoteFile[]): string {
  const newestFirst = notes
    .filter(({ name, type }) => type === 'file' && !LEFT_OUT.test(name))
    .map((note) => ({ note, modified: world.files.stat(note.path)?.modified ?? 0 }))
    .sort((a, b) => b.modified - a.modified);
  let text = '';
  for (const { note } of newestFirst.slice(0, MAX_LINES)) {
    const line = `${entryFor(world, note)}\n`;
    if (text.length + line.length > MAX_UNITS) break;
    text += line;
  }
  return text;
}

function entryFor(world: World, { name, path }: NoteFile): string {
  const link = `- [${world.paths.basename(path).slice(0, -'.md'.length)}](${name})`;
  const { description } =
    readFrontMatter(world.parser, keepLines(readText(world, path) ?? '', HEADER_LINES))?.data ?? {};
  const hook = typeof description === 'string' ? description.replace(/\s+/g, ' ').trim() : '';
  const room = MAX_LINE_UNITS - `${link} — `.length;
  return hook !== '' && room > 0 ? `${link} — ${shorten(hook, room)}` : link;
}
