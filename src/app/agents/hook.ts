import { appOf } from '../../core/connect/apps';
import { hasHook } from '../../core/connect/connections';
import { parseJson } from '../../core/model/jsonFile';
import { lookOnce } from '../lens';
import { briefing } from './briefing';
import { Served } from './served';
import { projectsAmong } from './workingFolder';

/** At one character more, Claude Code gives the model a file's path and only the start of the text. */
const LIMIT = 10_000;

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
  const starts = loadsIndexItself ? [] : projectsAmong(world, named.length > 0 ? named : [cwd]).slice(0, 1);
  const [served, hook] = [new Served(snapshot, { starts }), appOf(id).hook?.(world)];
  const within = (units: number): string => {
    const text = briefing(served, units);
    const excess = hook?.countsBytes ? Buffer.byteLength(text) / LIMIT : 0;
    return excess > 1 ? within(Math.floor(text.length / excess)) : text;
  };
  const text = within(LIMIT);
  return (text && hook?.answer(text)) || {};
}
