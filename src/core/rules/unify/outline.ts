// Unify Instructions is a merge of outlines. `outline.ts` reads each document as a tree of passages, `matching.ts` pairs a
// copy's passages with the shared file's, and `joining.ts` deals out the rest. `folder.ts` does that for each copy in a folder.

import { findHeader } from '../../text/frontMatter';
import { bomOf, wholeLines } from '../../text/lines';
import { forLezer } from '../../text/prose';
import { type Span, withLf } from '../../text/spans';
import { childrenOf, type Node, topNodesOf } from '../../text/syntaxTree';
import { codeKey, forbids, proseKey, withPlainSpaces } from '../likeness';
import { CLOSES_TOOL_BLOCK, OPENS_TOOL_BLOCK, toolClosedBy, toolNamedIn } from '../toolMarkers';

/** Whole lines, with all that stands under them. A `lead` is a paragraph that introduces a list, a table or code. */
export interface Passage extends Span {
  kind: 'top' | 'title' | 'section' | 'lead' | 'text' | 'item' | 'step' | 'code' | 'table' | 'row' | Aside;
  end: number;
  /** Its own lines, without those of its children. */
  readonly head: Span;
  /** Those lines, with LF and without the last line end. */
  readonly text: string;
  /** Equal for two spellings of that text. */
  readonly key: string;
  /** A section's depth. A label such as `**Never**` is deeper than any heading. */
  readonly level: number;
  parent?: Passage;
  children: Passage[];
}

/** What is no part of the document's own words. A `block` is what some tool keeps between two comments. */
type Aside = 'header' | 'comment' | 'block' | 'break';

type Maker = (kind: Passage['kind'], from: number, to: number) => Passage;

export const LABEL_LEVEL = 7;
/** No text this short takes Lezer long. */
const QUICK_UNITS = 3000;
const MIN_REMARK_LINES = 3;
const ASIDES: readonly Passage['kind'][] = ['top', 'title', 'header', 'comment', 'block', 'break'];
const BOLD_LABEL = /^[^\p{L}\p{N}\s*#>|`<+-]{0,4} ?\*\*[^*]{0,60}[^*.!。]\*\*[:：]?$/u;
const SHORT_LABEL = /^[^\s*#>|`<+\d~-][^.!?。|`]{0,30}$/;
const LEADS_IN = /[:：][*_]{0,3}$/;
const BULLET = /^\s*(?:[-*+]|\d+[.)])\s/;
const ON_ONE_LINE = /-->.+-->$/;

export function outlineOf(source: string): Passage {
  const passage = (kind: Passage['kind'], from: number, to: number, level = 0): Passage => {
    const head = wholeLines(source, { start: from, end: from + source.slice(from, to).trimEnd().length });
    const text = withLf(source.slice(head.start, head.end)).trimEnd();
    return { kind, ...head, head, text, key: kind === 'code' ? codeKey(text) : proseKey(text), level, children: [] };
  };
  const read = (node: Node): Passage[] => {
    const { name, from, to } = node;
    if (name.endsWith('List')) return node.getChildren('ListItem').map((child) => item(child, name));
    if (name === 'Table') {
      const rows = node.getChildren('TableRow').map((row) => passage('row', row.from, row.to));
      return [adopt(passage('table', from, rows[0]?.start ?? to), rows)];
    }
    const level = Number(/Heading(\d)/.exec(name)?.[1] ?? 0);
    if (level === 0) return [passage(kindOf(name), from, to)];
    const heading = passage('section', from, to, level);
    if (name.startsWith('Setext') || /^\s*#/.test(heading.text)) return [heading];
    const isLead = LEADS_IN.test(heading.text) && !BOLD_LABEL.test(heading.text);
    return [isLead ? passage('text', from, to) : passage('section', from, to, LABEL_LEVEL)];
  };
  const item = (node: Node, list: string): Passage => {
    const kind = list === 'OrderedList' ? 'step' : 'item';
    const [, first, ...rest] = childrenOf(node);
    if (first?.name !== 'Paragraph') return passage(kind, node.from, node.to);
    return adopt(passage(kind, node.from, first.to), withLeads(rest.flatMap(read)));
  };

  const flat = topNodesOf(labelsAsHeadings(withPlainSpaces(forLezer(source)))).flatMap(read);
  const header = findHeader(source)?.removed;
  const start = bomOf(source).length;
  const head = { start, end: start };
  return adopt({ kind: 'top', ...head, head, text: '', key: '', level: 0, children: [] }, [
    ...(header ? [passage('header', start, header.end)] : []),
    ...inSections(withLeads(withBlocks(withRemarks(flat, passage), passage))),
  ]);
}

outlineOf.isQuick = (source: string): boolean => source.length <= QUICK_UNITS;

/** The first heading, if it is of the first level and no text stands above it. */
export function openingOf({ children }: Passage): Passage | undefined {
  const first = children.find(({ kind }) => kind === 'title' || !ASIDES.includes(kind));
  return first?.level === 1 ? first : undefined;
}

/** The outline in which that heading is the title, so that what stands under it counts as the top level. */
export function withTitle(outline: Passage): Passage {
  const copyOf = (passage: Passage): Passage => adopt({ ...passage }, passage.children.map(copyOf));
  const top = copyOf(outline);
  const heading = openingOf(top);
  if (!heading) return top;
  const children = top.children.flatMap((child) => (child === heading ? [child, ...child.children] : child));
  heading.kind = 'title';
  heading.children = [];
  heading.end = heading.head.end;
  return adopt(top, children);
}

/** In the order of the text. */
export function below({ children }: Passage): Passage[] {
  return children.flatMap((child) => [child, ...below(child)]);
}

/** Outermost first, and without the top. */
export function above({ parent }: Passage): Passage[] {
  return parent?.parent ? [...above(parent), parent] : [];
}

/** The nearest one above it. */
export function sectionOf(passage: Passage | undefined): Passage | undefined {
  return passage && above(passage).findLast(({ kind }) => kind === 'section');
}

/** A section under a heading, and not under a bold label. */
export function isHeading({ kind, level }: Passage): boolean {
  return kind === 'section' && level < LABEL_LEVEL;
}

export function isAside({ kind }: Passage): boolean {
  return ASIDES.includes(kind);
}

/** Whether its own lines say something, and do not only name what follows. */
export function isStatement(passage: Passage): boolean {
  const { kind, children } = passage;
  return !isAside(passage) && kind !== 'table' && (kind !== 'section' || children.every(isAside));
}

export function isToolsBlock({ kind, text }: Passage): boolean {
  return kind === 'block' && !/^\s*<!--\s*memlens:/i.test(text);
}

export function isListed(passage: Passage | undefined): boolean {
  return passage?.kind === 'item' || passage?.kind === 'step';
}

/** Whether it stands under a heading or label such as "Never". */
export function isBanned(passage: Passage): boolean {
  return above(passage).some(({ key }) => forbids(key));
}

export function sizeOf(passages: readonly Passage[]): number {
  return passages.filter(isStatement).reduce((sum, { key }) => sum + key.length, 0);
}

/** People write a heading as a bold or short line, also right under a list, where Markdown takes it for part of the last item. */
function labelsAsHeadings(text: string): string {
  const lines = text.split('\n');
  const isLabel = (line: string, at: number): boolean => {
    const before = (lines[at - 1] ?? '').trimEnd();
    const next = lines[at + 1]?.trim() || (lines[at + 2] ?? '');
    const opensLine = before === '' || BULLET.test(before) || /^#|[.!`。]$/.test(before);
    if (!opensLine || /^(?:=+|-+)$/.test(lines[at + 1]?.trim() ?? '')) return false;
    return BOLD_LABEL.test(line) || (SHORT_LABEL.test(line) && !/^\p{Ll}/u.test(line) && BULLET.test(next));
  };
  return lines
    .map((line, at) => (isLabel(line.trimEnd(), at) ? '# '.padEnd(line.length, 'x').slice(0, line.length) : line))
    .join('\n');
}

function kindOf(name: string): Passage['kind'] {
  if (name.includes('Code')) return 'code';
  return name === 'CommentBlock' ? 'comment' : name === 'HorizontalRule' ? 'break' : 'text';
}

/** Lines that each start with `#`, one right below the other, are written as a script's comment, and head nothing. */
function withRemarks(flat: readonly Passage[], spanning: Maker): Passage[] {
  const runs: Passage[][] = [];
  for (const passage of flat) {
    const run = runs.at(-1);
    const last = run?.at(-1);
    if (run && last?.level === 1 && passage.level === 1 && last.end === passage.start) run.push(passage);
    else runs.push([passage]);
  }
  return runs.flatMap((run) =>
    run.length < MIN_REMARK_LINES ? run : spanning('text', run[0]?.start ?? 0, run.at(-1)?.end ?? 0),
  );
}

function withBlocks(flat: readonly Passage[], spanning: Maker): Passage[] {
  const result: Passage[] = [];
  const opened: number[] = [];
  const named = new Map<string | undefined, number>();
  for (const passage of flat) {
    // A closing comment right under a table or a tag is part of that.
    const lastLine = (below(passage).at(-1) ?? passage).text.replace(/^.*\n/s, '');
    const closes = !ON_ONE_LINE.test(passage.text) && CLOSES_TOOL_BLOCK.test(lastLine);
    const from = closes ? (opened.pop() ?? named.get(toolClosedBy(lastLine))) : undefined;
    const [first] = from === undefined ? [] : result.splice(from);
    const tool = toolNamedIn(passage.text);
    if (first) named.clear();
    else if (tool) named.set(tool, result.length);
    const opens = !first && passage.kind === 'comment' && OPENS_TOOL_BLOCK.test(passage.text);
    if (opens && ON_ONE_LINE.test(passage.text)) passage.kind = 'block';
    else if (opens) opened.push(result.length);
    result.push(first ? spanning('block', first.start, passage.end) : passage);
  }
  return result;
}

function withLeads(flat: readonly Passage[]): Passage[] {
  const result: Passage[] = [];
  for (const passage of flat) {
    const last = result.at(-1);
    if (last && leadsTo(last, passage)) {
      last.kind = 'lead';
      append(last, passage);
    } else result.push(passage);
  }
  return result;
}

function leadsTo({ kind, text, end, children }: Passage, next: Passage): boolean {
  if (kind === 'lead') return isListed(children[0]) && isListed(next);
  if (kind !== 'text' || next.kind === 'section' || isAside(next)) return false;
  if (isListed(next) && next.start === end) return true;
  return LEADS_IN.test(text) && !(next.kind === 'text' && LEADS_IN.test(next.text));
}

function inSections(flat: readonly Passage[]): Passage[] {
  const result: Passage[] = [];
  const open: Passage[] = [];
  for (const passage of flat) {
    while (passage.kind === 'section' && (open.at(-1)?.level ?? 0) >= passage.level) open.pop();
    const parent = open.at(-1);
    if (parent) append(parent, passage);
    else result.push(passage);
    for (const section of open) section.end = passage.end;
    if (passage.kind === 'section') open.push(passage);
  }
  return result;
}

function append(parent: Passage, child: Passage): void {
  child.parent = parent;
  parent.children.push(child);
  parent.end = child.end;
}

function adopt(parent: Passage, children: readonly Passage[]): Passage {
  parent.children = [];
  for (const child of children) append(parent, child);
  return parent;
}
