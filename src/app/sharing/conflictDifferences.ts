import { conflictCopiesIn } from '../../core/model/conflictCopies';
import { textOf } from '../../core/model/notes';
import { passagesOf } from '../../core/sharing/resolveConflict';
import { splitLines, withoutEnd } from '../../core/text/lines';
import { maskedPart } from '../../core/text/secrets';
import type { ConflictReport, SharingOperations } from '../../protocol/sharing';
import { Scope } from '../changes/scope';
import type { Snapshot } from '../snapshot';
import { conflictReport } from './reports';

export interface ConflictDifferences extends ConflictReport {
  /** `line` is in the note, from 1. Secrets are masked. */
  readonly differences: readonly { readonly line: number; readonly note: string[]; readonly copy: string[] }[];
}

/** What there is to choose from in a merge. Undefined unless the note that is merged is a conflict copy. */
export function conflictDifferences(
  snapshot: Snapshot,
  start: string,
  merge: SharingOperations['merge'],
): ConflictDifferences | undefined {
  const scope = new Scope(snapshot, start);
  const { memory, note: copy } = scope.note(merge.note);
  const conflict = conflictCopiesIn(snapshot.world, memory).find((open) => open.copy === copy.name);
  if (!conflict) return undefined;
  const { note } = scope.note(merge.into, { within: memory });
  const passages = passagesOf(textOf(note), textOf(copy));
  const [inNote, inCopy] = [maskedLines(passages.map((one) => one.note)), maskedLines(passages.map((one) => one.copy))];
  let line = 1;
  const differences = passages.flatMap((passage, at) => {
    const start = line;
    line += passage.note.length;
    return passage.differs ? { line: start, note: inNote(at), copy: inCopy(at) } : [];
  });
  return { ...conflictReport(snapshot.world, memory, { ...conflict, name: note.name }), differences };
}

/** Gives the lines of each run of a text. A secret is known by the lines around it too. */
function maskedLines(runs: readonly (readonly string[])[]): (at: number) => string[] {
  const texts = runs.map((lines) => lines.join(''));
  const whole = texts.join('');
  let end = 0;
  const spans = texts.map(({ length }) => {
    end += length;
    return { start: end - length, end };
  });
  return (at) => splitLines(maskedPart(whole, spans[at] ?? { start: 0, end: 0 })).map(withoutEnd);
}
