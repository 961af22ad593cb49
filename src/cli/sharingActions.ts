import { lookOnce } from '../app/lens';
import { syncStatus } from '../app/sharing/status';
import { Refusal } from '../app/snapshot';
import { needsAttention, type SharingReport } from '../protocol/sharing';
import { FINDINGS, printReport, working } from './output';
import { passphrase } from './passphrase';
import type { BundleOptions, SyncOptions } from './sharingCommands';
import { bundleText, statusText, syncText } from './sharingText';

export async function sync({ status, json, ...request }: SyncOptions): Promise<void> {
  const start = process.cwd();
  if (status) return printReport(syncStatus(lookOnce(), start), { json }, statusText);
  // The line is ended, since git may ask for a password below it.
  working('Asking the remote…\n');
  const report = await (await import('../app/sharing/sync')).syncMemory(lookOnce, { ...request, start });
  conclude(report, json, () => syncText(report, request));
  if (request.write && !report.written)
    throw new Refusal('bad-flag', 'This is a first push, so it was only shown. Run the same command again to make it.');
}

export async function exportTo(file: string, { project, json, ...options }: BundleOptions): Promise<void> {
  working('Reading memory…');
  const { exportMemory } = await import('../app/sharing/exporting');
  const request = {
    ...options,
    file,
    projects: options.projects ? project : [],
    start: process.cwd(),
    passphrase: () => passphrase(true),
  };
  conclude(await exportMemory(lookOnce(), request), json);
}

export async function importFrom(file: string, { into, json, ...options }: BundleOptions): Promise<void> {
  const { importMemory } = await import('../app/sharing/importing');
  const request = { ...options, file, into: new Map(into), start: process.cwd(), passphrase: () => passphrase(false) };
  conclude(await importMemory(lookOnce, request), json);
}

function conclude(report: SharingReport, json?: boolean, textOf = bundleText): void {
  printReport(report, { json }, textOf);
  if (needsAttention(report)) process.exitCode = FINDINGS;
}
