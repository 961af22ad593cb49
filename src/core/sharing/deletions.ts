// Decides, before a merge, which deletions travel, which wait for the user's answer, and which are taken back.
import { isList } from './entryLines';
import type { Texts } from './files';
import { isMany, lostFiles } from './losses';
import { type Reverted, redo, takesFromOthers } from './takenBack';

/** What the history tells of a folder since its last sync. */
export interface OwnChanges {
  /** The user has deleted or emptied these files with one of our commands. */
  readonly deliberate: ReadonlySet<string>;
  /** The files of each undo of a sync, newest first. */
  readonly takenBack: readonly (readonly Reverted[])[];
  /** By a deleted file's name, the real paths of the files that our commands gave its text. */
  readonly successors: ReadonlyMap<string, readonly string[]>;
}

export type Answer = 'confirm' | 'cancel';
export type Cause = 'deleted-here' | 'taken-back' | 'deleted-elsewhere';

interface Meeting {
  readonly base: Texts;
  readonly mine: Texts;
  readonly theirs: Texts;
  /** These cannot be read on one side, which is no deletion. */
  readonly leftOut: ReadonlySet<string>;
  readonly own: OwnChanges;
  /** An earlier sync has asked about these files, so they wait however few are left. */
  readonly asked: readonly string[];
  /** Another machine has told that its user meant or confirmed these deletions. */
  readonly vouched: ReadonlySet<string>;
  readonly answer?: Answer;
}

export interface Decision {
  /** What the merge is to take for the base and for this machine's side, and the files that it is to spare. */
  readonly base: Texts;
  readonly mine: Texts;
  readonly spared: readonly string[];
  /** The files that wait for an answer. */
  readonly waiting: ReadonlyMap<string, Cause>;
  /** Nothing comes in or goes out until the answer. A merge could move the lines in question out of its reach. */
  readonly isPaused: boolean;
  /** This folder is empty by accident, and is filled again. */
  readonly isRefilled: boolean;
}

export function decideDeletions(meeting: Meeting): Decision {
  const { mine, theirs, leftOut, own, asked, vouched, answer } = meeting;
  const old = new Map([...meeting.base].filter(([name]) => !leftOut.has(name)));
  const undos = own.takenBack.filter((undo) => takesFromOthers(undo, old, mine));
  const waiting = new Map<string, Cause>(undos.flat().map(({ name }) => [name, 'taken-back']));

  // A side with nothing in it is a new disk or a lost folder, unless each deletion is accounted for.
  const wasAsked = new Set(asked);
  const isMeantHere = (name: string): boolean =>
    mine.size > 0 || own.deliberate.has(name) || waiting.has(name) || wasAsked.has(name);
  const base = new Map([...old].filter(([name]) => isMeantHere(name) && (theirs.size > 0 || vouched.has(name))));
  const isRefilled = [...old.keys()].some((name) => !isMeantHere(name) && theirs.has(name));

  const lostHere = lostFiles(base, mine);
  const unexplained = lostHere.filter((name) => !own.deliberate.has(name) && !waiting.has(name));
  const areManyHere = isMany(unexplained, base);
  for (const name of unexplained)
    if (theirs.has(name) && (areManyHere || wasAsked.has(name))) waiting.set(name, 'deleted-here');
  const wasLostHere = new Set(lostHere);
  const lostThere = lostFiles(base, theirs).filter((name) => !vouched.has(name) && !wasLostHere.has(name));
  if (isMany(lostThere, base)) for (const name of lostThere) waiting.set(name, 'deleted-elsewhere');

  const isPaused = [...waiting].some(([name, cause]) => cause !== 'deleted-here' || isList(name, old.get(name) ?? ''));
  if (answer === undefined) return { base, mine, spared: [], waiting, isPaused, isRefilled };
  const answered = { base, waiting: new Map(), isPaused: false, isRefilled };
  if (answer === 'confirm') return { ...answered, mine, spared: [] };
  const texts = new Map(mine);
  const clashing = undos.flatMap((undo) => redo(undo, texts, base));
  const deleted = [...waiting].flatMap(([name, cause]) => (cause === 'taken-back' ? [] : name));
  // A note that was deleted under its new name looked renamed for as long as the undo had brought the old one back.
  const uncovered = lostFiles(base, texts).filter((name) => !wasLostHere.has(name));
  return { ...answered, mine: texts, spared: [...deleted, ...clashing, ...uncovered] };
}
