import { resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { keep, purge } from '../app/history/actions';
import { catchUp, journalOf } from '../app/history/recording';
import { changeReport, fileNamed, historyReport, versionsReport } from '../app/history/reports';
import { lookOnce } from '../app/lens';
import { Refusal, type Snapshot } from '../app/snapshot';
import type { HistoryReport, PurgeRequest } from '../protocol/history';
import { type ChangeOptions, change } from './change';
import type { HistoryOptions, PurgeOptions } from './historyCommands';
import { changeText, historyText, purgeText, versionsText } from './historyText';
import { printReport, REFUSED, warn, working } from './output';
import { printable } from './terminal';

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

export async function keepChanges(ids: readonly string[], { all = false, json }: HistoryOptions): Promise<void> {
  if (all === ids.length > 0) throw new Refusal('bad-flag', 'Give the ids of the changes to keep, or --all.');
  const snapshot = lookOnce();
  const kept = await keep(journalOf(snapshot), all ? historyOf(snapshot).changes.map(({ id }) => id) : ids);
  printReport({ kept }, { json }, () => (kept.length > 0 ? `Kept ${kept.join(', ')}.` : 'None of them was new.'));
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
