import { basename, join } from 'node:path';
import type { FileText } from '../../protocol/changes';
import { counted } from '../../protocol/counted';
import { needsAttention, type SharingReport, sharingLines, someOf, worseIn } from '../../protocol/sharing';
import type { Changes } from '../changes/changes';
import { type Buttons, inform, warn } from '../ui/notices';
import { shortPath } from '../ui/words';
import { atLine, openFile } from '../ui/workbench';
import { reviewConflicts } from './conflictCommands';

/** The diff editor is slow with more. The page beside them counts them all. */
const MAX_DIFFS = 100;
const MAX_NAMED = 3;
const MAX_REVIEWED = 10;
const ON_RELEASING = 'If a value is no secret, the quick fix on its line releases it.';

/** Shows what would travel, and what would change here. */
export function confirm(changes: Changes, report: SharingReport): Promise<boolean> {
  const hidden = report.changes.length - MAX_DIFFS;
  const more = hidden > 0 ? [`${hidden} more files that come in are not shown.`] : [];
  const plan = { ...report, notes: [trafficOf(report), ...heldBackIn(report), ...more] };
  return changes.previews.confirm(plan, [pageOf(report), ...report.changes.slice(0, MAX_DIFFS)]);
}

export function tell(done: string, report: SharingReport, buttons: Buttons = {}): void {
  const { folders, notes } = report;
  const conflicts = folders.flatMap((folder) => folder.conflicts);
  const names = someOf(conflicts.map(({ path }) => basename(path)));
  const moved = folders.flatMap((folder) => folder.movedOutOfView).length;
  const waiting = folders.flatMap((folder) => folder.waiting).length;
  const [harm, ...otherHarms] = worseIn(report);
  const message = [
    `${done} ${trafficOf(report)}`,
    ...(harm ? [`This got worse${otherHarms.length > 0 ? ', among other things' : ''}: ${harm}`] : []),
    ...(conflicts.length > 0 ? [`Both sides changed ${names}, and both versions are kept.`] : []),
    ...(waiting > 0 ? [`The next sync asks again about ${counted(waiting, 'file')}.`] : []),
    ...folders.flatMap(({ paused, name, project }) =>
      paused ? `${project ? shortPath(project) : name} was not synced.` : [],
    ),
    ...(report.doubts ?? []).map(({ project }) => `${shortPath(project)} was not synced.`),
    ...(moved > 0 ? [`${counted(moved, 'line')} of the index moved out of view, so that it fits its budget.`] : []),
    ...heldBackIn(report),
    ...notes.slice(0, MAX_NAMED),
  ].join(' ');
  const [secret] = folders.flatMap(({ memoryDir, heldBack }) =>
    heldBack.flatMap(({ name, lines = [] }) => lines.map((line) => ({ path: join(memoryDir, name), line }))),
  );
  const show = needsAttention(report) || moved > 0 || harm ? warn : inform;
  show(secret ? `${message} ${ON_RELEASING}` : message, {
    ...(conflicts.length > 0 && { 'Review Conflicts': () => reviewConflicts(conflicts.slice(0, MAX_REVIEWED)) }),
    ...(secret && { 'Show Line': () => openFile(secret.path, atLine(secret.line - 1)) }),
    ...buttons,
  });
}

/** A button for what a notification has no room to name. */
export function detailsButton(changes: Changes, report: SharingReport): Buttons {
  const { folders, notes, title } = report;
  const isLong = notes.length > MAX_NAMED || folders.flatMap(({ heldBack }) => heldBack).length > MAX_NAMED;
  const hasMoved = folders.some(({ movedOutOfView }) => movedOutOfView.length > 0);
  return isLong || hasMoved || worseIn(report).length > 1
    ? { 'Show Details': () => changes.previews.show(title, [pageOf(report)]) }
    : {};
}

function pageOf(report: SharingReport): FileText {
  const worse = worseIn(report).map((harm) => `- ${harm}`);
  const head = worse.length > 0 ? ['What got worse:', ...worse, ''] : [];
  const text = [...head, ...sharingLines(report, shortPath), '', ...report.notes].join('\n');
  return { path: '/What travels.md', before: null, after: `${text.trimEnd()}\n` };
}

function heldBackIn({ folders }: SharingReport): string[] {
  const held = folders.flatMap(({ heldBack }) => heldBack.map(({ name, reason }) => `Held back: ${name} ${reason}.`));
  return held.length > MAX_NAMED ? [...held.slice(0, MAX_NAMED), `And ${held.length - MAX_NAMED} more.`] : held;
}

function trafficOf({ folders }: SharingReport): string {
  const parts = (['incoming', 'outgoing'] as const).flatMap((way) => {
    const files = folders.reduce((total, folder) => total + folder[way].length, 0);
    return files > 0 ? `${counted(files, 'file')} ${way === 'incoming' ? 'in' : 'out'}` : [];
  });
  const deleted = folders.flatMap((folder) => folder.deleted).length;
  const deletedThere = folders.flatMap((folder) => folder.outgoing).filter(({ action }) => action === 'delete').length;
  if (deleted > 0) parts.push(`${deleted} deleted or moved here`);
  if (deletedThere > 0) parts.push(`${deletedThere} deleted or moved on your other machines`);
  return parts.length > 0 ? `${parts.join(', ')}.` : 'No file came in or went out.';
}
