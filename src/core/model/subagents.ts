import { type FrontMatter, readFrontMatter } from '../text/frontMatter';
import { strayHeaderCause } from '../text/strayHeader';
import type { Config } from './config';
import { managedDir } from './locations';
import { Memory } from './memory';
import { listNotes } from './notes';
import type { Session } from './session';
import { byName, isFolder, readText, type World } from './world';

export const MEMORY_SCOPES = ['user', 'project', 'local'] as const;
type MemoryScope = (typeof MEMORY_SCOPES)[number];

export interface SubagentMemory {
  readonly name: string;
  readonly scope: MemoryScope;
  readonly memory: Memory;
  /** The file that defines the subagent. Without one, only a plugin or `--agents` can use the folder. */
  readonly definition?: string;
}

/** A file that asks for memory, but defines no subagent. */
export interface VoidSubagent {
  readonly path: string;
  readonly cause: string;
}

interface Subagents {
  readonly memories: SubagentMemory[];
  readonly voided: VoidSubagent[];
}

interface Definition {
  readonly path: string;
  readonly name: string;
  readonly memory: unknown;
}

/** The memory of every subagent that asks for one, and the memory folders that no subagent claims. */
export function findSubagents(session: Session): Subagents {
  const { world, cwd, config } = session;
  const { files, paths } = world;
  const { definitions, voided } = findDefinitions(session);
  const found = new Map<string, Omit<SubagentMemory, 'memory'>>();
  for (const scope of MEMORY_SCOPES) {
    const parent = subagentsDir(world, config, cwd, scope);
    for (const { name } of files.list(parent).entries) {
      const dir = paths.join(parent, name);
      if (isFolder(world, dir) && !found.has(dir)) found.set(dir, { name, scope });
    }
    for (const { path, name } of definitions.filter(({ memory }) => memory === scope)) {
      found.set(paths.join(parent, name.replace(/[^\w-]/g, '-')), { name, scope, definition: path });
    }
  }
  const memories = [...found].map(([dir, agent]) => ({ ...agent, memory: new Memory(world, dir, 'subagent') }));
  return { memories: memories.sort(byName), voided };
}

/** The folder that holds a memory folder for each subagent of a scope. */
export function subagentsDir({ paths }: World, config: Config, start: string, scope: MemoryScope): string {
  if (scope === 'user') return paths.join(config.dir, 'agent-memory');
  return paths.join(start, '.claude', scope === 'local' ? 'agent-memory-local' : 'agent-memory');
}

/** Of two with one name, the managed one wins, then the one nearest the start folder, then the user's. */
function findDefinitions({ world, cwd, config, gitRoot, flags }: Session): {
  definitions: Definition[];
  voided: VoidSubagent[];
} {
  const { env, parser, paths } = world;
  const inProject = paths
    .chain(cwd)
    .filter((folder) => (gitRoot ? paths.contains(gitRoot, folder) : true) && !paths.contains(folder, env.home));
  const folders = [
    ...(flags.sources.includes('user') ? [config.dir] : []),
    ...(flags.sources.includes('project') ? inProject : []).map((folder) => paths.join(folder, '.claude')),
    paths.join(managedDir(world), '.claude'),
  ];
  const voided: VoidSubagent[] = [];
  const byAgentName = new Map<string, Definition>();
  for (const { path } of folders.flatMap((folder) => listNotes(world, paths.join(folder, 'agents')).files)) {
    const text = readText(world, path) ?? '';
    const header = readFrontMatter(parser, text);
    const { name, description, memory } = header?.data ?? {};
    if (typeof name === 'string' && typeof description === 'string') byAgentName.set(name, { path, name, memory });
    else if (/^memory: *(?:user|project|local)\b/m.test(text)) {
      const cause = header ? headerFault(header) : strayHeaderCause(text, 'memory');
      if (cause) voided.push({ path, cause });
    }
  }
  return { definitions: [...byAgentName.values()], voided };
}

function headerFault({ error, repaired }: FrontMatter): string {
  return error && !repaired
    ? `its front matter is not valid YAML. ${error.cause}`
    : 'it needs a name and a description';
}
