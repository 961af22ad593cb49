import { remember } from '../lists';
import { displayPath } from '../model/locations';
import { type Memory, personalMemory } from '../model/memory';
import { looseName, type Note, type NoteFile, textOf, typeInName } from '../model/notes';
import type { Project } from '../model/projects';
import { readText } from '../model/world';
import { promoteToPersonal } from '../ops/promoteToPersonal';
import { likeness, REPEAT_SHARE, wordingOf } from '../search/likeness';
import { count } from '../text/figures';
import type { Check } from './check';
import { surroundingsIn } from './surroundings';

const MAX_COMPARED = 10;
const MAX_FINDINGS = 3;

/** Reading every note of every project would take too long here, so only notes of one name are compared. */
export const repeatedNote: Check = {
  id: 'repeated-note',
  severity: 'info',
  summary: 'A note about you is in several projects, and could be in personal memory once.',
  *run(subject) {
    const { world, facts, context, depth } = subject;
    const [memory] = subject.memories;
    if (depth !== 'notes' || !memory || memory !== context?.memory) return;
    const notes = memory.notes.filter(({ type, name }) =>
      ['user', 'feedback'].includes(type ?? typeInName(name) ?? ''),
    );
    let found = 0;
    for (const note of notes) {
      const others = namesakes(facts.projects(), note, memory);
      if (others.length === 0) continue;
      const wording = wordingOf(textOf(note));
      const isLike = ({ path }: NoteFile): boolean =>
        likeness(wording, wordingOf(readText(world, path) ?? '')) >= REPEAT_SHARE;
      const [first, ...more] = others.slice(0, MAX_COMPARED).filter(({ file }) => isLike(file));
      if (!first || personalMemory(world).noteFiles.some(isLike)) continue;
      if (++found > MAX_FINDINGS) return;
      const where = displayPath(world, first.project.root ?? first.project.dir);
      const twins = [first, ...more].map(({ project, file }) => ({ memory: project.memory(), file }));
      yield {
        path: note.path,
        message: `${where}${more.length > 0 ? ` and ${count(more.length, 'more project')} have` : ' has'} this note too. In personal memory, one copy serves every project and agent.`,
        fix: {
          title: 'Promote to personal memory',
          manual: true,
          apply: (draft) => void promoteToPersonal(draft, surroundingsIn(subject), { memory, file: note }, twins),
        },
      };
    }
  },
};

interface Namesake {
  readonly project: Project;
  readonly file: NoteFile;
}

/** Kept for as long as a folder is unchanged, since all projects together have ten thousand names. */
const keysOf = new WeakMap<Memory, string[]>();
/** All projects are checked against one such table, so the work does not grow with their square. */
const byKeyOf = new WeakMap<readonly Project[], Map<string, Project[]>>();

/** The first notes of other projects that are named like this one. */
function namesakes(projects: readonly Project[], note: Note, own: Memory): Namesake[] {
  const keysIn = (memory: Memory): string[] => remember(keysOf, memory, () => memory.noteFiles.map(keyOf));
  const byKey = remember(byKeyOf, projects, () => {
    const table = new Map<string, Project[]>();
    for (const project of projects)
      for (const key of new Set(keysIn(project.memory())))
        if (!table.get(key)?.push(project)) table.set(key, [project]);
    return table;
  });
  const key = keyOf(note);
  return (byKey.get(key) ?? [])
    .slice(0, MAX_COMPARED + 1)
    .filter(({ dir }) => dir !== own.dir)
    .flatMap((project) => {
      const memory = project.memory();
      const keys = keysIn(memory);
      return memory.noteFiles.filter((_, at) => keys[at] === key).map((file) => ({ project, file }));
    });
}

function keyOf({ name }: Pick<NoteFile, 'name'>): string {
  return looseName(name).replace(/^(?:user|feedback)-/, '');
}
