import type { Context } from '../model/context';
import type { Memory } from '../model/memory';
import { explain, isFault } from '../model/skips';
import type { World } from '../model/world';
import { readFrontMatter } from '../text/frontMatter';
import type { Document, Subject } from './check';

type Contents = Pick<Subject, 'documents' | 'unreadable'>;

export function contextSubject(context: Context): Subject {
  const { world, autoMemory, session } = context;
  const memories = autoMemory.offBy ? [] : [context.memory, ...context.subagents.map(({ memory }) => memory)];
  const instructions: Contents = {
    documents: context.instructions.map((file) => ({ ...file, role: 'instructions' })),
    // An import that cannot be read is reported where it is written.
    unreadable: context.skipped
      .filter(({ code, parent }) => isFault(code) && !parent)
      .map((skip) => ({ path: skip.path, cause: explain(skip) })),
  };
  const contents = merge([instructions, ...memories.flatMap((memory) => [indexOf(world, memory), notesOf(memory)])]);
  return { world, context, projectRoot: session.gitRoot ?? session.cwd, memories, ...contents };
}

/** `index` leaves the notes unread, which is what a list of hundreds of projects can afford. */
export function memorySubject(world: World, memory: Memory, depth: 'index' | 'notes', projectRoot?: string): Subject {
  const contents = merge([indexOf(world, memory), ...(depth === 'notes' ? [notesOf(memory)] : [])]);
  return { world, projectRoot, memories: [memory], ...contents };
}

function indexOf({ parser }: World, { index, indexPath: path, fault, owner }: Memory): Contents {
  if (!index || index.rebuilt) {
    return {
      documents: [],
      unreadable: fault && fault !== 'missing' ? [{ path, cause: explain({ code: fault }) }] : [],
    };
  }
  const frontMatter = owner === 'main' ? readFrontMatter(parser, index.content.text) : undefined;
  return { documents: [{ role: 'index', path, content: index.content, frontMatter }], unreadable: [] };
}

function notesOf({ notes }: Memory): Contents {
  return {
    documents: notes.flatMap(({ path, content, frontMatter }): Document[] =>
      typeof content === 'string' ? [] : [{ role: 'note', path, content, frontMatter }],
    ),
    unreadable: notes.flatMap(({ path, content }) =>
      typeof content === 'string' ? [{ path, cause: explain({ code: content }) }] : [],
    ),
  };
}

function merge(parts: readonly Contents[]): Contents {
  return {
    documents: parts.flatMap(({ documents }) => documents),
    unreadable: parts.flatMap(({ unreadable }) => unreadable),
  };
}
