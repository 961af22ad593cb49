import type { Memory } from '../../core/model/memory';
import type { Opens, World } from '../../core/model/world';
import { orRefusal } from '../../core/refusal';
import { count } from '../../core/text/figures';
import { foldersOfMemory, type StartIn } from '../../core/transcripts/folders';
import { type OpenTimes, opensOf } from '../../core/transcripts/opens';
import { atOnce } from '../../host/steps';
import type { Activities } from '../../host/transcripts/activities';
import { localTime } from '../../protocol/history';
import type { UsageReport } from '../../protocol/transcripts';
import { followRenames } from './renames';

/** Sees to it that the transcripts in some folders get read: now, or in the background. */
export type CatchUp = (folders: readonly string[]) => void;

/** The `opensIn` of one look. */
export function opensPort(world: World, startIn: StartIn, activities: Activities, catchUp?: CatchUp): World['opensIn'] {
  const known = new Map<string, { folders: string[]; revision: string; opens?: Opens }>();
  // A history from a later release tells nothing, and the counts are still worth having.
  const follow = (dir: string, opened: OpenTimes, since: number): void =>
    void orRefusal(() => followRenames(world, dir, opened, since));
  return (dir) => {
    const last = known.get(dir);
    const folders = last?.folders ?? foldersOfMemory(world, startIn, dir);
    if (catchUp) catchUp(folders);
    else if (!last) atOnce(activities.catchUp(folders));
    const revision = activities.revisionOf(folders);
    const opens = last?.revision === revision ? last.opens : opensOf(world, dir, activities.known(folders), follow);
    known.set(dir, { folders, revision, opens });
    return opens;
  };
}

/** Most opened first. */
export function usageReport(world: World, { dir, noteFiles }: Memory): UsageReport {
  const opens = world.opensIn?.(dir);
  const iso = (time: number): string => new Date(time).toISOString();
  const notes = noteFiles.map(({ path }) => ({ path, opened: (opens?.of(path) ?? []).map(iso) }));
  return {
    memoryDir: dir,
    period: opens ? { from: iso(opens.from), to: iso(opens.to), conversations: opens.conversations } : null,
    notes: notes.sort((a, b) => b.opened.length - a.opened.length),
  };
}

export function periodOf({ from, to, conversations }: Opens): string {
  const [first, last] = [from, to].map(dayOf);
  return `${count(conversations, 'conversation')} ${first === last ? `on ${first}` : `from ${first} to ${last}`}`;
}

export function opensLabel(opens: Opens, path: string): string {
  const times = opens.of(path);
  return times[0] === undefined ? 'never opened' : `opened ${times.length}×, last ${dayOf(times[0])}`;
}

export function opensSentence(opens: Opens, path: string): string {
  const times = opens.of(path);
  const latest = times.slice(0, 3).map(localTime).join(', ');
  return times.length === 0
    ? `Claude did not open it in the ${periodOf(opens)}.`
    : `Claude opened it ${count(times.length, 'time')} in ${periodOf(opens)}: ${latest}${times.length > 3 ? ', …' : '.'}`;
}

function dayOf(time: number): string {
  return localTime(time).slice(0, 10);
}
