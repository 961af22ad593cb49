import { displayPath, slugOf } from './locations';
import type { Session } from './session';
import type { Setting } from './settings';

const SWITCH = 'CLAUDE_CODE_DISABLE_AUTO_MEMORY';

export interface AutoMemory {
  /** Where the notes are, or would be if auto memory were on. */
  readonly dir: string;
  /** What switches auto memory off, in words. */
  readonly offBy?: string;
}

export function findAutoMemory(session: Session): AutoMemory {
  return { dir: chosenDir(session) ?? defaultDir(session), offBy: offBy(session) };
}

function offBy({ world, cwd, allOffBy, flags, settings }: Session): string | undefined {
  const named = (name: string, { path }: Setting): string =>
    path ? `${name} in ${displayPath(world, path, cwd)}` : name;
  if (allOffBy) return allOffBy;
  if (flags.restricted) return '--restricted';
  const disabled = settings.switch(SWITCH);
  if (disabled !== undefined) return disabled ? named(SWITCH, settings.variable(SWITCH)) : undefined;
  const enabled = settings.get(['autoMemoryEnabled']);
  return enabled?.value === false ? named('autoMemoryEnabled', enabled) : undefined;
}

/** An unusable `autoMemoryDirectory` means the default folder, not the next layer's value. */
function chosenDir({ world: { env, paths }, settings }: Session): string | undefined {
  const value = settings.get(['autoMemoryDirectory'])?.value;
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
