import { isQuickProse, proseOf } from './prose';
import type { Span } from './spans';

export interface Reference extends Span {
  readonly text: string;
}

export interface Mention extends Reference {
  readonly inHtmlBlock: boolean;
}

/** What a Markdown file points at, outside code, comments and front matter. */
export interface References {
  /** The targets of `[title](target)`, `[label]: target`, `<a href>` and `<img src>`. */
  readonly links: readonly Reference[];
  /** The names in `[[name]]`. */
  readonly wikiLinks: readonly Reference[];
  /** Each `@` outside a word, up to the next unescaped white space. */
  readonly mentions: readonly Mention[];
  /** Whatever is shaped like the name of a Markdown file, in code spans too. */
  fileNames(): readonly Reference[];
  /** Code spans that may be such a name with spaces or brackets in it. Most are commands. */
  quotedNames(): readonly Reference[];
}

// Looser than Markdown, which allows no space in a target: the model follows such links, and Claude Code writes them.
const LINK =
  /(?<!\\)\]\([ \t]*(?:<([^<>\n]+)>|((?:[^()\n"]|\([^()\n]*\))*?[^\s()"]))(?:[ \t]+(?:"[^"\n]*"|'[^'\n]*'))?[ \t]*\)/dg;
const DEFINITION =
  /^ {0,3}\[[^\]^\n]+\]:[ \t]+(?:<([^<>\n]+)>|(\S+))(?:[ \t]+(?:"[^"\n]*"|'[^'\n]*'|\([^()\n]*\)))?[ \t]*$/dgm;
const HTML_LINK = /<(?:a|img|source)\s(?:[^<>]*?\s)?(?:href|src)=(?:"([^"<>\n]+)"|'([^'<>\n]+)')/dgi;
const LINK_CUE = /\][(:]|<(?:a|img|source)\s/i;
const WIKI_LINK = /\[\[([^[\]|#\n]+)(?:[|#][^[\]\n]*)?\]\]/dg;
/** It finds an ending and then looks back, which is many times as quick as trying each word for a name. */
const FILE_NAME = /\.md(?![\w-]|\.\w)(?<=(?<![\p{L}\p{N}_./~\\@-])(~?[\p{L}\p{N}_./-]{1,400}\.md))/dgu;
const QUOTED_FILE_NAME = /`((?=[^`\n]{0,200}?[^\p{L}\p{N}_./~`\n-])[^`\s][^`\n]{0,400}\.md)`/dgu;
const MENTION = /(?<![A-Za-z0-9\\@/])(@(?:\\ |[^\s\0])+)/dg;

export function findReferences(source: string): References {
  const prose = proseOf(source);
  const text = prose.without('span', 'block', 'comment');
  return {
    links: [...find(LINK, text), ...find(DEFINITION, text), ...find(HTML_LINK, text)],
    wikiLinks: find(WIKI_LINK, text),
    mentions: find(MENTION, text).map((mention) => ({
      ...mention,
      inHtmlBlock: prose.htmlBlocks.some(({ start, end }) => start <= mention.start && mention.start < end),
    })),
    // Of `a.md/b.md`, only the whole is a name.
    fileNames: () =>
      find(FILE_NAME, prose.without('block', 'comment')).filter(({ start }, at, all) => all[at + 1]?.start !== start),
    quotedNames: () => (source.includes('.md`') ? find(QUOTED_FILE_NAME, prose.without('block', 'comment')) : []),
  };
}

findReferences.isQuick = isQuickProse;

/** A glance that spares a text without links its parse. */
export function mayHaveLinks(source: string): boolean {
  return LINK_CUE.test(source);
}

function find(pattern: RegExp, prose: string): Reference[] {
  return [...prose.matchAll(pattern)].flatMap(({ indices }) => {
    const [start, end] = indices?.[1] ?? indices?.[2] ?? [0, 0];
    const text = prose.slice(start, end);
    return text.includes('\0') ? [] : [{ start, end, text }];
  });
}

/** The anchor that GitHub gives a heading with these words. */
export function anchorOf(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');
}
