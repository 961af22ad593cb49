// Finds the files that may hold a reference to a note.
import { remember } from '../../lists';
import { findConfig, readProjectList } from '../../model/config';
import type { Context } from '../../model/context';
import type { Location } from '../../model/fileReferences';
import { nestedIndexesIn } from '../../model/folderTree';
import { findCheckout } from '../../model/locations';
import type { Memory } from '../../model/memory';
import { linkTo } from '../../model/noteLinks';
import { ARCHIVE_NAME, INDEX_NAME, listNotes, type NoteFile } from '../../model/notes';
import { personalDir } from '../../model/ownData';
import type { Project } from '../../model/projects';
import { readText, type World } from '../../model/world';

/** What lies around a memory, and may lead into it. */
export interface Surroundings {
  readonly world: World;
  /** The starts whose instruction files are all known. */
  readonly contexts: readonly Context[];
  projects(): readonly Project[];
  /** Makes a reader of regular files that keeps nothing, which is twice as quick for the notes of every project. */
  readonly skimmer?: () => (path: string) => string | undefined;
  /** Hears of a file that should follow a note, and cannot be written. Without this, the plan gets a remark. */
  readonly onBarred?: (importsNote: boolean) => void;
}

const PROJECT_INSTRUCTIONS = ['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md', 'AGENTS.md', 'GEMINI.md'];
const IS_UNSHARED = /[/\\](?:CLAUDE\.local\.md$|agent-memory-local[/\\])/;

/** The indexes and notes of a memory, archived ones too. */
export function filesOf(world: World, memoryDir: string): { path: string; type?: NoteFile['type'] }[] {
  const { paths } = world;
  return [memoryDir, paths.child(memoryDir, ARCHIVE_NAME)].flatMap((dir) => [
    { path: paths.child(dir, INDEX_NAME) },
    ...listNotes(world, dir).files,
    ...nestedIndexesIn(world, dir),
  ]);
}

export function projectRootOf({ contexts, projects }: Surroundings, { dir }: Memory): string | undefined {
  const owner = contexts.find((context) => memoriesOf(context).some((memory) => memory.dir === dir));
  return owner?.session.root ?? projects().find((project) => project.dir === dir)?.root;
}

/** An import can bring any file on the machine into a cloned project, so only the project's own and the user's count. */
export function instructionFilesOf({ contexts }: Surroundings): string[] {
  return contexts.flatMap(({ instructions, session: { root }, world: { paths } }) =>
    instructions
      .filter(
        ({ kind, parent, path }) => kind !== 'managed' && (kind === 'user' || !parent || paths.contains(root, path)),
      )
      .map(({ path }) => path)
      .filter((path) => /\.md$/i.test(path)),
  );
}

const searched = new WeakMap<World, Map<string, readonly string[]>>();

/** The files of other memories and projects, and the user's own, that name a memory or its folder. A plan searches them once. */
export function filesNaming(surroundings: Surroundings, { dir }: Memory, ownName?: string): readonly string[] {
  const { world } = surroundings;
  const { paths } = world;
  const search = (): string[] => {
    const config = findConfig(world);
    const projects = surroundings.projects();
    const roots = new Set([...projects, ...readProjectList(world, config).projects].flatMap(({ root }) => root ?? []));
    const memories = [...projects, ...surroundings.contexts.flatMap(memoriesOf)];
    const others = new Set([...memories.map((memory) => memory.dir), personalDir(world)]);
    others.delete(dir);
    const rulesIn = (folder: string): string[] =>
      listNotes(world, paths.join(folder, 'rules')).files.map(({ path }) => path);
    const instructions = [
      paths.join(config.dir, 'CLAUDE.md'),
      ...rulesIn(config.dir),
      ...[...roots].flatMap((root) => [
        ...PROJECT_INSTRUCTIONS.map((name) => paths.join(root, name)),
        ...rulesIn(paths.join(root, '.claude')),
      ]),
    ];
    const name = paths.basename(paths.isBelow(config.projectsDir, dir) ? paths.dirname(dir) : dir);
    const spellings = [...new Set([name, linkTo(name)])].flatMap((spelling) => [`${spelling}/`, `${spelling}\\`]);
    if (ownName) spellings.push(`${ownName}:`);
    const names = (text = ''): boolean => spellings.some((spelling) => text.includes(spelling));
    const skim = surroundings.skimmer?.();
    const inMemory = [...others]
      .flatMap((other) => filesOf(world, other))
      .filter(({ path, type }) => names(skim && type === 'file' ? skim(path) : readText(world, path)));
    return [...instructions.filter((path) => names(readText(world, path))), ...inMemory.map(({ path }) => path)];
  };
  return remember(
    remember(searched, world, () => new Map()),
    dir,
    search,
  );
}

/** The folder that other people get a copy of together with this file, if they get the file. Nothing outside it is theirs. */
export function sharedFolderOf(world: World, { path, projectRoot }: Location): string | undefined {
  const { env, paths } = world;
  if (staysOnMachine(path) || paths.contains(findConfig(world).dir, path)) return undefined;
  return [findCheckout(world, paths.dirname(path)).gitRoot, projectRoot].find(
    (folder) => folder && paths.contains(folder, path) && !paths.contains(folder, env.home),
  );
}

export function staysOnMachine(path: string): boolean {
  return IS_UNSHARED.test(path);
}

function memoriesOf({ memory, subagents }: Context): Memory[] {
  return [memory, ...subagents.map((subagent) => subagent.memory)];
}
