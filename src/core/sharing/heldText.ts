import { bodyOf } from '../ops/noteText';
import { termsIn } from '../search/terms';
import { isStatement, trimmedLines } from './entryLines';

/** A text that has this share of a note's lines, or in other words of its terms, has taken its place. */
const TAKEN_SHARE = 0.6;
/** Fewer terms say too little to be recognised elsewhere. */
const MIN_TERMS = 3;

interface Held {
  readonly name: string;
  readonly lines: ReadonlySet<string>;
  readonly terms: ReadonlySet<string>;
}

/** The text that stays on this machine, in all synced folders. Whatever it was taken from has to stay on the others. */
export class HeldText {
  private readonly held: Held[] = [];
  private readonly byLine = new Map<string, string>();

  /** `lines` are those of the file that the remote does not get, trimmed. */
  add(name: string, lines: readonly string[]): void {
    const statements = lines.filter(isStatement);
    if (statements.length === 0) return;
    this.held.push({ name, lines: new Set(statements), terms: new Set(termsIn(statements.join('\n'))) });
    for (const line of statements) this.byLine.set(line, name);
  }

  get isEmpty(): boolean {
    return this.held.length === 0;
  }

  /** The name of a file that has this very line. A label or a stock phrase does not count. */
  holderOfLine(line: string): string | undefined {
    const name = this.byLine.get(line.trim());
    return name !== undefined && new Set(termsIn(line)).size >= MIN_TERMS ? name : undefined;
  }

  /** The name of a file that has most of a note's lines. */
  holderOfLines(note: string): string | undefined {
    const lines = trimmedLines(bodyOf(note)).filter(isStatement);
    return this.held.find((held) => hasMostOf(held.lines, lines))?.name;
  }

  /** The name of a file that says most of what a note said, perhaps in another order. */
  holderOfTerms(note: string): string | undefined {
    const terms = [...new Set(termsIn(bodyOf(note)))];
    return terms.length < MIN_TERMS ? undefined : this.held.find((held) => hasMostOf(held.terms, terms))?.name;
  }
}

function hasMostOf(whole: ReadonlySet<string>, parts: readonly string[]): boolean {
  return parts.length > 0 && parts.filter((part) => whole.has(part)).length >= parts.length * TAKEN_SHARE;
}
