import { join } from 'node:path';
import {
  type Advice,
  confirmingWords,
  conflictWords,
  needsAttention,
  type SharingReport,
  type SyncStatus,
  sharingLines,
  worseIn,
} from '../protocol/sharing';
import { diffText } from './diffText';
import { headLines, worseLines } from './planText';
import type { SyncOptions } from './sharingCommands';
import { colors, printable, shellWord, shortPath } from './terminal';

const ON_UNDOING_A_SYNC =
  'That changes only this machine. The next sync asks before it takes anything from the others.';

export function syncText(report: SharingReport, { write, remote, personal, add, remove }: SyncOptions): string {
  const { folders, written } = report;
  const isIdle =
    [remote, personal, add, remove].every((choice) => choice === undefined) &&
    folders.every(({ incoming, outgoing }) => incoming.length + outgoing.length === 0);
  const lines = reportLines(report, [...offersOf(report), ...questionsOf(report)]);
  if (written) return [...lines, closing(report, ON_UNDOING_A_SYNC)].join('\n');
  // A first push that was only shown is followed by a refusal, which says what to do.
  if (write) return lines.join('\n');
  const idle = needsAttention(report) ? 'There is nothing else to carry.' : 'There is nothing to carry.';
  return [...lines, isIdle ? idle : closing(report)].join('\n');
}

export function bundleText(report: SharingReport): string {
  const offers = report.unmatched.map(({ name, project }) =>
    project
      ? `${name} is not imported. It has the first commit of ${shortPath(project)}. If that is the same project, and not another from the same starter: --into ${shellWord(name)}=${shellWord(project)}`
      : `${name} is not imported, since it has no one project here. To give it one: --into ${shellWord(name)}=DIR`,
  );
  return [...reportLines(report, offers), closing(report)].join('\n');
}

export function statusText({ remote, personal, projects, conflicts }: SyncStatus): string {
  return [
    `Remote: ${remote ?? 'none yet. Name one with --remote URL.'}`,
    `Personal memory ${personal ? 'travels' : 'stays here'}.`,
    ...projects.map(({ root, name }) => `${shortPath(root)} ${name ? `travels as ${name}` : 'stays here'}.`),
    ...conflicts.map((conflict) => `Conflict in ${shortPath(conflict.path)}: ${conflictWords(conflict)}.`),
  ]
    .map(printable)
    .join('\n');
}

function offersOf({ unmatched }: SharingReport): string[] {
  const offers = unmatched.map(({ name, project, matchedBy, isGuess }) => {
    if (project && isGuess)
      return `The remote has ${name}, with the first commit of ${shortPath(project)}. If that is the same project, and not another from the same starter: ${addFlag(project)} --as ${shellWord(name)}`;
    return project || name === 'personal'
      ? `The remote has ${name}, which is ${project ? `${shortPath(project)} by ${matchedBy}` : 'not synced here'}.`
      : `The remote has ${name}, which is not synced here. To get it: --add DIR --as ${shellWord(name)}`;
  });
  const flags = unmatched.flatMap(({ name, project, isGuess }) =>
    project && !isGuess ? addFlag(project) : name === 'personal' ? '--personal' : [],
  );
  return flags.length > 0
    ? [...offers, `To get what matches, run this again with: ${flags.join(' ')} --write`]
    : offers;
}

function questionsOf(report: SharingReport): string[] {
  const { folders, doubts = [] } = report;
  const onMatches = doubts.flatMap(({ name, project, reason }) => [
    `${shortPath(project)} is not synced, since ${reason}.`,
    `  If they are one project: memlens sync ${addFlag(project)} --as ${shellWord(name)} --write`,
    `  If not, give it a name of its own: memlens sync ${addFlag(project)} --as NAME`,
  ]);
  const onDeletions = [
    `${confirmingWords(report)} on every machine: memlens sync --confirm-deletions --write`,
    'Or have them back: memlens sync --cancel-deletions --write',
  ];
  const onStopping = folders.flatMap(({ project, waiting }) => {
    if (!waiting.some(({ cause }) => cause === 'taken-back')) return [];
    const flag = project ? `--remove ${pathWord(shortPath(project))}` : '--no-personal';
    return `Or leave each machine as it is, and stop syncing that folder here: memlens sync ${flag} --write`;
  });
  return [...onMatches, ...(folders.some(({ waiting }) => waiting.length > 0) ? onDeletions : []), ...onStopping];
}

function addFlag(project: string): string {
  return `--add ${pathWord(shortPath(project))}`;
}

function adviceFor({ written }: SharingReport): Advice {
  return {
    onHeldBack({ memoryDir, incoming }, { name, lines = [] }) {
      // The numbers are those of the merged file, which a preview has not written.
      if (!written && incoming.includes(name)) return [];
      const path = shortPath(join(memoryDir, name));
      return lines.map((line) => `If it is no secret: memlens allow ${pathWord(`${path}:${line}`)}`);
    },
    onConflict: ({ path, copy }) =>
      written && copy
        ? [`To choose lines: memlens note merge ${pathWord(shortPath(copy))} ${pathWord(shortPath(path))}`]
        : [],
  };
}

/** A shell expands `~` only outside quotes. */
function pathWord(path: string): string {
  return path.startsWith('~/') ? `~/${shellWord(path.slice(2))}` : shellWord(path);
}

function reportLines(report: SharingReport, offers: readonly string[]): string[] {
  const { title, notes, written } = report;
  const worse = worseLines('What got worse:', worseIn(report));
  const lines = sharingLines(report, shortPath, adviceFor(report)).map(printable);
  return [
    colors.bold(printable(title)),
    '',
    ...(worse.length > 0 ? [...worse, ''] : []),
    ...(written || report.changes.length === 0
      ? []
      : [...headLines({ ...report, notes: [] }), diffText(report.changes), '']),
    ...(lines.length > 0 ? lines : ['No memory takes part.']).map((line) =>
      /^ {2}(?:Held back|Conflict|Waiting|Out of view)/.test(line) ? colors.yellow(line) : line,
    ),
    '',
    ...[...notes, ...offers].map((note) => colors.yellow(printable(note))),
  ];
}

function closing(report: SharingReport, onUndoing?: string): string {
  const { written, token, ids } = report;
  if (!written)
    return `Nothing is written or sent yet. Add --write to do this, and --expect ${token} to insist on exactly this.`;
  const done = needsAttention(report) ? 'Done, but for what is named above.' : 'Done.';
  if (ids.length === 0) return done;
  const undos = ids.toReversed().map((id) => `memlens undo ${id} --write`);
  return [done, `To take back what came in: ${undos.join('; ')}`, ...(onUndoing ? [onUndoing] : [])].join('\n');
}
