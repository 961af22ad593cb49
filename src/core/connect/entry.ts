import { isFile, type World } from '../model/world';
import type { Draft } from '../plan/draft';
import type { Refusal } from '../refusal';
import { refusalFor } from '../rules/fault';

/** What a host calls our server. Gemini CLI takes no `_` in it. */
export const SERVER_NAME = 'memory-lens';

/** Such a file may come to hold keys. */
export const PRIVATE = 0o600;

export interface Launch {
  readonly command: string;
  readonly args: readonly string[];
}

/** Our one entry in a file of a host's. `made` names what we have added around it, which goes when the entry does. */
export interface Entry<T> {
  readonly path: string;
  /** Refuses if the file cannot be understood. */
  find(draft: Draft): T | undefined;
  put(draft: Draft, value: T, made: Set<string>): void;
  remove(draft: Draft, made: Set<string>): void;
}

export function unusable(path: string, why: string): Refusal {
  return refusalFor(path, { cause: why });
}

/** Starts a file, and remembers it and each folder that it takes. */
export function create(draft: Draft, path: string, text: string, made: Set<string>, mode = PRIVATE): void {
  for (const folder of foldersOf(draft.world, path)) if (!draft.world.files.stat(folder)) made.add(folder);
  made.add(path);
  draft.writeWithMode(path, text, mode);
}

/** The reverse. A folder goes only if nothing else has come into it. */
export function uncreate(draft: Draft, path: string, made: Set<string>): void {
  made.delete(path);
  draft.remove(path);
  const { world } = draft;
  for (const folder of foldersOf(world, path).filter((one) => made.has(one))) {
    draft.vacate(folder);
    if (![...made].some((other) => world.paths.isBelow(folder, other) && isFile(world, other))) made.delete(folder);
  }
}

function foldersOf({ paths }: World, path: string): string[] {
  return paths.chain(paths.dirname(path));
}
