import { appOf } from '../../core/connect/apps';
import { hasHook } from '../../core/connect/connections';
import { parseJson } from '../../core/model/jsonFile';
import { lookOnce } from '../lens';
import { briefing } from './briefing';
import { Served } from './served';
import { projectAmong } from './workingFolder';

/** The answer to an app's session-start event. `input` is what the app has written to the hook. */
export function hookAnswer(id: string, input: string, cwd: string): object {
  const snapshot = lookOnce();
  const { world } = snapshot;
  const event = parseJson(world, input).values;
  // Cursor runs Claude Code's hooks beside its own.
  const isBorrowed = 'cursor_version' in event && id !== 'cursor';
  if (isBorrowed && hasHook(world, 'cursor')) return {};
  const named = [event.workspace_roots, event.workspaceRoots, event.cwd]
    .flat()
    .filter((one) => typeof one === 'string');
  const loadsIndexItself = id === 'claude-code' && !isBorrowed;
  const start = loadsIndexItself ? undefined : projectAmong(named.length > 0 ? named : [cwd]);
  const text = briefing(new Served(snapshot, { start }));
  return (text && appOf(id).hook?.(world)?.answer(text)) || {};
}
