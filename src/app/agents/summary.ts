// Keeps the summary in a note's index entry in step with the note's description, since only the entry loads.
import { hookOf } from '../../core/model/hooks';
import type { Memory } from '../../core/model/memory';
import { type Note, readNote, textOf } from '../../core/model/notes';
import { secretsIn } from '../../core/model/secrets';
import { keepInView } from '../../core/ops/addEntry';
import { editHook } from '../../core/ops/editHook';
import { findEntry } from '../../core/ops/findEntry';
import type { Draft } from '../../core/plan/draft';
import { orRefusal, Refusal } from '../../core/refusal';
import { termsIn } from '../../core/search/terms';
import { oneLine } from '../../core/text/lines';
import type { NoteUpdate } from '../../protocol/agents';

/** A summary retells its note in other words, so a few of its words may be missing there. */
const RETOLD_SHARE = 0.8;
/** The end of a sentence or a clause, outside code and brackets. */
const CLAUSE_END = /(?<=[.;!?])\s+|(?<=[。；！？])|\s+[—–·|]\s+/g;
/** A figure, code, a link, an identifier or a name, which no retelling brings in. */
const SPECIFIC = /`[^`]+`|\]\([^)]+\)|[\w./-]*(?:\d|[a-z][A-Z]|\w_\w)[\w./-]*|(?<=\p{Ll} )\p{Lu}\p{Ll}+/gu;

export function renewSummary(
  draft: Draft,
  memory: Memory,
  before: Note,
  update: Pick<NoteUpdate, 'description' | 'old_text'>,
): void {
  const { path } = before;
  const found = orRefusal(() => findEntry(draft, memory, { path }));
  if (found instanceof Refusal || found.entry.references[0]?.target !== path) return;
  const { list, entry } = found;
  const after = readNote(draft.world, before);
  const { description } = after;
  const hasSecret = (text: string): boolean => secretsIn(draft.world, text)?.length !== 0;
  if (hasSecret(entry.text)) return;
  const follows = update.description !== undefined || (before.description && entry.text.includes(before.description));
  if (!description || description === before.description || !follows || hasSecret(description)) {
    if (update.old_text && entry.text.includes(update.old_text))
      draft.note('Its index entry has the old words too. Set description to change that.');
    return;
  }

  const span = hookOf(list, entry);
  const summary = span ? oneLine(list.text.slice(span.start, span.end)) : '';
  const rest = before.description ? summary.replace(oneLine(before.description), '') : summary;
  const own = clausesOf(rest).filter((clause) => !isRetold(clause, `${textOf(before)}\n${description}`));
  const refusal = draft.attempt(() => editHook(draft, memory, { path }, joined([description, ...own])));
  const way = `Change ${draft.world.paths.basename(list.path)} with old_text if that no longer holds.`;
  if (refusal) draft.note(`Its index entry has no plain summary, and stays as it was. ${way}`);
  else if (own.length > 0) draft.note(`Its index entry keeps what only it said: "${joined(own)}". ${way}`);
  keepInView(draft, memory);
}

function clausesOf(summary: string): string[] {
  const outside = summary.replace(/`[^`]*`|\([^()]*\)|\b(?:e\.g|i\.e|vs|etc)\./g, ({ length }) => '_'.repeat(length));
  const starts = [0, ...[...outside.matchAll(CLAUSE_END)].map(({ index }) => index)];
  return starts
    .map((start, at) => summary.slice(start, starts[at + 1]).replace(/^[\s.,;:—–·|]+|[\s;]+$/g, ''))
    .filter((clause) => /[\p{L}\p{N}]/u.test(clause));
}

/** Whether the note says all that a clause of its summary does. */
function isRetold(clause: string, note: string): boolean {
  const known = new Set(termsIn(note));
  // A summary that was cut off may end in half a word.
  const terms = termsIn(clause.replace(/\p{L}{1,20}…$/u, ''));
  const specifics = (clause.match(SPECIFIC) ?? []).flatMap(termsIn);
  const shared = terms.filter((term) => known.has(term));
  return specifics.every((term) => known.has(term)) && shared.length >= terms.length * RETOLD_SHARE;
}

function joined(clauses: readonly string[]): string {
  return clauses
    .map((clause, at) => (at === clauses.length - 1 || /[.!?。；！？]$/.test(clause) ? clause : `${clause};`))
    .join(' ');
}
