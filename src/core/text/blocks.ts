import { findHeader } from './frontMatter';
import { bomOf, splitLines, wholeLines } from './lines';
import { forLezer } from './prose';
import type { Span } from './spans';
import { childrenOf, type Node, topNodesOf } from './syntaxTree';

/** Whole lines that make sense only together. Every line with text belongs to exactly one block. */
export interface Block extends Span {
  readonly kind: 'header' | 'heading' | 'comment' | 'code' | 'tableHead' | 'row' | 'item' | 'text';
  /** What it cannot be understood without: its heading, its table's head, its list item or the line that leads in. */
  readonly parent?: Block;
  readonly level?: number;
}

type Growing = { -readonly [Key in keyof Block]: Block[Key] };

/** A longer paragraph or list item is taken apart. */
const MAX_WHOLE_LINES = 12;
/** Nobody wraps text so wide, so a longer line is a fact of its own. */
const MAX_WRAPPED_UNITS = 200;
const MIN_WRAPPED_UNITS = 50;
const MIN_CONTINUED_SHARE = 0.2;
const NAMES_FILE = /\]\(|\[\[|\.md\b/;
const OPENS_WITH_FILE = /^[^\p{L}\p{N}]{0,6}(?:\[|\S+\.md\b)/u;
/** A line in bold, by itself, is how many people write a heading. */
const LABEL = /^\*\*[^*\n]{1,80}\*\*:?\s*$/;
export const LABEL_LEVEL = 7;
/** With nothing under it, such a line in bold is a fact that someone has stressed. */
const BOLD_SENTENCE = /^(?:[^\s:]+ +){3}.*[^:]\*\*\s*$/;
const LEADS_IN = /[:：]\**\s*$|^\*\*[^*\n]+\*\*\s*$/;
const UNFINISHED =
  /(?:[,(—]|\b(?:an?|and|are|as|at|be|but|by|for|from|if|in|is|not|of|on|only|or|than|that|the|to|unless|until|when|which|with))\s*$/;
const ENDS_SENTENCE = /[.!?:;。！？][*_)"”]*\s*$/;

export function findBlocks(source: string): Block[] {
  const blocks: Growing[] = [];
  const header = findHeader(source)?.removed;
  const headerEnd = header
    ? wholeLines(source, { start: 0, end: source.slice(0, header.end).trimEnd().length }).end
    : 0;
  if (header) blocks.push({ kind: 'header', start: bomOf(source).length, end: headerEnd });

  const open = (kind: Block['kind'], offset: number, parent?: Block, level?: number): Block | undefined => {
    const { start } = wholeLines(source, { start: offset, end: offset });
    const last = blocks.at(-1);
    if (!last || (start > last.start && start >= headerEnd)) blocks.push({ kind, start, end: start, parent, level });
    return blocks.at(-1);
  };
  const linesOf = ({ from, to }: Node): string[] => splitLines(source.slice(from, to));
  const openLines = (
    node: Node,
    parent: Block | undefined,
    opens: (line: string, above: string) => boolean,
    kind: Block['kind'] = 'text',
  ): void => {
    let [offset, above] = [node.from, ''];
    for (const line of linesOf(node)) {
      if (above !== '' && line.trim() !== '' && opens(line, above)) open(kind, offset, parent);
      [offset, above] = [offset + line.length, line];
    }
  };
  const leadsIn = ({ start }: Block, { from }: Node): boolean =>
    LEADS_IN.test(
      source
        .slice(Math.max(start, from - 200), from)
        .trimEnd()
        .replace(/^.*\n/s, ''),
    );

  const paragraph = (node: Node, parent?: Block): void => {
    const lines = linesOf(node);
    const long = lines.length > MAX_WHOLE_LINES;
    const isWrapped = long && isWrappedProse(lines);
    open('text', node.from, parent);
    openLines(node, parent, (line, above) => {
      if (OPENS_WITH_FILE.test(line)) return long || NAMES_FILE.test(above) || ENDS_SENTENCE.test(above);
      if (isWrapped && above.length >= MIN_WRAPPED_UNITS && !ENDS_SENTENCE.test(above.slice(-40))) return false;
      return (long || above.length > MAX_WRAPPED_UNITS || OPENS_WITH_FILE.test(above)) && !continues(line, above);
    });
  };
  // Definitions gather at the end of a file, and have nothing to do with the section that happens to be last.
  const definition = (node: Node, parent?: Block): void => {
    const last = blocks.at(-1);
    const isOwn = last === parent || (node.prevSibling?.name === 'LinkReference' && last?.parent === parent);
    open('text', node.from, isOwn ? parent : undefined);
  };
  const item = (node: Node, parent?: Block): void => {
    const own = open('item', node.from, parent);
    const [, first, ...rest] = childrenOf(node);
    // Markdown reads an unindented line under an entry as part of it. People mean it as a fact of its own.
    if (first?.name === 'Paragraph')
      openLines(first, parent, (line, above) => /^\S/.test(line) && !continues(line, above));
    const apart =
      linesOf(node).length > MAX_WHOLE_LINES ||
      rest.some((child) => isList(child) && NAMES_FILE.test(linesOf(child).join('')));
    for (const child of apart ? rest : []) visit(child, own);
  };
  const visit = (node: Node, parent?: Block): void => {
    if (isList(node)) {
      let above = parent;
      for (const child of node.getChildren('ListItem')) {
        // Markdown lets a list run on through an unindented line, though that line introduces what follows.
        const last = blocks.at(-1);
        if (last?.kind === 'text' && last.start > node.from && leadsIn(last, child))
          [last.parent, above] = [parent, last];
        item(child, above);
      }
    } else if (node.name === 'FencedCode' && node.getChildren('CodeMark').length < 2) {
      // A fence that is never closed takes in every entry after it, but Claude still reads those as entries.
      open('code', node.from, parent);
      if (linesOf(node).length > MAX_WHOLE_LINES)
        openLines(node, parent, (line) => /^(?:[-*+] |#+ )/.test(line), 'code');
    } else if (node.name === 'Table') {
      const head = open('tableHead', node.from, parent);
      for (const row of node.getChildren('TableRow')) open('row', row.from, head);
    } else if (/Code/.test(node.name)) open('code', node.from, parent);
    else if (node.name === 'CommentBlock') open('comment', node.from);
    else if (node.name === 'LinkReference') definition(node, parent);
    else if (node.name === 'HTMLBlock') open('text', node.from, parent);
    else paragraph(node, parent);
  };

  const headings: Block[] = [];
  for (const node of topNodesOf(forLezer(source))) {
    const lines = linesOf(node);
    const isLabel = node.name === 'Paragraph' && lines.length === 1 && LABEL.test(lines[0] ?? '');
    const level = isLabel ? LABEL_LEVEL : lines.length <= 2 ? Number(/Heading(\d)/.exec(node.name)?.[1] ?? 0) : 0;
    const last = blocks.at(-1);
    if (level > 0) {
      while ((headings.at(-1)?.level ?? 0) >= level) headings.pop();
      const heading = open('heading', node.from, headings.at(-1), level);
      if (heading?.kind === 'heading' && heading !== last) headings.push(heading);
    } else {
      visit(node, last?.kind === 'text' && node.name !== 'Paragraph' && leadsIn(last, node) ? last : headings.at(-1));
    }
  }
  const parents = new Set(blocks.map(({ parent }) => parent));
  for (const [at, block] of blocks.entries()) {
    const { length } = source.slice(block.start, blocks[at + 1]?.start).trimEnd();
    block.end = wholeLines(source, { start: block.start, end: block.start + length }).end;
    if (
      block.level === LABEL_LEVEL &&
      !parents.has(block) &&
      BOLD_SENTENCE.test(source.slice(block.start, block.end))
    ) {
      block.kind = 'text';
      block.level = undefined;
    }
  }
  return blocks;
}

/** Outermost first, and without the block itself. */
export function ancestorsOf({ parent }: Block): Block[] {
  return parent ? [...ancestorsOf(parent), parent] : [];
}

/**
 * The chosen blocks with their ancestors, byte for byte, and one gap of blank lines where there was any between two.
 * A block that is `rewritten` has that text instead.
 */
export function joinBlocks(
  source: string,
  blocks: readonly Block[],
  chosen: Iterable<Block>,
  maxGapLines = (_above: Block, _below: Block): number => Infinity,
  rewritten?: ReadonlyMap<Block, string>,
): string {
  const wanted = new Set([...chosen].flatMap((block) => [...ancestorsOf(block), block]));
  let [text, gap] = ['', ''];
  let previous: Block | undefined;
  for (const [at, block] of blocks.entries()) {
    if (wanted.has(block)) {
      const sameTable = block.kind === 'row' && (previous === block.parent || previous?.parent === block.parent);
      text +=
        (previous && !sameTable ? splitLines(gap).slice(0, maxGapLines(previous, block)).join('') : '') +
        (rewritten?.get(block) ?? source.slice(block.start, block.end));
      [previous, gap] = [block, ''];
    }
    gap ||= source.slice(block.end, blocks[at + 1]?.start ?? block.end);
  }
  return text;
}

function continues(line: string, above: string): boolean {
  const end = above.slice(-40);
  if (ENDS_SENTENCE.test(end) || OPENS_WITH_FILE.test(line) || LABEL.test(line)) return false;
  return UNFINISHED.test(end) || (/^[\s>]*\p{Ll}/u.test(line) && above.length >= MIN_WRAPPED_UNITS);
}

/** In such a paragraph, a full line that ends no sentence goes on, even if the next one opens with a capital or with code. */
function isWrappedProse(lines: readonly string[]): boolean {
  const continued = lines.filter((line, at) => at > 0 && continues(line, lines[at - 1] ?? ''));
  return continued.length >= MIN_CONTINUED_SHARE * lines.length;
}

function isList({ name }: Node): boolean {
  return name === 'BulletList' || name === 'OrderedList';
}
