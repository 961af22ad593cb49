import { parseFlags } from './flags';
import { displayPath, slugOf } from './locations';
import { type Session, startSession } from './session';
import type { Layer, Setting } from './settings';
import type { World } from './world';

export const MEMORY_SWITCH = 'CLAUDE_CODE_DISABLE_AUTO_MEMORY';

export interface AutoMemory {
  /** Where the notes are, or would be if auto memory were on. */
  readonly dir: string;
  /** The settings file whose `autoMemoryDirectory` chose that folder. */
  readonly chosenIn?: Layer;
  /** What switches auto memory on or off, in words, unless it is on by default. */
  readonly decidedBy?: string;
  /** The same, if it is off. */
  readonly offBy?: string;
}

/** The part of a `Context` that says where a start's memory is. */
export interface MemoryChoice {
  readonly world: World;
  readonly session: Session;
  readonly autoMemory: AutoMemory;
}

/** Much less work than a `Context`. */
export function memoryChoice(world: World, start: string): MemoryChoice {
  const session = startSession(world, start, parseFlags([]));
  return { world, session, autoMemory: findAutoMemory(session) };
}

export function findAutoMemory(session: Session): AutoMemory {
  const layer = session.settings.layers.findLast(({ values }) => values.autoMemoryDirectory !== undefined);
  const chosen = chosenDir(session.world, layer?.values.autoMemoryDirectory);
  const { on, by } = decide(session);
  return {
    dir: chosen ?? defaultDir(session),
    chosenIn: chosen ? layer : undefined,
    decidedBy: by,
    offBy: on ? undefined : by,
  };
}

function decide({ world, cwd, allOffBy, flags, settings }: Session): { on: boolean; by?: string } {
  const named = (name: string, { path }: Setting): string =>
    path ? `${name} in ${displayPath(world, path, cwd)}` : name;
  if (allOffBy) return { on: false, by: allOffBy };
  if (flags.restricted) return { on: false, by: '--restricted' };
  const disabled = settings.switch(MEMORY_SWITCH);
  if (disabled !== undefined) return { on: !disabled, by: named(MEMORY_SWITCH, settings.variable(MEMORY_SWITCH)) };
  const enabled = settings.get(['autoMemoryEnabled']);
  return { on: enabled?.value !== false, by: enabled && named('autoMemoryEnabled', enabled) };
}

/** An unusable `autoMemoryDirectory` means the default folder, not the next layer's value. */
export function chosenDir({ env, paths }: World, value: unknown): string | undefined {
  if (typeof value !== 'string' || value.includes('\0')) return undefined;
  if (paths.withSlashes(value).startsWith('~/')) {
    const dir = paths.resolve(env.home, `.${value.slice(1)}`);
    return paths.isBelow(env.home, dir) ? dir : undefined;
  }
  const dir = paths.isAbsolute(value) ? paths.resolve(env.home, value) : undefined;
  return dir && paths.dirname(dir) !== dir && dir === paths.resolveWritten(env.home, value) ? dir : undefined;
}

function defaultDir({ world: { env, paths }, config, projectRoot }: Session): string {
  const name = config.moved ? env.variables.CLAUDE_CODE_PROJECT_DIR_NAME : undefined;
  return paths.join(config.projectsDir, name && /^[\w-]+$/.test(name) ? name : slugOf(projectRoot), 'memory');
}
