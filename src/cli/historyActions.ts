import { resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { keep, purge } from '../app/history/actions';
import { catchUp, journalOf } from '../app/history/recording';
import { changeReport, historyReport, versionsReport } from '../app/history/reports';
import { lookOnce } from '../app/lens';
import { Refusal, type Snapshot } from '../app/snapshot';
import type { PurgeRequest } from '../protocol/history';
import type { ChangeOptions } from './change';
import type { HistoryOptions, PurgeOptions } from './historyCommands';
import { changeText, historyText, purgeText, versionsText } from './historyText';
import { printable, toJson } from './terminal';

export async function history(dir: string | undefined, options: HistoryOptions): Promise<void> {
  const snapshot = lookOnce();
  const start = snapshot.requireFolder(resolve(dir ?? '.'));
  const roots = options.all ? snapshot.allMemory().flatMap(({ root }) => root ?? []) : [];
  await catchUpOrWarn(snapshot, [start, ...roots]);
  const own = options.all ? undefined : historyReport(snapshot, start);
  // Outside any project, there is nothing to narrow the list to.
  const nowhere = dir === undefined && own?.changes.length === 0 && !snapshot.context(start).memory.index;
  const whole = own && !nowhere ? own : historyReport(snapshot);
  const report = { ...whole, changes: whole.changes.filter((change) => change.new || !options.new) };
  console.log(options.json ? toJson(report) : historyText(report, options.new === true));
}

export function show(id: string, { json }: HistoryOptions): void {
  const report = changeReport(lookOnce(), id);
  console.log(json ? toJson(report) : changeText(report));
}

export async function keepChanges(ids: readonly string[], { all = false, json }: HistoryOptions): Promise<void> {
  if (all === ids.length > 0) throw new Refusal('bad-flag', 'Give the ids of the changes to keep, or --all.');
  const snapshot = lookOnce();
  const kept = await keep(journalOf(snapshot), all ? historyReport(snapshot).changes.map(({ id }) => id) : ids);
  console.log(json ? toJson({ kept }) : kept.length > 0 ? `Kept ${kept.join(', ')}.` : 'None of them was new.');
}

export async function versions(path: string, { json, write }: ChangeOptions): Promise<void> {
  if (write) throw new Refusal('bad-flag', '--write has nothing to write without --restore.');
  const snapshot = lookOnce();
  await catchUpOrWarn(snapshot, [resolve('.')]);
  const report = versionsReport(snapshot, path);
  console.log(json ? toJson(report) : versionsText(report));
}

export async function purgeHistory(file: string | undefined, options: PurgeOptions): Promise<void> {
  const { secret, secrets, json, write = false } = options;
  if ((file === undefined) === (secret === undefined && !secrets))
    throw new Refusal('bad-flag', 'Give one of a file, --secret and --secrets.');
  const request: PurgeRequest =
    file !== undefined
      ? { path: resolve(file) }
      : secret === undefined
        ? { recognised: true }
        : { secret: secret === '-' ? await text(process.stdin) : secret };
  const snapshot = lookOnce();
  await catchUp(snapshot, []);
  const report = await purge(snapshot, request, write);
  console.log(json ? toJson(report) : purgeText(report, write));
}

/** A history that cannot be written to can still be read. */
async function catchUpOrWarn(snapshot: Snapshot, starts: readonly string[]): Promise<void> {
  await catchUp(snapshot, starts).catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
    console.error(`memlens: Outside changes were not recorded. ${printable(error.message)}`);
    process.exitCode = 2;
  });
}
