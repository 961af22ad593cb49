import { findHeader } from '../../text/frontMatter';
import { bomOf, withoutLoneCr } from '../../text/lines';
import type { Span } from '../../text/spans';
import { type Chunk, chunksOf, textOf } from '../chunks';
import { taggedSpans, toolBlocks, within } from './enclosures';
import { isName, isNeutral, labelOf, looksLikeLabel, restricts } from './labels';

/** `block` is a tool's. `other` is code, a table, a quote, a comment, or anything between tags. */
export interface Part extends Span {
  readonly kind: 'list' | 'paragraph' | 'imports' | 'break' | 'block' | 'other';
  readonly chunks: readonly Chunk[];
}

/** A heading and what stands under it. The file itself is the section of level 0. */
export interface Section {
  readonly level: number;
  readonly heading?: Span;
  readonly words: string;
  /** It names the project or the file, and stays where it is. */
  readonly isTitle: boolean;
  /** The headings from the top to this one that say something about the text. */
  readonly labels: readonly string[];
  readonly parts: Part[];
  readonly children: Section[];
}

interface Heading extends Span {
  readonly level: number;
  readonly words: string;
}

const ONLY_IMPORTS = /^(?:(?:see |read )?@\S+(?:\s+|$))+$/i;
const NO_PROSE = /^\s*(?:[|><]|!\[|\[[^\]]+\]:)|^ {4}|^\t|\n[ \t]*(?:[|>]|:?-+:? ?\|)/;

/** The title of an instruction file names the project, but that of a rule file names a topic. */
export function outlineOf(source: string, hasTitle: boolean): Section {
  const text = withoutLoneCr(source);
  const body = { start: findHeader(text)?.removed.end ?? bomOf(text).length, end: text.length };
  const pieces = piecesOf(
    text,
    chunksOf(text, body).flatMap((chunk) => withoutLazyLabel(text, chunk)),
  );
  const title = hasTitle ? titleAmong(pieces) : undefined;
  const top: Section = { level: 0, words: '', isTitle: true, labels: [], parts: [], children: [] };
  const open = [top];
  for (const piece of pieces) {
    if (!('level' in piece)) {
      open.at(-1)?.parts.push(piece);
      continue;
    }
    const { level, words } = piece;
    while ((open.at(-1)?.level ?? 0) >= level) open.pop();
    const parent = open.at(-1) ?? top;
    const isTitle = piece === title;
    const labels = isTitle || isNeutral(words) ? parent.labels : [...parent.labels, words];
    const section = { level, heading: piece, words, isTitle, labels, parts: [], children: [] };
    parent.children.push(section);
    open.push(section);
  }
  return top;
}

/** The section and all below it, in the order of the file. */
export function sectionsIn(section: Section): Section[] {
  return [section, ...section.children.flatMap(sectionsIn)];
}

/** Its parts, less those that are not the author's words. */
export function contentOf({ parts }: Section): Part[] {
  return parts.filter(({ kind }) => kind !== 'break' && kind !== 'block');
}

/** Whether a part says something itself, unlike a comment or an import. */
export function isWritten({ kind, chunks }: Part): boolean {
  return kind !== 'imports' && chunks[0]?.kind !== 'comment';
}

/** The marks of the heading that a list needs at the end of this text, if it would else stand under some label. */
export function headingBelow(text: string): string | undefined {
  const sections = sectionsIn(outlineOf(text, true));
  const last = sections.at(-1);
  const parts = last ? contentOf(last) : [];
  const final = parts.at(-1);
  // A heading or a lead-in with nothing under it is there for the rules.
  if (!last || !final || /:\s*$/.test(text.slice(-10))) return undefined;
  if (last.labels.length === 0 && (final.kind !== 'list' || parts.length === 1)) return undefined;
  return sections.findLast(({ level }) => level === 1)?.labels.length ? '#' : '##';
}

function piecesOf(text: string, chunks: readonly Chunk[]): (Heading | Part)[] {
  const inBlocks = within(chunks, toolBlocks(text, chunks));
  const inTags = within(chunks, taggedSpans(text, chunks));
  const pieces: (Heading | { kind: Part['kind']; chunks: Chunk[]; start: number; end: number })[] = [];
  for (const [at, chunk] of chunks.entries()) {
    const last = pieces.at(-1);
    // It is the line under a heading.
    if (last && chunk.start < last.end) continue;
    const kind = inBlocks.has(chunk) ? 'block' : inTags.has(chunk) ? 'other' : undefined;
    const heading = kind ? undefined : headingAt(text, chunk, chunks[at + 1]);
    const own = kind ?? kindOfPart(text, chunk);
    if (heading) pieces.push(heading);
    else if (last && 'kind' in last && last.kind === own && (own === 'list' || own === 'block')) {
      last.chunks.push(chunk);
      last.end = chunk.end;
    } else pieces.push({ kind: own, chunks: [chunk], start: chunk.start, end: chunk.end });
  }
  return pieces;
}

function kindOfPart(text: string, { kind, start, end }: Chunk): Part['kind'] {
  if (kind === 'item') return 'list';
  if (kind === 'break') return 'break';
  if (kind === 'text' && ONLY_IMPORTS.test(text.slice(start, end))) return 'imports';
  return kind === 'text' && !NO_PROSE.test(text.slice(start, end)) ? 'paragraph' : 'other';
}

function headingAt(text: string, chunk: Chunk, next?: Chunk): Heading | undefined {
  const { kind, start, end } = chunk;
  const written = textOf(text, chunk);
  if (kind === 'heading') return { start, end, level: written.search(/[^#]|$/), words: labelOf(written) };
  if (kind !== 'text') return undefined;
  if (/^.+\n=+$/.test(written)) return { start, end, level: 1, words: labelOf(written.replace(/\n=+$/, '')) };
  const isUnderlined = next?.start === end && /^-+$/.test(textOf(text, next)) && !written.includes('\n');
  return isUnderlined ? { start, end: next.end, level: 2, words: labelOf(written) } : undefined;
}

/** A first heading with a list right under it is a topic if it is no name, or if other sections have its level. */
function titleAmong(pieces: readonly (Heading | Part)[]): Heading | undefined {
  const [first, ...others] = pieces.filter((piece) => 'level' in piece);
  if (first?.level !== 1 || restricts(first.words)) return undefined;
  const next = pieces[pieces.indexOf(first) + 1];
  const isTopic =
    (others.some(({ level }) => level === 1) || !isName(first.words)) && next && 'kind' in next && next.kind === 'list';
  return isTopic ? undefined : first;
}

/** To Markdown, a label right below an item is more of that item. To a reader it starts the next list. */
function withoutLazyLabel(text: string, chunk: Chunk): Chunk[] {
  const lines = chunk.kind === 'item' ? text.slice(chunk.start, chunk.end) : '';
  const { 0: last, index = 0 } = /(?<=\n)[^\s\p{Ll}][^\n]*\n?$/u.exec(lines) ?? {};
  if (!last || !(looksLikeLabel(last.trim()) || restricts(last))) return [chunk];
  const start = chunk.start + index;
  return [
    { ...chunk, end: start },
    { kind: 'text', bullet: '', start, end: chunk.end },
  ];
}
