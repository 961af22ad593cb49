import { createInterface } from 'node:readline';
import { lookOnce } from '../app/lens';
import { syncStatus } from '../app/sharing/status';
import { Refusal } from '../app/snapshot';
import { type SharingReport, type SyncStatus, sharingLines } from '../protocol/sharing';
import { diffText } from './planText';
import type { BundleOptions, SyncOptions } from './sharingCommands';
import { colors, printable, shortPath, toJson } from './terminal';

type Unmatched = SharingReport['unmatched'][number];

const label = (path: string): string => shortPath(path) || '.';

export async function sync({ status, json, ...request }: SyncOptions): Promise<void> {
  const start = process.cwd();
  if (status) {
    const report = syncStatus(lookOnce(), start);
    console.log(json ? toJson(report) : statusText(report));
    return;
  }
  const report = await (await import('../app/sharing/sync')).syncMemory(lookOnce, { ...request, start });
  print(report, json, ({ name, project, matchedBy }) =>
    project
      ? `The remote has ${name}, which is ${label(project)} by ${matchedBy}. To confirm that: --add ${label(project)}`
      : `The remote has ${name}, which is not synced here. To get it: ${name === 'personal' ? '--personal' : `--add DIR --as ${name}`}`,
  );
  if (request.write && !report.written)
    throw new Refusal('bad-flag', 'This is a first push, so it was only shown. Run the same command again to make it.');
}

export async function exportTo(file: string, { project, json, ...options }: BundleOptions): Promise<void> {
  const { exportMemory } = await import('../app/sharing/exporting');
  const request = {
    ...options,
    file,
    projects: options.projects ? project : [],
    start: process.cwd(),
    passphrase: () => passphrase(true),
  };
  print(await exportMemory(lookOnce(), request), json);
}

export async function importFrom(file: string, { into, json, ...options }: BundleOptions): Promise<void> {
  const { importMemory } = await import('../app/sharing/importing');
  const request = { ...options, file, into: new Map(into), start: process.cwd(), passphrase: () => passphrase(false) };
  print(
    await importMemory(lookOnce, request),
    json,
    ({ name }) => `${name} is not imported, since it has no one project here. To give it one: --into ${name}=DIR`,
  );
}

function print(report: SharingReport, json?: boolean, sayUnmatched = ({ name }: Unmatched): string => name): void {
  const { title, folders, changes, notes, unmatched, token, written, ids } = report;
  const lines = sharingLines(report, label).map(printable);
  const closing = written
    ? [
        'Done.',
        ...(ids.length > 0
          ? [
              `To take back what came in: memlens undo ${ids.length > 1 ? 'ID --write, with an id from `memlens history --all`' : `${ids[0]} --write`}`,
            ]
          : []),
      ]
    : [`Nothing is written or sent yet. Add --write to do this, and --expect ${token} to insist on exactly this.`];
  const text = [
    colors.bold(printable(title)),
    '',
    ...(written || changes.length === 0 ? [] : [diffText(changes), '']),
    ...(lines.length > 0 ? lines : ['No memory takes part.']).map((line) =>
      /^ {2}[HC]/.test(line) ? colors.yellow(line) : line,
    ),
    '',
    ...[...notes, ...unmatched.map(sayUnmatched)].map((note) => colors.yellow(printable(note))),
    ...closing,
  ];
  console.log(json ? toJson(report) : text.join('\n'));
  process.exitCode = folders.some(({ heldBack, conflicts }) => heldBack.length + conflicts.length > 0) ? 1 : 0;
}

function statusText({ remote, personal, projects }: SyncStatus): string {
  return [
    `Remote: ${remote ?? 'none yet. Name one with --remote URL.'}`,
    `Personal memory ${personal ? 'travels' : 'stays here'}.`,
    ...projects.map(({ root, name }) => `${label(root)} ${name ? `travels as ${name}` : 'stays here'}.`),
  ]
    .map(printable)
    .join('\n');
}

/** It is never an argument, which other users could see. */
async function passphrase(isNew: boolean): Promise<string> {
  const given = process.env.MEMLENS_PASSPHRASE ?? (process.stdin.isTTY ? await typed(isNew) : await firstLine());
  if (given !== '') return given;
  throw new Refusal(
    'bad-input',
    'A passphrase is needed. Type it, or give it in MEMLENS_PASSPHRASE or on standard input.',
  );
}

async function typed(twice: boolean): Promise<string> {
  const { default: password } = await import('@inquirer/password');
  const ask = (message: string): Promise<string> => password({ message }, { output: process.stderr }).catch(() => '');
  const first = await ask('Passphrase:');
  if (!twice || first === '' || first === (await ask('Once more:'))) return first;
  throw new Refusal('bad-input', 'The two passphrases differ, so no bundle was written.');
}

async function firstLine(): Promise<string> {
  for await (const line of createInterface({ input: process.stdin })) return line;
  return '';
}
