// Decides, before a merge, which deletions travel, which wait for the user's answer, and which are taken back.
import { isList, trimmedLines } from './entryLines';
import type { Texts } from './files';
import { isMany, lostFiles } from './losses';
import { mergeList, mergeNote } from './mergeText';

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
  /** The undone changes that wait, or none once they are answered. */
  readonly reverted: readonly Reverted[];
  /** This folder is empty by accident, and is filled again. */
  readonly isRefilled: boolean;
}

export function decideDeletions(meeting: Meeting): Decision {
  const { mine, theirs, leftOut, own, asked, vouched, answer } = meeting;
  const old = new Map([...meeting.base].filter(([name]) => !leftOut.has(name)));
  const removes = ({ name, before, after }: Reverted): boolean => {
    if (!old.has(name)) return false;
    if (after === null && !mine.has(name)) return true;
    const [shared, left] = [new Set(trimmedLines(old.get(name))), new Set(trimmedLines(mine.get(name)))];
    const restored = new Set(trimmedLines(after ?? ''));
    return trimmedLines(before ?? '').some((line) => shared.has(line) && !left.has(line) && !restored.has(line));
  };
  // An undo that only brings text back is a way to recover it, and travels like any edit.
  const reverted = own.takenBack.filter((files) => files.some(removes)).flat();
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
  for (const name of unexplained) if (areManyHere || wasAsked.has(name)) waiting.set(name, 'deleted-here');
  const lostOnBoth = new Set(lostHere);
  const lostThere = lostFiles(base, theirs).filter((name) => !vouched.has(name) && !lostOnBoth.has(name));
  if (isMany(lostThere, base)) for (const name of lostThere) waiting.set(name, 'deleted-elsewhere');

  if (answer === undefined) return { base, mine, spared: [], waiting, reverted, isRefilled };
  const answered = { base, waiting: new Map(), reverted: [], isRefilled };
  if (answer === 'confirm') return { ...answered, mine, spared: [] };
  const { texts, clashing } = redone(mine, reverted, base);
  const deleted = [...waiting].flatMap(([name, cause]) => (cause === 'taken-back' ? [] : name));
  return { ...answered, mine: texts, spared: [...deleted, ...clashing] };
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
  return { texts, clashing };
}
