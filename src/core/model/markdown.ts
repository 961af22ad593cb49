import type { MarkedToken, Token } from 'marked';
import { findHeader } from '../text/frontMatter';
import type { Parser } from '../text/parser';
import { replaceSpans, type Span, withLf } from '../text/spans';
import { importsInText } from './importSyntax';
import { lex } from './lexer';
import { simpleComments } from './simpleComments';

/** A file after Claude Code has taken out its front matter and block comments. */
export interface Body {
  readonly text: string;
  /** The file that `removed` refers to. It has the lines of the original, but LF only once a comment is removed. */
  readonly whole: string;
  readonly removed: readonly Span[];
  /** The paths after `@`, in the order Claude Code follows them. */
  readonly imports: readonly string[];
  /** The Markdown was too much for the parser, so comments were left in and it was searched as plain text. */
  readonly approximate?: boolean;
}

const COMMENT = /<!--.*?-->/gs;
/** An import starts a run of text or follows white space. */
const MAY_IMPORT = /(?:^|[\s*_`>)[\]]|\\.|---)@[\w.~/-]/;

export function readBody(parser: Parser, source: string): Body {
  return parser.remember(readBody, source, () => bodyOf(parser, source));
}

function bodyOf(parser: Parser, source: string): Body {
  const plain = withoutHeader(source);
  if (!MAY_IMPORT.test(source)) {
    const comments = source.includes('<!--') ? simpleComments(withLf(plain.text)) : [];
    if (comments) return comments.length > 0 ? withoutComments(plain, comments) : plain;
  }
  const body = parser.run(lexBody, source);
  if (body) return body;
  return { ...plain, imports: [...new Set(importsInText(plain.text))], approximate: true };
}

export function verbatim(text: string): Body {
  return { text, whole: text, removed: [], imports: [] };
}

/** Where an offset in `body.text` lies in `body.whole`. */
export function offsetInWhole(body: Body, offset: number): number {
  return body.removed.reduce((at, { start, end }) => (start <= at ? at + end - start : at), offset);
}

function withoutHeader(source: string): Body {
  const header = findHeader(source)?.removed;
  return { text: source.slice(header?.end), whole: source, removed: header ? [header] : [], imports: [] };
}

function lexBody(source: string): Body {
  const plain = withoutHeader(source);
  const { tokens, startOf } = lex(withLf(plain.text));
  const comments = tokens.filter(isComment).flatMap((token) => commentSpans(token.raw, startOf(token)));
  const body = tokens.some(isComment) ? withoutComments(plain, comments) : plain;
  return { ...body, imports: [...new Set(importsIn(tokens))] };
}

/** The spans are of `plain.text` with LF. */
function withoutComments(plain: Body, comments: readonly Span[]): Body {
  const whole = withLf(plain.whole);
  const offset = whole.length - withLf(plain.text).length;
  const moved = comments.map(({ start, end }) => ({ start: start + offset, end: end + offset }));
  const removed = [{ start: 0, end: offset }, ...moved];
  return { ...plain, text: replaceSpans(whole, removed, () => ''), whole, removed };
}

function isComment({ type, raw }: Token): boolean {
  return type === 'html' && raw.trimStart().startsWith('<!--') && raw.includes('-->');
}

/** A block of nothing but comments goes whole, with its line breaks. Otherwise only the comments go. */
function commentSpans(block: string, start: number): Span[] {
  if (block.replace(COMMENT, '').trim() === '') return [{ start, end: start + block.length }];
  return [...block.matchAll(COMMENT)].map((match) => ({
    start: start + match.index,
    end: start + match.index + match[0].length,
  }));
}

function* importsIn(tokens: readonly Token[]): Generator<string> {
  for (const token of tokens as MarkedToken[]) {
    if (token.type === 'image') continue;
    if (isComment(token)) yield* importsInText(token.raw.replace(COMMENT, ''));
    if (token.type === 'text') yield* importsInText(token.text);
    if ('tokens' in token && token.tokens) yield* importsIn(token.tokens);
    if (token.type === 'list') yield* importsIn(token.items);
  }
}
