import { splitLines } from './lines';
import type { Parser } from './parser';
import { isQuickProse, proseOf } from './prose';
import type { Span } from './spans';

/** A line of prose, less its bullet. */
export interface Statement extends Span {
  readonly text: string;
  /** The nearest one above. */
  readonly heading: string;
  /** The line with a colon, or in bold, that introduces its list. */
  readonly leadIn: string;
}

/** The lines outside front matter, code blocks and comments, other than headings. None if the text is too much to parse. */
export function statementsIn(parser: Parser, source: string): Statement[] {
  return parser.run(findStatements, source) ?? [];
}

function findStatements(source: string): Statement[] {
  const statements: Statement[] = [];
  let [offset, heading, leadIn] = [0, '', ''];
  for (const line of splitLines(proseOf(source).without('block', 'comment'))) {
    const start = offset + (/^[\s>]*(?:(?:[-*+]|\d+[.)]) +)?/.exec(line)?.[0].length ?? 0);
    const text = line.slice(start - offset).trimEnd();
    offset += line.length;
    if (/^[^\s*+\d-]|^\*\*/.test(line)) leadIn = /(?::|\*\*)$/.test(text) ? text : '';
    if (/^#+ /.test(text)) heading = text;
    else if (/[^\0\s]/.test(text))
      statements.push({ start, end: start + text.length, text, heading, leadIn: leadIn === text ? '' : leadIn });
  }
  return statements;
}

findStatements.isQuick = isQuickProse;

/** Equal for two spellings of one sentence. */
export function gist(text: string): string {
  return text
    .slice(0, 2000)
    .toLowerCase()
    .replace(/[*_`"]/g, '')
    .replace(/\s\s+|[^\S ]/g, ' ')
    .replace(/[.!:; ]+$/, '')
    .trim();
}
