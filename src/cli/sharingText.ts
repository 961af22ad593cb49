import { type SharingReport, type SyncStatus, sharingLines } from '../protocol/sharing';
import { diffText } from './diffText';
import { colors, printable, shellWord, shortPath } from './terminal';

type Unmatched = SharingReport['unmatched'][number];

export function sharingText(report: SharingReport, sayUnmatched: (folder: Unmatched) => string): string {
  const { title, changes, notes, unmatched, written } = report;
  const lines = sharingLines(report, shortPath).map(printable);
  return [
    colors.bold(printable(title)),
    '',
    ...(written || changes.length === 0 ? [] : [diffText(changes), '']),
    ...(lines.length > 0 ? lines : ['No memory takes part.']).map((line) =>
      /^ {2}[HC]/.test(line) ? colors.yellow(line) : line,
    ),
    '',
    ...[...notes, ...unmatched.map(sayUnmatched)].map((note) => colors.yellow(printable(note))),
    closing(report),
  ].join('\n');
}

export function onlyOnRemote({ name, project, matchedBy }: Unmatched): string {
  if (project) {
    const dir = shortPath(project);
    return `The remote has ${name}, which is ${dir} by ${matchedBy}. To confirm that: --add ${shellWord(dir)}`;
  }
  const flags = name === 'personal' ? '--personal' : `--add DIR --as ${shellWord(name)}`;
  return `The remote has ${name}, which is not synced here. To get it: ${flags}`;
}

export function onlyInBundle({ name }: Unmatched): string {
  return `${name} is not imported, since it has no one project here. To give it one: --into ${shellWord(name)}=DIR`;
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

function closing({ written, token, ids }: SharingReport): string {
  if (!written)
    return `Nothing is written or sent yet. Add --write to do this, and --expect ${token} to insist on exactly this.`;
  if (ids.length === 0) return 'Done.';
  const which = ids.length > 1 ? 'ID --write, with an id from `memlens history --all`' : `${ids[0]} --write`;
  return `Done.\nTo take back what came in: memlens undo ${which}`;
}
