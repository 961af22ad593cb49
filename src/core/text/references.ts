import { parser as markdown } from '@lezer/markdown';
import { findHeader } from './frontMatter';
import { flattenNesting } from './nesting';
import { BOM, replaceSpans, type Span } from './spans';

export interface Reference extends Span {
  readonly text: string;
}

export interface Mention extends Reference {
  readonly inHtmlBlock: boolean;
}

/** What a Markdown file points at, outside code, comments and front matter. */
export interface References {
  /** The targets of `[title](target)` and `[label]: target`. */
  readonly links: readonly Reference[];
  /** The names in `[[name]]`. */
  readonly wikiLinks: readonly Reference[];
  /** Each `@` outside a word, up to the next unescaped white space. */
  readonly mentions: readonly Mention[];
}

// Looser than Markdown, which allows no space in a target: the model follows such links, and Claude Code writes them.
const LINK = /(?<!\\)\]\([ \t]*(?:<([^<>\n]+)>|((?:[^()\n"]|\([^()\n]*\))*[^\s()"]))(?:[ \t]+"[^"\n]*")?[ \t]*\)/dg;
const DEFINITION = /^ {0,3}\[[^\]^\n]+\]:[ \t]+(\S+)[ \t]*$/dgm;
const WIKI_LINK = /\[\[([^[\]|#\n]+)(?:[|#][^[\]\n]*)?\]\]/dg;
const MENTION = /(?<![A-Za-z0-9\\@/])(@(?:\\ |[^\s\0])+)/dg;

const CODE = new Set(['InlineCode', 'FencedCode', 'CodeBlock', 'Comment']);

export function findReferences(source: string): References {
  const { prose, htmlBlocks } = proseOf(source);
  const find = (pattern: RegExp): Reference[] =>
    [...prose.matchAll(pattern)].flatMap(({ indices }) => {
      const [start, end] = indices?.[1] ?? indices?.[2] ?? [0, 0];
      const text = prose.slice(start, end);
      return text.includes('\0') ? [] : [{ start, end, text }];
    });
  return {
    links: [...find(LINK), ...find(DEFINITION)],
    wikiLinks: find(WIKI_LINK),
    mentions: find(MENTION).map((mention) => ({
      ...mention,
      inHtmlBlock: htmlBlocks.some(({ start, end }) => start <= mention.start && mention.start < end),
    })),
  };
}

/** The source with every offset kept, and NUL in place of code and comments. */
function proseOf(source: string): { prose: string; htmlBlocks: Span[] } {
  const skip = findHeader(source)?.removed.end ?? (source.startsWith(BOM) ? 1 : 0);
  const text = '\n'.repeat(skip) + flattenNesting(source.slice(skip).replaceAll('\r\n', ' \n').replaceAll('\r', '\n'));
  const hidden: Span[] = [];
  const htmlBlocks: Span[] = [];
  markdown.parse(text).iterate({
    enter({ name, from, to }): boolean {
      if (CODE.has(name)) {
        hidden.push({ start: from, end: to });
        return false;
      }
      if (name !== 'HTMLBlock' && name !== 'CommentBlock') return true;
      if (name === 'HTMLBlock') htmlBlocks.push({ start: from, end: to });
      for (const match of text.slice(from, to).matchAll(/<!--.*?(?:-->|$)|`[^`\n]+`/gs)) {
        hidden.push({ start: from + match.index, end: from + match.index + match[0].length });
      }
      return false;
    },
  });
  return { prose: replaceSpans(text, hidden, (old) => '\0'.repeat(old.length)), htmlBlocks };
}
