import type { Memory } from '../model/memory';
import { noteLinks } from '../model/noteLinks';
import type { Note } from '../model/notes';
import { isSetAside, namedIn, Reach } from '../model/reach';
import type { World } from '../model/world';
import { listUnlisted } from '../ops/listUnlisted';
import { entryFor } from '../ops/noteText';
import { count } from '../text/figures';
import type { Check, Fix, Issue } from './check';

/** More than this in one folder make one finding. */
const MAX_LISTED = 10;

export const orphanNote: Check = {
  id: 'orphan-note',
  severity: 'warning',
  summary: 'No index entry leads to a note, so Claude does not know of it.',
  brief: 'in no index',
  *run({ world, memories, depth }) {
    for (const memory of depth === 'notes' ? memories : []) {
      // Claude Code lists every note when it rebuilds an index, and an index that cannot be read has its own finding.
      if (memory.index ? !memory.index.rebuilt : memory.fault === 'missing') yield* orphansIn(world, memory);
    }
  },
};

function* orphansIn(world: World, memory: Memory): Generator<Issue> {
  const index = memory.index?.content.text ?? '';
  const linked = new Set(noteLinks(world, memory.indexPath, index).map(({ target }) => target));
  if (memory.noteFiles.every(({ path }) => linked.has(path))) return;
  const listed = namedIn(world, memory, memory.indexPath, index);

  const reach = new Reach(world, memory);
  const { links, isSubIndex } = reach;
  const via = reach.from(listed);
  const counted = memory.notes.filter((note) => !isSetAside(note));
  const lost = counted.filter(({ path }) => !via.has(path));
  const subIndexes = lost.filter(isSubIndex);
  for (const note of subIndexes) {
    const hidden = [...(links.get(note.path) ?? [])].filter((path) => !via.has(path)).length;
    const message = `MEMORY.md does not link ${note.name}, so Claude knows neither of it nor of ${count(hidden, 'note')} that it lists.`;
    if (hidden > 0)
      yield {
        path: note.path,
        message,
        fix: listing(memory, [note]),
        ...(/archive/i.test(note.name) && { severity: 'hint' }),
      };
  }
  const covered = new Set(subIndexes.flatMap(({ path }) => [path, ...(links.get(path) ?? [])]));
  const orphans = lost.filter(({ path }) => !covered.has(path));
  yield* summarised(
    memory,
    orphans,
    (names, only) => `No entry in MEMORY.md leads to ${names}, so Claude does not know of ${only ? 'it' : 'them'}.`,
  );

  const indirect = counted.filter(({ path }) => via.get(path));
  for (const issue of summarised(
    memory,
    indirect,
    (names, only) => `Claude can reach ${names} only through ${only ? via.get(only.path)?.name : 'other notes'}.`,
  )) {
    yield { ...issue, severity: 'hint', fix: issue.fix && { ...issue.fix, manual: true } };
  }
}

function summarised(memory: Memory, notes: readonly Note[], say: (names: string, only?: Note) => string): Issue[] {
  const [first] = notes;
  if (first && notes.length > MAX_LISTED) {
    return [
      {
        path: first.path,
        message: say(`${first.name} and ${count(notes.length - 1, 'other note')}`),
        parts: notes.map((note) => ({ path: note.path, message: say(note.name, note) })),
        fix: listing(memory, notes),
      },
    ];
  }
  return notes.map((note) => ({
    path: note.path,
    message: say(note.name, note),
    fix: listing(
      memory,
      [note],
      notes.filter((other) => other !== note),
    ),
  }));
}

/** The notes that are `waiting` have findings of their own. */
function listing(memory: Memory, notes: readonly Note[], waiting: readonly Note[] = []): Fix {
  const type = notes.length === 1 ? notes[0]?.type : undefined;
  return {
    title: `Add ${notes.length === 1 ? 'an entry' : count(notes.length, 'entry', 'entries')} to MEMORY.md`,
    apply: (draft) =>
      listUnlisted(
        draft,
        memory,
        notes.map((note) => entryFor(note)),
        { type, waiting },
      ),
  };
}
