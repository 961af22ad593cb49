import { type SharingReport, type SyncStatus, sharingLines } from '../protocol/sharing';
import { diffText } from './diffText';
import type { SyncOptions } from './sharingCommands';
import { colors, printable, shellWord, shortPath } from './terminal';

export function syncText(report: SharingReport, { write, remote, personal, add, remove }: SyncOptions): string {
  const { folders, unmatched, written } = report;
  const offers = unmatched.map(({ name, project, matchedBy }) =>
    project || name === 'personal'
      ? `The remote has ${name}, which is ${project ? `${shortPath(project)} by ${matchedBy}` : 'not synced here'}.`
      : `The remote has ${name}, which is not synced here. To get it: --add DIR --as ${shellWord(name)}`,
  );
  const flags = unmatched.flatMap(({ name, project }) =>
    project ? `--add ${shellWord(shortPath(project))}` : name === 'personal' ? '--personal' : [],
  );
  if (flags.length > 0) offers.push(`To get what matches, run this again with: ${flags.join(' ')} --write`);
  const isIdle =
    [remote, personal, add, remove].every((choice) => choice === undefined) &&
    folders.every(({ incoming, outgoing }) => incoming.length + outgoing.length === 0);
  // A first push that was only shown is followed by a refusal, which says what to do.
  const ending = written ? [closing(report)] : write ? [] : [isIdle ? 'There is nothing to carry.' : closing(report)];
  return [...reportLines(report, offers), ...ending].join('\n');
}

export function bundleText(report: SharingReport): string {
  const offers = report.unmatched.map(
    ({ name }) =>
      `${name} is not imported, since it has no one project here. To give it one: --into ${shellWord(name)}=DIR`,
  );
  return [...reportLines(report, offers), closing(report)].join('\n');
}

export function statusText({ remote, personal, projects }: SyncStatus): string {
  return [
    `Remote: ${remote ?? 'none yet. Name one with --remote URL.'}`,
    `Personal memory ${personal ? 'travels' : 'stays here'}.`,
    ...projects.map(({ root, name }) => `${shortPath(root)} ${name ? `travels as ${name}` : 'stays here'}.`),
  ]
    .map(printable)
    .join('\n');
}

function reportLines(report: SharingReport, offers: readonly string[]): string[] {
  const { title, changes, notes, written } = report;
  const lines = sharingLines(report, shortPath).map(printable);
  return [
    colors.bold(printable(title)),
    '',
    ...(written || changes.length === 0 ? [] : [diffText(changes), '']),
    ...(lines.length > 0 ? lines : ['No memory takes part.']).map((line) =>
      /^ {2}(?:Held back|Conflict)/.test(line) ? colors.yellow(line) : line,
    ),
    '',
    ...[...notes, ...offers].map((note) => colors.yellow(printable(note))),
  ];
}

function closing({ written, token, ids }: SharingReport): string {
  if (!written)
    return `Nothing is written or sent yet. Add --write to do this, and --expect ${token} to insist on exactly this.`;
  const undos = ids.toReversed().map((id) => `memlens undo ${id} --write`);
  return undos.length > 0 ? `Done.\nTo take back what came in: ${undos.join('; ')}` : 'Done.';
}
