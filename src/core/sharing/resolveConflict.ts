import { diffArrays } from 'diff';
import type { Memory } from '../model/memory';
import type { Note } from '../model/notes';
import type { Surroundings } from '../ops/relocation/holders';
import { Relocation } from '../ops/relocation/relocation';
import { takeEntries } from '../ops/takeEntries';
import type { Draft } from '../plan/draft';
import { MAX_DIFFERENCES } from '../plan/merge';
import { NOTHING_WRITTEN, Refusal } from '../refusal';
import { count } from '../text/figures';
import { eolOf, withEol, withoutEnd } from '../text/lines';
import { withOneStamp } from '../text/stamps';
import { joined, linesOf } from './mergeText';

type Choice = 'note' | 'copy' | 'both';

/** A run of lines as each of the two versions has it. */
export interface Passage {
  readonly differs: boolean;
  readonly note: string[];
  readonly copy: string[];
}

/** Two versions of a note side by side, with the note's line ends. Claude Code's stamps are no difference. */
export function passagesOf(noteText: string, copyText: string): Passage[] {
  const { local, incoming } = withOneStamp({ local: noteText, incoming: withEol(copyText, eolOf(noteText)) });
  const [note, copy] = [linesOf(local), linesOf(incoming)];
  const comparator = (a: string, b: string): boolean => withoutEnd(a) === withoutEnd(b);
  const parts = diffArrays(copy, note, { comparator, maxEditLength: MAX_DIFFERENCES });
  if (!parts) return [{ differs: true, note, copy }];
  const passages: Passage[] = [];
  for (const { added, removed, value } of parts) {
    const differs = added || removed;
    const earlier = differs && passages.at(-1)?.differs ? passages.pop() : undefined;
    passages.push({
      differs,
      note: (earlier?.note ?? []).concat(removed ? [] : value),
      copy: (earlier?.copy ?? []).concat(added ? [] : value),
    });
  }
  return passages;
}

/** Gives the note the chosen lines at each difference, and removes the copy. One choice stands for all. */
export function resolveConflict(
  draft: Draft,
  surroundings: Surroundings,
  memory: Memory,
  copy: Note,
  note: Note,
  keep: readonly Choice[],
): void {
  const text = draft.text(note.path);
  const passages = passagesOf(text, draft.text(copy.path));
  const differences = passages.filter(({ differs }) => differs);
  if (differences.length > 0 && keep.length !== 1 && keep.length !== differences.length)
    throw new Refusal(
      'bad-input',
      `${copy.name} is a second version of ${note.name}, and they differ in ${count(differences.length, 'place')}. Choose the lines to keep for each, or once for all.${NOTHING_WRITTEN}`,
    );
  const choices = new Map(differences.map((passage, at) => [passage, keep[at] ?? keep[0]]));
  if ([...choices.values()].some((choice) => choice !== 'note')) {
    const lines = passages.flatMap((passage) => {
      const choice = choices.get(passage) ?? 'note';
      return choice === 'both' ? [...passage.note, ...passage.copy] : passage[choice];
    });
    draft.write(note.path, joined(text, lines), copy.path);
  }
  takeEntries(draft, memory, [copy.path], { bareOnly: true });
  const relocation = new Relocation(draft, surroundings, memory);
  relocation.remove(copy.path, note.path);
  relocation.follow();
}
