import { Lexer, type MarkedToken, type Token, Tokenizer, type Tokens } from 'marked';
import { flattenNesting } from '../text/nesting';

export interface Lexed {
  readonly tokens: readonly Token[];
  /** The offset of a top-level HTML block. */
  startOf(html: Token): number;
}

const QUOTE_MARK = /^ {0,3}> ?/;
/** White space that starts no new line, and that a backslash before it does not escape. */
const JOINT = '\u00A0';

/** Splits Markdown with LF line ends as Claude Code does: like marked 16 without GFM, except at the end of a quote. */
export function lex(text: string): Lexed {
  const tokenizer = new ClaudeTokenizer();
  const tokens = new Lexer({ gfm: false, tokenizer }).lex(flattenNesting(text));
  return { tokens, startOf: (html) => text.length - (tokenizer.remaining.get(html) ?? 0) };
}

class ClaudeTokenizer extends Tokenizer {
  /** The length of the source from each HTML block's start, since marked records no positions. */
  readonly remaining = new Map<Token, number>();

  override html(source: string): Tokens.HTML | undefined {
    const token = super.html(source);
    if (token) this.remaining.set(token, source.length);
    return token;
  }

  /** A line without `>` stays in the quote only to continue a paragraph, and indented HTML never does. */
  override blockquote(source: string): Tokens.Blockquote | undefined {
    const lines = this.rules.block.blockquote.exec(source)?.[0].replace(/\n+$/, '').split('\n');
    if (!lines) return undefined;
    let [text, end, lazy] = ['', -1, false];
    for (const line of lines) {
      const marked = QUOTE_MARK.test(line);
      if (!marked && (this.startsHtml(line) || !(lazy || endsInParagraph(text)))) break;
      text += marked ? `${end < 0 ? '' : '\n'}${line.replace(QUOTE_MARK, '')}` : JOINT + line;
      end += line.length + 1;
      lazy = !marked;
    }
    const { state } = this.lexer;
    const { top } = state;
    state.top = true;
    const tokens = this.lexer.blockTokens(text, []);
    state.top = top;
    return { type: 'blockquote', raw: source.slice(0, end), text, tokens };
  }

  private startsHtml(line: string): boolean {
    return this.rules.block.html.test(`${line}\n`);
  }
}

function endsInParagraph(text: string): boolean {
  const isOpen = (tokens: readonly Token[]): boolean => {
    const last = tokens.at(-1) as MarkedToken | undefined;
    if (last?.type === 'list') return isOpen(last.items);
    if (last?.type === 'list_item' || last?.type === 'blockquote') return isOpen(last.tokens);
    return last?.type === 'paragraph' || last?.type === 'text';
  };
  const lastLine = text.slice(text.lastIndexOf('\n') + 1);
  return (
    lastLine.trim() !== '' && isOpen(new Lexer({ gfm: false, tokenizer: new ClaudeTokenizer() }).blockTokens(text, []))
  );
}
