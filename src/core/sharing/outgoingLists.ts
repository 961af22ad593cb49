import { isIndented, splitLines, withoutBom } from '../text/lines';
import { isItem, isStatement, listsIn, notesNamedIn, trimmedLines } from './entryLines';
import type { Hold } from './heldBack';
import type { HeldText } from './heldText';
import type { Sending } from './outgoing';
import { partlyChanged } from './partialChange';

interface Folder extends Sending {
  readonly holds: ReadonlyMap<string, Hold>;
  readonly unsent: ReadonlySet<string>;
}

/**
 * The lists of a folder as the remote gets them. A line that has to wait is left out, and the line that it replaces
 * stays. The next merge takes both for this machine's own unsent edits, so they wait for as long as they must.
 */
export class OutgoingLists {
  /** By list, the trimmed lines that stay here. */
  private readonly withheld = new Map<string, ReadonlySet<string>>();
  private readonly sentLines = new Set<string>();
  /** The notes that the lines which are sent name, and those that the withheld ones do. */
  private readonly namedBySent = new Set<string>();
  private readonly namedByWithheld = new Set<string>();
  private readonly isWhole: boolean;

  constructor(
    private readonly folder: Folder,
    private readonly held: HeldText,
  ) {
    const { merged, remote, holds, unsent } = folder;
    this.isWhole = holds.size + unsent.size === 0 && held.isEmpty;
    for (const [list, own] of this.isWhole ? [] : listsIn(merged.texts)) {
      const text = unsent.has(list) ? (remote.get(list) ?? '') : own;
      const withheld = this.linesThatWait(list, text);
      this.withheld.set(list, withheld);
      held.add(list, [...withheld]);
      for (const line of trimmedLines(text)) {
        if (!withheld.has(line)) this.sentLines.add(line);
        const named = withheld.has(line) ? this.namedByWithheld : this.namedBySent;
        for (const name of notesNamedIn(list, line)) named.add(name);
      }
    }
  }

  /** Undefined if the list is deleted. */
  textOf(list: string): string | undefined {
    const { merged, remote, unsent } = this.folder;
    const [own, sent] = [merged.texts.get(list), remote.get(list)];
    if (this.isWhole) return own;
    const waits = (name: string): boolean =>
      !this.namedBySent.has(name) && (this.namedByWithheld.has(name) || (unsent.has(name) && !this.isHere(name)));
    const keeps = (line: string, isReplaced: boolean): boolean => {
      if (!isStatement(line) || this.sentLines.has(line.trim())) return false;
      const named = notesNamedIn(list, line).filter((name) => remote.has(name));
      if (named.length > 0) return named.some(waits) || this.held.holderOfLine(line) !== undefined;
      return isReplaced || this.held.holderOfLines(line) !== undefined || this.held.holderOfTerms(line) !== undefined;
    };
    if (own === undefined) return trimmedLines(sent).some((line) => keeps(line, false)) ? sent : undefined;
    const withholds = (line: string): boolean => this.withheld.get(list)?.has(line.trim()) === true;
    return partlyChanged(sent ?? '', own, { withholds, keeps }) ?? sent;
  }

  /** Whether a note is on this machine with its text, as against deleted or emptied. */
  private isHere(name: string): boolean {
    return this.folder.merged.texts.has(name) && !this.folder.decision.waiting.has(name);
  }

  /** Of the lines that the remote lacks: those with secrets, and the entries of notes that it does not get. */
  private linesThatWait(list: string, text: string): Set<string> {
    const { remote, holds, unsent } = this.folder;
    const sent = new Set(trimmedLines(remote.get(list)));
    const secrets = holds.get(list)?.only;
    const isEntryOfUnsent = (line: string, next?: string): boolean => {
      const named = isItem(line) && !isIndented(next) ? notesNamedIn(list, line) : [];
      return named.length > 0 && named.every((name) => unsent.has(name) && !remote.has(name));
    };
    const lines = splitLines(withoutBom(text));
    const waiting = lines.filter((line, at) => secrets?.has(line.trim()) || isEntryOfUnsent(line, lines[at + 1]));
    return new Set(waiting.map((line) => line.trim()).filter((line) => !sent.has(line)));
  }
}
