import { resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { keep, purge } from '../app/history/actions';
import { catchUp, catchUpOn } from '../app/history/recording';
import { changeReport, fileNamed, historyReport, versionsReport } from '../app/history/reports';
import { lookOnce } from '../app/lens';
import { Refusal, type Snapshot } from '../app/snapshot';
import { type HistoryReport, type PurgeRequest, waysPast } from '../protocol/history';
import { type ChangeOptions, change } from './change';
import type { HistoryOptions, KeepOptions, PurgeOptions, UndoOptions } from './historyCommands';
import { changeText, historyText, keepText, newAgainText, purgeText, versionsText } from './historyText';
import { printReport, REFUSED, warn, working } from './output';
import { printable } from './terminal';

const WAYS_PAST = {
  keepBoth: 'Add --keep-both to put the earlier text beside the later one.',
  withLater: 'Add --with-later to undo the later change too.',
};

export async function history(dir: string | undefined, options: HistoryOptions): Promise<void> {
  const snapshot = lookOnce();
  const start = snapshot.requireFolder(resolve(dir ?? '.'));
  const roots = options.all ? snapshot.allMemory().flatMap(({ root }) => root ?? []) : [];
  await catchUpOrWarn(snapshot, [start, ...roots]);
  const whole = options.all ? historyReport(snapshot) : historyOf(snapshot, dir);
  const report = { ...whole, changes: whole.changes.filter((change) => change.new || !options.new) };
  printReport(report, options, () => historyText(report, options.new === true));
}

function historyOf(snapshot: Snapshot, dir?: string): HistoryReport {
  const start = resolve(dir ?? '.');
  const own = historyReport(snapshot, start);
  // Outside any project, there is nothing to narrow the list to.
  const nowhere = dir === undefined && own.changes.length === 0 && !snapshot.context(start).memory.index;
  return nowhere ? historyReport(snapshot) : own;
}

export function show(id: string, options: HistoryOptions): void {
  printReport(changeReport(lookOnce(), id), options, changeText);
}

/** It records nothing first, so that it keeps no change which the user has had no chance to see. */
export async function keepChanges(ids: readonly string[], options: KeepOptions): Promise<void> {
  const { all = false, allProjects = false, undo: undoes = false } = options;
  if ((all || allProjects) === ids.length > 0)
    throw new Refusal('bad-flag', `Give the ids of the changes${undoes ? '' : ' to keep, or --all'}.`);
  const snapshot = lookOnce();
  const newIn = (start?: string): string[] =>
    historyReport(snapshot, start).changes.flatMap((change) => (change.new ? change.id : []));
  const changes = await keep(snapshot, ids.length > 0 ? ids : newIn(allProjects ? undefined : resolve('.')), {
    undo: undoes,
  });
  const changed = changes.map(({ id }) => id);
  if (undoes) printReport({ new: changed }, options, () => newAgainText(changes));
  else printReport({ kept: changed }, options, () => keepText(changes, all && !allProjects ? newIn().length : 0));
}

export async function undo(ids: readonly string[], options: UndoOptions): Promise<void> {
  const { keepBoth, withLater } = options;
  await catchUpOn(lookOnce(options.managedDir), ids).catch((error: unknown) => {
    // A history that cannot be written to can still be previewed, and the write is refused by itself.
    if (!(error instanceof Refusal)) throw error;
  });
  await change({ op: 'undo', ids, keepBoth, withLater }, options).catch((error: unknown) => {
    if (!(error instanceof Refusal) || !error.laterWrite) throw error;
    const ways = waysPast(error.laterWrite.path, options).map((way) => WAYS_PAST[way]);
    throw new Refusal(error.code, [error.message, ...ways].join(' '), error.laterWrite);
  });
}

export async function versions(file: string, options: ChangeOptions & { restore?: string }): Promise<void> {
  const { write, restore } = options;
  if (write && restore === undefined) throw new Refusal('bad-flag', '--write has nothing to write without --restore.');
  const snapshot = lookOnce();
  await catchUpOrWarn(snapshot, [resolve('.')]);
  const path = fileNamed(snapshot, resolve('.'), file);
  if (restore !== undefined) return change({ op: 'restoreVersion', path, version: restore }, options);
  printReport(versionsReport(snapshot, path), options, versionsText);
}

export async function purgeHistory(file: string | undefined, options: PurgeOptions): Promise<void> {
  const { secret, secrets, write = false } = options;
  if ((file === undefined) === (secret === undefined && !secrets))
    throw new Refusal('bad-flag', 'Give one of a file, --secret and --secrets.');
  const snapshot = lookOnce();
  await catchUp(snapshot, []);
  const request: PurgeRequest =
    file !== undefined
      ? { path: fileNamed(snapshot, resolve('.'), file) }
      : secret === undefined
        ? { recognised: true }
        : { secret: secret === '-' ? await text(process.stdin) : secret };
  working('Searching the history…');
  printReport(await purge(snapshot, request, write), options, (report) => purgeText(report, write));
}

/** A history that cannot be written to can still be read. */
async function catchUpOrWarn(snapshot: Snapshot, starts: readonly string[]): Promise<void> {
  working('Looking for changes…');
  await catchUp(snapshot, starts).catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
    warn(`memlens: Outside changes were not recorded. ${printable(error.message)}`);
    process.exitCode = REFUSED;
  });
}
