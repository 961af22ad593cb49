import { groupBy } from '../lists';
import { fullness } from './budget';
import { type Config, readProjectList } from './config';
import { findCheckout, slugOf } from './locations';
import { Memory } from './memory';
import { recalled } from './recall';
import { byName, isFolder, type World } from './world';

/** The folder in which a transcript's conversation started. */
export type StartOf = (transcript: string) => string | undefined;

/** For one project. They nearly all name the same folder. */
const MAX_TRANSCRIPTS = 100;

/** What is costly is worked out when asked for, since one project's check looks over all the others. */
export interface Project {
  /** Undefined if no record names it. */
  readonly root?: string;
  readonly dir: string;
  /** Every folder that Claude Code is known to have started in, and that has this folder's name as its slug. */
  starts(): readonly string[];
  memory(): Memory;
}

/**
 * Every memory folder under `projects/`, with the path that Claude Code itself recorded for it. Memory from another
 * machine comes before any such record, so `inUse` gives the folders that the user is known to work in.
 */
export function findProjects(world: World, config: Config, startOf: StartOf, inUse: () => string[]): Project[] {
  const { files, paths } = world;
  const names = [...files.list(config.projectsDir).entries].sort(byName).map(({ name }) => name);
  const listed = readProjectList(world, config).projects.map(({ root }) => root);
  const listedBySlug = groupBySlug(listed);

  function* starts(name: string): Generator<string> {
    const folder = paths.child(config.projectsDir, name);
    const transcripts = files.list(folder).entries.filter((entry) => entry.name.endsWith('.jsonl'));
    for (const entry of transcripts.slice(0, MAX_TRANSCRIPTS)) {
      const start = startOf(paths.child(folder, entry.name));
      if (start && paths.isAbsolute(start)) yield paths.resolve(start);
    }
  }

  const fromOwnTranscripts = (name: string): string | undefined => {
    for (const start of starts(name)) {
      const root = [...paths.chain(start), paths.resolve(start, '/')].find((path) => slugOf(path) === name);
      if (root) return root;
      // CLAUDE_CODE_PROJECT_DIR_NAME gives a folder a name that is no slug.
      if (!/^(?:[A-Za-z]-)?-/.test(name)) return findCheckout(world, start).projectRoot;
    }
    return undefined;
  };

  // A conversation in a subfolder or a worktree leaves its transcript under another slug than its memory.
  let othersBySlug: Map<string, string[]> | undefined;
  const fromOtherTranscripts = (name: string): string | undefined => {
    othersBySlug ??= groupBySlug(
      [...listed, ...names.flatMap((other) => starts(other).next().value ?? []), ...inUse()].flatMap(
        (start: string) => [...paths.chain(start), findCheckout(world, start).projectRoot],
      ),
    );
    return likeliest(world, othersBySlug.get(name));
  };

  return names.flatMap((name) => {
    const dir = paths.child(paths.child(config.projectsDir, name), 'memory');
    if (!isFolder(world, dir)) return [];
    const root = likeliest(world, listedBySlug.get(name)) ?? fromOwnTranscripts(name) ?? fromOtherTranscripts(name);
    const known = (): string[] => [...new Set([...(listedBySlug.get(name) ?? []), ...starts(name)])];
    return [
      {
        root,
        dir,
        starts: once(() => known().filter((start) => slugOf(start) === name)),
        memory: once(() => mainMemory(world, dir)),
      },
    ];
  });
}

/** Most lost lines first, then the gravest findings, then the fullest index. */
export function worstFirst<T extends { readonly memory: Memory }>(
  projects: readonly T[],
  troubleIn: (project: T) => number,
): T[] {
  const ranked = projects.map((project) => {
    const { index } = project.memory;
    return {
      project,
      lost: index?.cut?.lostLines ?? 0,
      trouble: troubleIn(project),
      full: index ? fullness(index) : 0,
    };
  });
  return ranked
    .sort((a, b) => b.lost - a.lost || b.trouble - a.trouble || b.full - a.full)
    .map(({ project }) => project);
}

function mainMemory(world: World, dir: string): Memory {
  return recalled(world, 'memory', dir, (own) => new Memory(own, dir, 'main'));
}

function groupBySlug(roots: readonly string[]): Map<string, string[]> {
  return groupBy(new Set(roots), slugOf);
}

/** Of several paths with one slug, one that still exists. */
function likeliest(world: World, roots: readonly string[] = []): string | undefined {
  return roots.find((root) => isFolder(world, root)) ?? roots[0];
}

function once<T extends object>(work: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= work());
}
