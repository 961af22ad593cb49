import { parser as markdown } from '@lezer/markdown';
import { findHeader } from './frontMatter';
import { bomOf } from './lines';
import { flattenNesting } from './nesting';
import { replaceSpans, type Span } from './spans';

export interface Prose {
  readonly htmlBlocks: readonly Span[];
  /** The file with every offset kept, its front matter blank, and NUL in place of these. */
  without(...kinds: Hidden['kind'][]): string;
}

const HIDDEN: Record<string, Hidden['kind']> = {
  InlineCode: 'span',
  FencedCode: 'block',
  CodeBlock: 'block',
  Comment: 'comment',
};

interface Hidden extends Span {
  readonly kind: 'span' | 'block' | 'comment';
}

/** What Lezer is given: the same offsets, but no BOM, front matter, CR or nesting that it cannot follow. */
export function forLezer(source: string): string {
  const skip = findHeader(source)?.removed.end ?? bomOf(source).length;
  return '\n'.repeat(skip) + flattenNesting(source.slice(skip).replaceAll('\r\n', ' \n').replaceAll('\r', '\n'));
}

/** What may open a block of code or a definition, or put a backtick in a link's target. */
const INTRICATE = /\t|``|~~~| {4}|\][:[]|\]\((?![^\s()`"']*\))/;
/** What may open HTML, or escape a backtick. Inside a code span, neither does. */
const OPENS_OTHER = /<(?! )|\\`/g;
const QUICK_UNITS = 3000;
const CODE_SPAN = /`[^`\n]+`|`/g;

interface Parts {
  readonly hidden: readonly Hidden[];
  readonly htmlBlocks: readonly Span[];
}

export function proseOf(source: string): Prose {
  const text = forLezer(source);
  const { hidden, htmlBlocks } = plainParts(text) ?? parsedParts(text);
  const without = (...kinds: Hidden['kind'][]): string =>
    replaceSpans(
      text,
      hidden.filter(({ kind }) => kinds.includes(kind)),
      (old) => '\0'.repeat(old.length),
    );
  return { htmlBlocks, without };
}

proseOf.isQuick = isQuickProse;

/** For `Parser`, of work that is one pass over the prose of a text. */
export function isQuickProse(source: string): boolean {
  return source.length <= QUICK_UNITS || plainParts(forLezer(source)) !== undefined;
}

/** Most indexes have no Markdown to hide but code spans within a line, and finding those needs no parser. */
export function plainParts(text: string): Parts | undefined {
  if (INTRICATE.test(text)) return undefined;
  const hidden = [...text.matchAll(CODE_SPAN)].map(
    ({ 0: code, index }): Hidden => ({ start: index, end: index + code.length, kind: 'span' }),
  );
  if (hidden.some(({ start, end }) => end - start === 1)) return undefined;
  let next = 0;
  for (const { index } of text.includes('<') || text.includes('\\') ? text.matchAll(OPENS_OTHER) : []) {
    while ((hidden[next]?.end ?? Infinity) <= index) next++;
    if (index < (hidden[next]?.start ?? Infinity)) return undefined;
  }
  return { hidden, htmlBlocks: [] };
}

export function parsedParts(text: string): Parts {
  const hidden: Hidden[] = [];
  const htmlBlocks: Span[] = [];
  markdown.parse(text).iterate({
    enter({ name, from, to }): boolean {
      const kind = HIDDEN[name];
      if (kind) {
        hidden.push({ start: from, end: to, kind });
        return false;
      }
      if (name !== 'HTMLBlock' && name !== 'CommentBlock') return true;
      if (name === 'HTMLBlock') htmlBlocks.push({ start: from, end: to });
      for (const { 0: match, index } of text.slice(from, to).matchAll(/<!--.*?(?:-->|$)|`[^`\n]+`/gs)) {
        hidden.push({
          start: from + index,
          end: from + index + match.length,
          kind: match.startsWith('`') ? 'span' : 'comment',
        });
      }
      return false;
    },
  });
  return { hidden, htmlBlocks };
}
