import { remember } from '../../core/lists';
import type { Context } from '../../core/model/context';
import { findCheckout } from '../../core/model/locations';
import { dataDir } from '../../core/model/ownData';
import { realOf } from '../../core/model/world';
import { redact } from '../../core/plan/settingsValues';
import { ChangeLog } from '../../host/history/changeLog';
import { OURS } from '../../host/history/formats';
import { type Change, findChange, isNew, lostIn } from '../../host/history/undo';
import { changeToVersion, versionsOf } from '../../host/history/versions';
import type { FileText } from '../../protocol/changes';
import type { ChangeReport, ChangeSummary, HistoryReport, VersionsReport } from '../../protocol/history';
import { fileTexts } from '../changes/fileTexts';
import type { Snapshot } from '../snapshot';
import { journalOf } from './recording';

/** With a start folder, the changes to its project, its memory and the user's files that load there. */
export function historyReport(snapshot: Snapshot, start?: string): HistoryReport {
  const journal = journalOf(snapshot);
  const concerns = start === undefined ? () => true : concernsOf(snapshot.context(snapshot.requireFolder(start)));
  const log = new ChangeLog(journal, snapshot.world);
  return {
    changes: log.listed.map((change) => summaryIn(log, change)).filter((change) => change.paths.some(concerns)),
    interrupted: journal.entries('pending').map(({ title }) => title),
  };
}

export function changeReport(snapshot: Snapshot, id: string): ChangeReport {
  const log = new ChangeLog(journalOf(snapshot), snapshot.world);
  const change = findChange(log.journal, id, log.all);
  const { files, entries } = log.partsOf(change);
  // What release 1.0.0 stored is redacted only by the next command that may write.
  const shown = files.map((file) => (change.author === OURS ? redact(file, log.journal.dataDir) : file));
  return { ...summaryIn(log, change), files: [...fileTexts(shown), ...fileTexts(entries)] };
}

export function versionsReport(snapshot: Snapshot, file: string): VersionsReport {
  const journal = journalOf(snapshot);
  const path = realOf(snapshot.world, file);
  return {
    path,
    versions: versionsOf(journal, path).map(({ id, time, change, text, binary }) => ({
      id,
      time: new Date(time).toISOString(),
      change: change ? summaryOf(change) : null,
      bytes: text === null ? null : Math.floor(journal.texts.size(text) * (binary ? 0.75 : 1)),
    })),
  };
}

/** A path from `start`, or else the name of one of its notes, whether or not the file is still there. */
export function fileNamed(snapshot: Snapshot, start: string, name: string): string {
  const { world } = snapshot;
  const path = world.paths.resolve(start, name);
  const isKnown = (other: string): boolean => versionsOf(journalOf(snapshot), realOf(world, other)).length > 0;
  if (world.files.stat(path) || isKnown(path)) return path;
  const { dir } = snapshot.context(start).memory;
  return [name, `${name}.md`].map((note) => world.paths.resolve(dir, note)).find(isKnown) ?? path;
}

/** A version beside the file as it is now. */
export function versionText(snapshot: Snapshot, file: string, id: string): FileText {
  const { path, before, after, binary } = changeToVersion(journalOf(snapshot), realOf(snapshot.world, file), id);
  return { path, before: after, after: before, binary };
}

/** With the index among its paths, if it has a share in a change to that. */
export function summaryIn(log: ChangeLog, change: Change): ChangeSummary {
  return { ...summaryOf(change), paths: log.pathsOf(change) };
}

export function summaryOf(change: Change): ChangeSummary {
  const { id, time, author, via = null, title, files, undone, undoes, alsoUndoes, claude, alerts = [] } = change;
  // A move keeps a file's time, and a copy may carry one from the future.
  const own = files.find(({ written, moved }) => written !== undefined && !moved)?.written;
  const deleted = lostIn(change, (after) => after === null);
  const isPlausible = own !== undefined && own >= (change.since ?? 0) && own <= Date.parse(time);
  return {
    id,
    time,
    author,
    via,
    title,
    paths: files.map(({ path }) => path),
    deleted: deleted.length > 0 ? deleted : undefined,
    undone,
    undoes: undoes ?? null,
    alsoUndoes,
    // A copy of a note carries the stamp of its original.
    written:
      (claude?.shared && claude.shownBy === 'front matter' ? undefined : claude?.time) ??
      (isPlausible ? new Date(own).toISOString() : time),
    conversation: claude?.conversation ?? null,
    shownBy: claude?.shownBy ?? null,
    alerts: claude?.shared ? [...alerts, 'Not all of this change may be Claude’s.'] : alerts,
    new: isNew(change),
  };
}

/** Whether a file is the project's, its memory's or the user's own. A project that lies inside it is another. */
export function concernsOf(context: Context): (path: string) => boolean {
  const { world, session, memory, subagents } = context;
  const { paths } = world;
  const real = (folder: string): string => realOf(world, folder);
  const [config, projects] = [real(session.config.dir), real(session.config.projectsDir)];
  const memories = [...[memory, ...subagents.map((agent) => agent.memory)].map(({ dir }) => dir), dataDir(world)].map(
    real,
  );
  // The home folder holds every project, so of its files only those count that load at the start.
  const roots = [session.root, session.projectRoot]
    .map(real)
    .filter((root) => !paths.contains(root, real(world.env.home)));
  const atStart = new Set(context.launch.map(({ path }) => real(path)));
  const repositories = new Map<string, string>();
  const isOwn = (path: string): boolean => {
    const root = roots.find((folder) => paths.contains(folder, path));
    if (root === undefined) return roots.length > 0 ? context.loadedAs(path) !== undefined : atStart.has(path);
    // A repository inside a repository is a submodule or a worktree of it.
    if (session.gitRoot) return true;
    const folder = paths.dirname(path);
    return remember(repositories, folder, () => findCheckout(world, folder).gitRoot ?? '') === '';
  };
  return (path) =>
    memories.some((folder) => paths.contains(folder, path)) ||
    (!paths.contains(projects, path) && (paths.contains(config, path) || isOwn(path)));
}
