// Decides, before a merge, which deletions travel, which wait for the user's answer, and which are taken back.
import { linesOnlyIn } from '../plan/merge';
import { isList, trimmedLines } from './entryLines';
import type { Texts } from './files';
import { isMany, lostFiles } from './losses';
import { mergeList, mergeNote } from './mergeText';
import { settleMovedLines } from './movedLines';

/** One file's part in the undo of a sync. Null means that there is no such file. */
export interface Reverted {
  readonly name: string;
  readonly before: string | null;
  readonly after: string | null;
}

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
  const reverted = own.takenBack.filter((files) => takesFromOthers(files, old, mine)).flat();
  const waiting = new Map<string, Cause>(reverted.map(({ name }) => [name, 'taken-back']));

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
  const lostOnBoth = new Set(lostHere);
  const lostThere = lostFiles(base, theirs).filter((name) => !vouched.has(name) && !lostOnBoth.has(name));
  if (isMany(lostThere, base)) for (const name of lostThere) waiting.set(name, 'deleted-elsewhere');

  const isPaused = [...waiting].some(([name, cause]) => cause !== 'deleted-here' || isList(name, old.get(name) ?? ''));
  if (answer === undefined) return { base, mine, spared: [], waiting, isPaused, isRefilled };
  const answered = { base, waiting: new Map(), isPaused: false, isRefilled };
  if (answer === 'confirm') return { ...answered, mine, spared: [] };
  const { texts, clashing } = redone(mine, reverted, base);
  const deleted = [...waiting].flatMap(([name, cause]) => (cause === 'taken-back' ? [] : name));
  return { ...answered, mine: texts, spared: [...deleted, ...clashing] };
}

/** An undo that only brings text back is a way to recover it, and travels like any edit. */
function takesFromOthers(undo: readonly Reverted[], base: Texts, mine: Texts): boolean {
  const linesIn = (texts: Texts): Set<string> => new Set([...texts.values()].flatMap(trimmedLines));
  const [shared, left] = [linesIn(base), linesIn(mine)];
  return undo.some(({ name, before, after }) => {
    if (after === null && base.has(name) && !mine.has(name)) return true;
    const removed = linesOnlyIn(before, after).map((line) => line.trim());
    const lostInFile = new Set(linesOnlyIn(base.get(name) ?? null, mine.get(name) ?? null).map((line) => line.trim()));
    return removed.some((line) => lostInFile.has(line) || (shared.has(line) && !left.has(line)));
  });
}

/** The folder with the undone changes made again, and the notes that have been edited so that this fails. */
function redone(mine: Texts, reverted: readonly Reverted[], base: Texts): { texts: Texts; clashing: string[] } {
  const texts = new Map(mine);
  const clashing: string[] = [];
  for (const { name, before, after } of reverted) {
    const now = texts.get(name);
    if (before === null) {
      if (now === after && !base.has(name)) texts.delete(name);
    } else if (now === undefined || now === after) texts.set(name, before);
    else {
      const versions = { base: after ?? undefined, local: now, incoming: before };
      const text = isList(name, now) ? mergeList(versions).text : mergeNote(versions);
      if (text === undefined) clashing.push(name);
      else texts.set(name, text);
    }
  }
  const versions = (side: 'before' | 'after', changes: readonly Reverted[]): Map<string, string> =>
    new Map(changes.flatMap((change) => (change[side] === null ? [] : [[change.name, change[side]]])));
  // The folder may have been fitted since.
  const [undone, again] = [versions('after', reverted.toReversed()), versions('before', reverted)];
  settleMovedLines(texts, { base: undone, mine: new Map(mine), theirs: again });
  return { texts, clashing };
}
