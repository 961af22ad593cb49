import { type AutoMemory, findAutoMemory } from '../model/autoMemory';
import { type Session, startSession } from '../model/session';
import type { Draft } from '../plan/draft';
import { Refusal } from '../refusal';
import { setJson } from './jsonEdits';

type SettingsScope = 'user' | 'project' | 'local';

export function describeAutoMemory({ offBy, decidedBy }: AutoMemory): string {
  return `${offBy ? 'off' : 'on'}, ${decidedBy ? `decided by ${decidedBy}` : 'which is the default'}`;
}

/** Without a scope, it changes this project alone, and only if that is needed. */
export function switchAutoMemory(draft: Draft, session: Session, on: boolean, scope?: SettingsScope): void {
  const { paths } = draft.world;
  const before = findAutoMemory(session);
  if (!scope && !before.offBy === on) {
    draft.note(`Auto memory is already ${describeAutoMemory(before)}.`);
    return;
  }
  const { config, cwd, projectRoot, flags } = session;
  const files = {
    user: paths.join(config.dir, 'settings.json'),
    project: paths.join(cwd, '.claude', 'settings.json'),
    local: paths.join(
      paths.same(projectRoot, draft.world.env.home) ? cwd : projectRoot,
      '.claude',
      'settings.local.json',
    ),
  };
  const path = files[scope ?? 'local'];
  const problem = session.settings.layers.find((layer) => layer.path === path)?.problem;
  if (problem && 'cause' in problem)
    throw new Refusal('bad-input', `Claude Code ignores ${path}, because ${problem.cause}. Mend that first.`);
  setJson(draft, path, ['autoMemoryEnabled'], on);

  const after = findAutoMemory(startSession(draft.world, cwd, flags));
  if (!after.offBy === on) draft.note(`Auto memory will be ${describeAutoMemory(after)}.`);
  else if (scope === 'user' || scope === 'project') draft.note(`Here, auto memory stays ${describeAutoMemory(after)}.`);
  else
    throw new Refusal(
      'bad-input',
      `Auto memory is ${describeAutoMemory(after)}, which outranks any setting that Memory Lens may write. Change it there.`,
    );
}
