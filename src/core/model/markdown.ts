import { Lexer, type MarkedToken, type Token, Tokenizer, type Tokens } from 'marked';
import { findHeader } from '../text/frontMatter';
import { flattenNesting } from '../text/nesting';
import type { Parser } from '../text/parser';
import { replaceSpans, type Span, withLf } from '../text/spans';
import { importsInText } from './importSyntax';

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
// An import starts a run of text or follows white space. Without such an `@` or a comment, there is nothing to lex.
const NEEDS_LEXING = /<!--|(?:^|[\s*_`>)[\]]|\\.)@[\w.~/-]/;

export function readBody(parser: Parser, source: string): Body {
  if (!NEEDS_LEXING.test(source) && !source.includes('---@')) return withoutHeader(source);
  const body = parser.run(lexBody, source);
  if (body) return body;
  const plain = withoutHeader(source);
  return { ...plain, imports: [...new Set(importsInText(plain.text))], approximate: true };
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
  const whole = withLf(source);
  const text = withLf(plain.text);
  const tokenizer = new BlockTracker();
  const lexer = new Lexer({ gfm: false, tokenizer });
  const tokens = lexer.lex(flattenNesting(text));
  const imports = [...new Set(importsIn(tokens))];
  const comments = tokens.flatMap((token) => {
    const start = whole.length - (tokenizer.remaining.get(token) ?? 0);
    return isComment(token) ? commentSpans(token.raw, start) : [];
  });
  if (!tokens.some(isComment)) return { ...plain, imports };
  const removed = [{ start: 0, end: whole.length - text.length }, ...comments];
  return { text: replaceSpans(whole, removed, () => ''), whole, removed, imports };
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

/** Records where HTML blocks start, which marked does not, and ends quotes where Claude Code does. */
class BlockTracker extends Tokenizer {
  /** The length of the source from each block's start. */
  readonly remaining = new Map<Token, number>();

  override html(source: string): Tokens.HTML | undefined {
    const token = super.html(source);
    if (token) this.remaining.set(token, source.length);
    return token;
  }

  override blockquote(source: string): Tokens.Blockquote | undefined {
    const quote = this.rules.block.blockquote.exec(source)?.[0];
    if (!quote) return undefined;
    const html = [...quote.matchAll(/^ {1,3}</gm)].find(({ index }) => this.rules.block.html.test(source.slice(index)));
    return super.blockquote(source.slice(0, html?.index));
  }
}
