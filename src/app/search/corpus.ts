import { archivedIn } from '../../core/history/followed';
import { memoryChoice } from '../../core/model/autoMemory';
import { findConfig, readProjectList } from '../../core/model/config';
import { nestedIndexesIn } from '../../core/model/folderTree';
import type { Memory } from '../../core/model/memory';
import { INDEX_NAME, listNotes, type NoteFile } from '../../core/model/notes';
import { personalDir } from '../../core/model/ownData';
import { explain } from '../../core/model/skips';
import { findSubagents } from '../../core/model/subagents';
import { isFolder, MAX_FILE_BYTES } from '../../core/model/world';
import { ruleListsOf } from '../../core/rules/place';
import { type Document, namesIn } from '../../core/search/document';
import { InstructionFiles } from '../../core/search/instructionFiles';
import { grouped } from '../../core/text/figures';
import { Parser } from '../../core/text/parser';
import type { Steps } from '../../host/steps';
import type { SearchReport, SearchResult } from '../../protocol/search';
import type { Snapshot } from '../snapshot';

/** How far each project other than the one at hand is walked for nested instructions. */
export const SEARCHED_FOLDERS = 2000;

/** A file to search, with where it was found. */
export interface Source extends Document {
  readonly kind: SearchResult['kind'];
  /** The start that it was first found from, unless its project is unknown or gone. */
  readonly start?: string;
  /** Only an `@` leads to it, which may stand in code. */
  readonly imported?: boolean;
  readonly root?: string;
  readonly memory?: Pick<Memory, 'dir' | 'owner'>;
  readonly note?: NoteFile;
}

export interface Corpus {
  /** The folders that the user is working in. */
  readonly starts: readonly string[];
  /** By path, each real file once. */
  readonly sources: ReadonlyMap<string, Source>;
  /** The paths that belong to each start, by its folder. */
  readonly byStart: ReadonlyMap<string, ReadonlySet<string>>;
  /** The paths of those that are neither of `starts` nor in a memory folder under `projects/`. */
  readonly unwatched: readonly string[];
  readonly notSearched: SearchReport['notSearched'];
}

/** Personal memory, and the notes, indexes, instructions and rules of `starts`, and with `everyProject` of all that Claude Code knows. */
export function* gather(
  snapshot: Snapshot,
  starts: readonly string[],
  everyProject: boolean,
  readNote?: (path: string) => string | undefined,
): Steps<Corpus> {
  // Lexing the Markdown of every project takes longer than the search, and only a hit has to be placed exactly.
  const world = { ...snapshot.world, parser: Parser.hasty() };
  const { files, paths } = world;
  const sources = new Map<string, Source>();
  const byRealPath = new Map<string, string>();
  const byStart = new Map<string, Set<string>>();
  const notSearched = new Map<string, string>();

  const read = (path: string): string | undefined => {
    const content = files.read(path, MAX_FILE_BYTES);
    return typeof content === 'string' ? undefined : (content.utf16 ?? content.text);
  };
  /** Returns the path that the file is known by. */
  const add = (real: string, source: Omit<Source, 'text'>): string[] => {
    const known = byRealPath.get(real);
    if (known) return [known];
    const text = readNote && source.note?.type === 'file' ? readNote(source.path) : read(source.path);
    if (text === undefined) {
      if (files.stat(source.path)) notSearched.set(source.path, 'it is past a limit on input, or cannot be read');
      return [];
    }
    byRealPath.set(real, source.path);
    sources.set(source.path, Object.assign(source, { text }));
    return [source.path];
  };
  const covered = new Set<string>();
  const addMemory = (
    memory: Pick<Memory, 'dir' | 'owner'>,
    { start, root }: Pick<Source, 'start' | 'root'>,
  ): string[] => {
    const { dir } = memory;
    const [real, indexPath] = [files.realPath(dir), paths.child(dir, INDEX_NAME)];
    const namesOf = namesIn(read(indexPath) ?? '');
    const listing = listNotes(world, dir);
    for (const { path, fault } of listing.unlisted) notSearched.set(path, explain({ code: fault }));
    covered.add(dir);
    return [
      ...add(files.realPath(indexPath), { start, root, memory, path: indexPath, kind: 'index', names: '' }),
      ...[...listing.files, ...nestedIndexesIn(world, dir), ...archivedIn(world, memory)].flatMap((note) => {
        const { path, name, type } = note;
        const realNote = type === 'link' ? files.realPath(path) : real + path.slice(dir.length);
        return add(realNote, { start, root, memory, note, path, kind: 'note', names: namesOf(name) });
      }),
    ];
  };

  const personal = addMemory({ dir: personalDir(world), owner: 'personal' }, {});
  const instructionFiles = new InstructionFiles();
  const projects = everyProject ? snapshot.allMemory() : [];
  const listed = everyProject ? readProjectList(world, findConfig(world)).projects : [];
  for (const start of new Set([...starts, ...[...projects, ...listed].flatMap(({ root }) => root ?? [])])) {
    if (!isFolder(world, start)) continue;
    const { session, autoMemory } = memoryChoice(world, start);
    const { root, projectRoot, config, cwd } = session;
    const { folders, stoppedAt } = snapshot.sources.walk(cwd);
    // Outside a repository, a start can be any large folder, and its subfolders are other projects.
    if (stoppedAt && session.gitRoot)
      notSearched.set(cwd, `nested instructions were sought in only ${grouped(stoppedAt)} of its folders`);
    const instructions = [
      ...instructionFiles.of(session, folders),
      ...ruleListsOf(world, cwd).map((path) => ({ path, isRule: true, imported: false })),
    ];
    const rootOf = (path: string): string | undefined =>
      paths.contains(root, path) && !paths.contains(config.dir, path) ? root : undefined;
    const own = [
      ...personal,
      ...addMemory({ dir: autoMemory.dir, owner: 'main' }, { start, root: projectRoot }),
      ...findSubagents(session).memories.flatMap(({ memory }) =>
        addMemory(memory, { start, root: rootOf(memory.dir) }),
      ),
      ...instructions.flatMap(({ path, isRule, imported }) =>
        add(files.realPath(path), {
          start,
          imported,
          root: rootOf(path),
          path,
          kind: isRule ? 'rule' : 'instructions',
          names: isRule ? paths.basename(path).replace(/\.md$/, '') : '',
        }),
      ),
    ];
    byStart.set(start, new Set(own));
    yield;
  }
  for (const { dir, root } of projects) {
    if (!covered.has(dir))
      byStart.set(
        root ?? dir,
        new Set([...(byStart.get(root ?? dir) ?? []), ...addMemory({ dir, owner: 'main' }, { root })]),
      );
    yield;
  }
  const watched = new Set(projects.map(({ dir }) => dir));
  const others = [...sources.values()].filter(
    ({ memory, note, start = '' }) =>
      !(watched.has(memory?.dir ?? '') || starts.includes(start)) || note?.type === 'link',
  );
  return {
    starts,
    sources,
    byStart,
    unwatched: others.map(({ path }) => path),
    notSearched: [...notSearched].map(([path, reason]) => ({ path, reason })),
  };
}
