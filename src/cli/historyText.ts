import { basename, dirname } from 'node:path';
import {
  authorOf,
  type ChangeReport,
  type ChangeSummary,
  type HistoryReport,
  keptText,
  localTime,
  type PurgeReport,
  type VersionsReport,
} from '../protocol/history';
import { diffText } from './diffText';
import { colors, printable, shortPath } from './terminal';

const MAX_PATHS = 10;

export function historyText({ changes, interrupted }: HistoryReport, onlyNew: boolean): string {
  const width = changes[0]?.id.length ?? 0;
  const pending = interrupted.map((title) =>
    colors.yellow(
      `"${printable(title)}" is unfinished. If it was interrupted, \`memlens undo --write\` takes it back.`,
    ),
  );
  const hint = changes.some((change) => change.new)
    ? ['', colors.dim('memlens show ID shows a change, memlens undo ID takes it back, and memlens keep ID keeps it.')]
    : [];
  const none = onlyNew ? 'Nothing is new.' : 'No changes yet. From now on, each one is recorded.';
  const lines = changes.flatMap((change) => changeLines(change, width));
  return [...pending, ...(lines.length > 0 ? lines : [none]), ...hint].join('\n');
}

export function keepText(kept: readonly ChangeSummary[], elsewhere: number): string {
  const undo = `To take it back: memlens keep --undo ${kept.map(({ id }) => id).join(' ')}`;
  return [
    ...(kept.length > 1 ? titleLines(kept) : []),
    printable(keptText(kept, elsewhere)),
    ...(elsewhere > 0 ? ['memlens history --all --new lists those, and memlens keep --all-projects keeps them.'] : []),
    ...(kept.length > 0 ? [undo] : []),
  ].join('\n');
}

export function newAgainText(changes: readonly ChangeSummary[]): string {
  return changes.length > 0 ? ['New again:', ...titleLines(changes)].join('\n') : 'None of them was kept.';
}

function titleLines(changes: readonly ChangeSummary[]): string[] {
  const width = changes[0]?.id.length ?? 0;
  return changes.map(({ id, title, alerts }) => {
    const line = `${colors.bold(id.padStart(width))}  ${printable(title)}`;
    return alerts[0] ? `${line}  ${colors.yellow(`! ${printable(alerts[0])}`)}` : line;
  });
}

export function changeText(change: ChangeReport): string {
  return [...changeLines(change, 0), '', diffText(change.files)].join('\n');
}

export function versionsText({ path, versions }: VersionsReport): string {
  if (versions.length === 0) return `The history has no version of ${printable(path)}.`;
  const width = versions.reduce((widest, { id }) => Math.max(widest, id.length), 0);
  const lines = versions.map(({ id, time, change, bytes }) => {
    const what = change ? `${authorOf(change)} · ${change.title}` : 'As it was found';
    const size = bytes === null ? 'deleted' : `${bytes} bytes`;
    return `${colors.bold(id.padEnd(width))}  ${localTime(change?.written ?? time)}  ${printable(what)}  ${colors.dim(size)}`;
  });
  return [
    ...lines,
    '',
    colors.dim('Add --restore VERSION to see one beside the file, and --write to restore it.'),
  ].join('\n');
}

export function purgeText({ title, paths, notes }: PurgeReport, written: boolean): string {
  const remarks = notes.map((note) => colors.yellow(printable(note)));
  if (paths.length === 0) return ['The history has nothing of that to purge.', ...remarks].join('\n');
  const named = paths.slice(0, MAX_PATHS).map((path) => `  ${printable(shortPath(path))}`);
  return [
    colors.bold(printable(title)),
    ...named,
    ...(paths.length > named.length ? [`  and ${paths.length - named.length} more`] : []),
    ...remarks,
    written ? 'Done.' : 'Nothing is purged yet. Add --write to purge. It cannot be undone.',
  ].join('\n');
}

function changeLines(change: ChangeSummary, width: number): string[] {
  const { id, written, title, paths, undone, conversation, alerts } = change;
  const names = paths
    .slice(0, 3)
    .map((path, at) => (dirname(path) === dirname(paths[at - 1] ?? '') ? basename(path) : shortPath(path)));
  const more = paths.length > names.length ? ` and ${paths.length - names.length} more` : '';
  const state = undone ? colors.dim(' (undone)') : change.new ? colors.green(' (new)') : '';
  const indent = ' '.repeat(Math.max(width, id.length) + 2);
  return [
    `${colors.bold(id.padStart(width))}  ${localTime(written)}  ${printable(`${authorOf(change)} · ${title}`)}${state}`,
    colors.dim(`${indent}${printable(names.join(', '))}${more}`),
    ...(conversation ? [colors.dim(`${indent}conversation ${printable(conversation)}`)] : []),
    ...alerts.map((alert) => colors.yellow(`${indent}! ${printable(alert)}`)),
  ];
}
