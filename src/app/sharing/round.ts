import { realOf } from '../../core/model/world';
import { orRefusal, Refusal } from '../../core/refusal';
import type { Answer } from '../../core/sharing/deletions';
import { lostFiles } from '../../core/sharing/losses';
import type { Merged } from '../../core/sharing/mergeFolder';
import { PERSONAL } from '../../core/sharing/names';
import { type Notice, notice, withNotices } from '../../core/sharing/notices';
import { type Outgoing, outgoingOf } from '../../core/sharing/outgoing';
import type { Chosen, Progress } from '../../core/sharing/syncState';
import type { Remote } from '../../host/sharing/remote';
import type { FolderReport } from '../../protocol/sharing';
import type { Summary } from '../../protocol/summary';
import { judged } from '../changes/judging/judgedPlan';
import { journalOf } from '../history/recording';
import type { Snapshot } from '../snapshot';
import { nameOf, noticesFile } from './layout';
import { type Meeting, meet } from './meeting';
import { OwnChangeReader } from './ownChanges';
import { LocalProjects } from './projects';
import { folderReport } from './reports';

/** What the user has asked of a sync. */
export interface Terms {
  readonly folders: readonly Chosen[];
  /** These are chosen too, but take no part until the user has said what they are. */
  readonly doubted: readonly Chosen[];
  readonly answer?: Answer;
}

/** What one meeting of a folder with the remote comes to. */
export interface Exchange {
  readonly chosen: Chosen;
  readonly merged: Merged;
  /** By path on the remote, with null for a deletion. */
  readonly outgoing: ReadonlyMap<string, string | null>;
  /** Once the plan is written. */
  readonly progress: Progress;
  readonly report: FolderReport;
}

export interface Round {
  readonly exchanges: readonly Exchange[];
  /** By key. A folder that only waits for an answer has a report, and no exchange. */
  readonly reports: ReadonlyMap<string, FolderReport>;
  /** The names of the chosen folders that cannot take part. A note says why. */
  readonly skipped: readonly string[];
  readonly notes: readonly string[];
}

type Sorted = Meeting & { readonly outgoing: Outgoing };

/** Plans an exchange for each chosen folder, and says why any other has to wait. Nothing is written. */
export async function planRound(
  snapshot: Snapshot,
  remote: Remote,
  head: string | undefined,
  { folders, doubted, answer }: Terms,
  pause: () => Promise<void>,
): Promise<Round> {
  const { world } = snapshot;
  const local = new LocalProjects(snapshot, world.env.home);
  const isChosen = (path: string): boolean => folders.some(({ key }) => path.startsWith(`${key}/`));
  const tree = await remote.read(head, isChosen);
  const bases = new Map([[head, tree]]);
  // A history that was rewritten or replaced says nothing of what has been deleted.
  for (const base of new Set(folders.map(({ progress }) => progress?.base)))
    if (!bases.has(base) && (await remote.leadsTo(base, head))) bases.set(base, await remote.read(base, isChosen));
  const marks = folders.flatMap(({ progress }) => (progress ? (progress.lastChange ?? 0) : []));
  const history = new OwnChangeReader(journalOf(snapshot), world.paths, marks);

  const meetings: Meeting[] = [];
  const notes: string[] = [];
  const skipped: string[] = [];
  const stalled = doubted.flatMap(({ progress }) => progress?.dir ?? []);
  for (const chosen of folders) {
    await pause();
    const { key, root, progress } = chosen;
    const memory = key === PERSONAL ? snapshot.personal : orRefusal(() => local.memoryOf(root ?? ''));
    const dir = memory instanceof Refusal ? undefined : realOf(world, memory.dir);
    const rival = meetings.find((other) => other.dir === dir);
    if (memory instanceof Refusal || rival) {
      const why = memory instanceof Refusal ? memory.why : `It shares its memory folder with ${rival?.name}.`;
      notes.push(`${nameOf(key)} is left out. ${why}`);
      skipped.push(nameOf(key));
      if (progress && !rival) stalled.push(progress.dir);
    } else meetings.push(meet({ snapshot, head: tree, bases, history, answer }, chosen, memory));
  }

  const paused = meetings.filter(({ decision }) => decision.isPaused);
  const going = meetings.filter((meeting) => !paused.includes(meeting));
  const exchanges = outgoingOf(world, going, [...stalled, ...paused.map(({ dir }) => dir)]).map((sorted) =>
    exchangeOf(snapshot, sorted, head, history.lastId),
  );
  const reports = new Map(exchanges.map(({ chosen, report }) => [chosen.key, report]));
  for (const { name, chosen, memory, decision } of paused) {
    const about = { name, root: chosen.root, memory };
    reports.set(
      chosen.key,
      folderReport(world, { ...about, heldBack: new Map(), waiting: decision.waiting, isPaused: true }),
    );
  }
  return { exchanges, reports, skipped, notes: [...notes, ...going.flatMap(({ merged }) => merged.plan.notes)] };
}

/** The folders are judged together, since text moves between them. */
export function summaryOfRound(snapshot: Snapshot, start: string, { exchanges }: Round): Summary {
  const changes = exchanges.flatMap(({ merged }) => merged.plan.changes);
  return judged(snapshot, start, { title: 'Sync', changes, notes: [] }).summary;
}

function exchangeOf({ world }: Snapshot, sorted: Sorted, head: string | undefined, lastId: number): Exchange {
  const { chosen, memory, dir, merged, remote, decision, earlier, unmerged, leftBehind } = sorted;
  const { key, root } = chosen;
  const { files, heldBack } = sorted.outgoing;
  const waiting = new Map([...decision.waiting].filter(([name]) => merged.texts.get(name) !== remote.get(name)));
  const untold = files.size > 0 ? noticesOfMerges(sorted) : [];
  const notices = [...untold, ...notice('deleted', deletedBy(sorted))];
  const outgoing = new Map([...files].map(([name, text]) => [`${key}/${name}`, text]));
  if (notices.length > 0) outgoing.set(...noticesFile(key, withNotices(sorted.notices, notices)));

  // The history has to explain a deletion until the remote has taken it, which a failed push may put off.
  const hasDeletions = waiting.size > 0 || [...remote.keys()].some((name) => !merged.texts.has(name));
  const progress = {
    dir,
    base: head,
    unmerged,
    lastChange: hasDeletions ? (earlier?.lastChange ?? 0) : lastId,
    lastAnswered: lastId,
    asked: [...waiting.keys()],
    untold,
    ownLinesIn: ownLinesByCopy(sorted),
  };
  const actions = [...files].map(
    ([name, text]) => ({ name, action: text === null ? 'delete' : remote.has(name) ? 'change' : 'add' }) as const,
  );
  const about = { name: sorted.name, root, memory };
  const report = folderReport(world, { ...about, merged, outgoing: actions, heldBack, waiting, leftBehind });
  return { chosen, merged, outgoing, progress, report };
}

/** Those of this merge and of any whose push has failed. They name no file that the remote does not have. */
function noticesOfMerges({ earlier, merged, remote, outgoing }: Sorted): Notice[] {
  const isKnown = (name: string): boolean => remote.has(name) || outgoing.files.has(name);
  return [...(earlier?.untold ?? []), ...merged.notices]
    .map(({ kind, names }) => ({ kind, names: names.filter(isKnown) }))
    .filter(({ names }) => names.length > 0);
}

/** The files that a push deletes or empties. */
function deletedBy({ remote, outgoing: { files } }: Sorted): string[] {
  if (files.size === 0) return [];
  const after = new Map(remote);
  for (const [name, text] of files) {
    if (text === null) after.delete(name);
    else after.set(name, text);
  }
  return [...[...remote.keys()].filter((name) => !after.has(name)), ...lostFiles(remote, after)];
}

function ownLinesByCopy({ earlier, merged }: Meeting): Progress['ownLinesIn'] {
  const open = Object.entries(earlier?.ownLinesIn ?? {}).filter(([copy]) => merged.texts.has(copy));
  const added = merged.conflicts.flatMap(({ copy, ownLinesIn }) => (copy && ownLinesIn ? [[copy, ownLinesIn]] : []));
  return Object.fromEntries([...open, ...added]);
}
