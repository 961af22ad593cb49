import type { Context } from '../../core/model/context';
import { dataDir } from '../../core/model/ownData';
import { realOf } from '../../core/model/world';
import { redact } from '../../core/plan/settingsValues';
import { OURS } from '../../host/history/formats';
import { type Change, findChange, listChanges } from '../../host/history/undo';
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
  return {
    changes: listChanges(journal)
      .map(summaryOf)
      .filter((change) => change.paths.some(concerns)),
    interrupted: journal.entries('pending').map(({ title }) => title),
  };
}

export function changeReport(snapshot: Snapshot, id: string): ChangeReport {
  const journal = journalOf(snapshot);
  const change = findChange(journal, id);
  // What release 1.0.0 stored is redacted only by the next command that may write.
  const files = journal
    .changesOf(change)
    .map((file) => (change.author === OURS ? redact(file, journal.dataDir) : file));
  return { ...summaryOf(change), files: fileTexts(files) };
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

export function summaryOf(change: Change): ChangeSummary {
  const { id, time, author, via = null, title, files, undone, undoes, claude, alerts = [] } = change;
  // A move keeps a file's time, and a copy may carry one from the future.
  const own = files.find(({ written, moved }) => written !== undefined && !moved)?.written;
  const isPlausible = own !== undefined && own >= (change.since ?? 0) && own <= Date.parse(time);
  return {
    id,
    time,
    author,
    via,
    title,
    paths: files.map(({ path }) => path),
    undone,
    undoes: undoes ?? null,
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

export function isNew({ author, kept, undone }: Change): boolean {
  return author !== OURS && !kept && !undone;
}

export function concernsOf(context: Context): (path: string) => boolean {
  const { world, session, memory, subagents } = context;
  const { paths } = world;
  const [config, projects] = [realOf(world, session.config.dir), realOf(world, session.config.projectsDir)];
  const memories = [memory, ...subagents.map((agent) => agent.memory)].map(({ dir }) => dir);
  const places = [session.root, session.projectRoot, ...memories, dataDir(world)].map((folder) =>
    realOf(world, folder),
  );
  return (path) =>
    places.some((folder) => paths.contains(folder, path)) ||
    (paths.contains(config, path) && !paths.contains(projects, path)) ||
    (!paths.contains(projects, path) && context.loadedAs(path) !== undefined);
}
