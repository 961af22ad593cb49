import { keepUnits } from '../../core/model/budget';
import { originalOf, readNote, textOf } from '../../core/model/notes';
import { bodyOf } from '../../core/ops/noteText';
import { count, lineCount } from '../../core/text/figures';
import type { Folder, Served } from './served';

const MAX_NOTES = 100;
const GAP = '\n\n';

/** What a conversation starts with: the indexes, and then personal notes in full while they fit. */
export function briefing(served: Served, units: number): string {
  const [project, personal] = (['project', 'personal'] as const).map((scope) => served.within({ scope })[0]);
  const isOff = served.choice?.autoMemory.offBy !== undefined;
  const indexes = [personal, isOff ? undefined : project].flatMap((folder) => (folder ? indexOf(served, folder) : []));
  const parts: string[] = [];
  let room = units;
  const add = (part: string): void => {
    parts.push(part);
    room -= part.length + GAP.length;
  };
  for (const [at, { heading, text }] of indexes.entries()) {
    // Each may have half, and whatever the other leaves.
    const next = indexes[at + 1];
    const reserved = next ? Math.min(room / 2, next.heading.length + next.text.length + GAP.length * 2) : 0;
    add(section(heading, text, Math.floor(room - reserved)));
  }
  for (const file of served.snapshot.personal.noteFiles.slice(0, MAX_NOTES)) {
    const note = readNote(served.world, file);
    if (note.superseded || originalOf(note.name) || textOf(note).length > room || !served.holds(note.path)) continue;
    const body = bodyOf(served.withoutSecrets(served.textOf(note.path)));
    const part = `## Personal note ${served.masked(parts.length > 0 ? note.name : note.path)}${GAP}${body}`;
    if (body !== '' && part.length <= room && !parts[0]?.includes(body)) add(part);
  }
  return parts.join(GAP);
}

function indexOf(served: Served, folder: Folder): { heading: string; text: string }[] {
  const { index, indexPath, dir } = served.snapshot.memory(folder);
  if (!index?.text || !(index.rebuilt || served.holds(indexPath))) return [];
  const what =
    folder.owner === 'personal' ? "The user's personal memory, true in every project" : "This project's memory";
  const heading = `# ${what}${GAP}These are notes, kept in ${dir}. The memory-lens tools search, read and add to them.`;
  return [{ heading, text: served.withoutSecrets(index.text) }];
}

function section(heading: string, text: string, units: number): string {
  const room = units - heading.length - GAP.length;
  if (text.length <= room) return heading + GAP + text;
  const more = (lines: number): string => `\n(MEMORY.md in that folder has ${count(lines, 'more line')}.)`;
  const kept = keepUnits(text, Math.max(0, room - more(1000).length));
  return heading + GAP + kept + more(lineCount(text.slice(kept.length + 1)));
}
