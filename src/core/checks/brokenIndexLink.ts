import { groupBy, remember } from '../lists';
import { listFiles } from '../model/entries';
import type { Memory } from '../model/memory';
import { linkTo, noteLinks } from '../model/noteLinks';
import { looseName, type NoteFile } from '../model/notes';
import type { World } from '../model/world';
import { replace } from '../plan/edits';
import { Lines } from '../text/spans';
import type { Check } from './check';

export const brokenIndexLink: Check = {
  id: 'broken-index-link',
  severity: 'warning',
  summary: 'MEMORY.md links to a note that does not exist.',
  *run({ world, memories, projectRoot }) {
    const { files, paths } = world;
    for (const { memory, path, text } of memories.flatMap((memory) =>
      listFiles(world, memory).map((file) => ({ memory, ...file })),
    )) {
      const known = new Set(memory.noteFiles.map((note) => note.path));
      const lines = new Lines(text);
      for (const link of noteLinks(world, path, text)) {
        if (known.has(link.target) || !paths.isBelow(memory.dir, link.target) || files.stat(link.target)) continue;
        const name = paths.relative(memory.dir, link.target);
        // The model works in the project, so it can follow a link to one of the project's own documents.
        if (projectRoot && files.stat(paths.join(projectRoot, name))) continue;
        const range = lines.range(link);
        const match = onlyCloseMatch(world, memory, name);
        const caseOnly = match?.toLowerCase() === name.toLowerCase();
        const advice = caseOnly ? ` ${match} differs only in letter case.` : ` Did you mean ${match}?`;
        yield {
          path,
          range,
          message: `${name} does not exist, so Claude cannot open this entry.${match ? advice : ''}`,
          fix: match
            ? { title: `Link to ${match}`, edits: [replace(link, linkTo(match) + fragmentOf(link.text))] }
            : undefined,
        };
      }
    }
  },
};

const byLooseName = new WeakMap<Memory, Map<string, NoteFile[]>>();

function onlyCloseMatch({ paths }: World, memory: Memory, name: string): string | undefined {
  const keyOf = (path: string): string => looseName(paths.basename(path));
  const notes = remember(byLooseName, memory, () => groupBy(memory.noteFiles, ({ path }) => keyOf(path)));
  const matches = notes.get(keyOf(name));
  return matches?.length === 1 ? matches[0]?.name : undefined;
}

function fragmentOf(target: string): string {
  return /#.*/.exec(target)?.[0] ?? '';
}
