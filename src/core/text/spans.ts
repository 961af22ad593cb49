/** Offsets in UTF-16 units; `end` is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Counted from 0, as editors do. */
export interface Position {
  readonly line: number;
  readonly character: number;
}

export interface Range {
  readonly start: Position;
  readonly end: Position;
}

export const BOM = '\uFEFF';

export function withLf(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

/** Replaces each of the ordered, disjoint spans. */
export function replaceSpans(text: string, spans: readonly Span[], replace: (old: string) => string): string {
  let result = '';
  let at = 0;
  for (const { start, end } of spans) {
    result += text.slice(at, start) + replace(text.slice(start, end));
    at = end;
  }
  return result + text.slice(at);
}

/** Turns the spans into spaces, so that every offset and line stays where it is. */
export function blankOut(text: string, spans: readonly Span[]): string {
  return replaceSpans(text, spans, (old) => old.replace(/[^\r\n]/g, ' '));
}

/** A check asks about one file for each of a thousand findings, or about two in turn. */
let lastTwo: readonly (readonly [text: string, starts: number[]])[] = [];

function lineStartsOf(text: string): readonly number[] {
  const known = lastTwo.find(([other]) => other === text);
  if (known) return known[1];
  const starts = [text.startsWith(BOM) ? 1 : 0];
  for (const match of text.matchAll(/\r\n?|\n/g)) starts.push(match.index + match[0].length);
  lastTwo = [[text, starts], ...lastTwo.slice(0, 1)];
  return starts;
}

/** Converts between offsets in a file and positions in an editor, which does not show the BOM. */
export class Lines {
  private readonly starts: readonly number[];

  constructor(private readonly text: string) {
    this.starts = lineStartsOf(text);
  }

  position(offset: number): Position {
    let low = 0;
    let high = this.starts.length - 1;
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.lineStart(middle) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low, character: Math.max(0, offset - this.lineStart(low)) };
  }

  offset({ line, character }: Position): number {
    return Math.min(this.lineStart(line) + character, this.lineSpan(line).end);
  }

  range({ start, end }: Span): Range {
    return { start: this.position(start), end: this.position(end) };
  }

  /** Without its line end. */
  lineSpan(line: number): Span {
    const start = this.lineStart(line);
    const content = this.text.slice(start, this.lineStart(line + 1)).replace(/\r?\n$|\r$/, '');
    return { start, end: start + content.length };
  }

  private lineStart(line: number): number {
    return this.starts[line] ?? this.text.length;
  }
}
