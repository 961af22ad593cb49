import { removeLines, replace, splice } from '../../plan/edits';
import { findHeader } from '../../text/frontMatter';
import type { Span } from '../../text/spans';
import { pointerIn } from './lineKinds';
import { contentOf, outlineOf, type Section, sectionsIn } from './outline';

/** A file without the lines that leave it, and without each heading that they leave with nothing under it. */
export function withoutPassages(text: string, spans: readonly Span[], hasTitle: boolean): string {
  const isTaken = new Uint8Array(text.length);
  for (const { start, end } of spans) isTaken.fill(1, start, end);
  const emptied: Span[] = [];
  const empties = (section: Section): boolean => {
    const { heading, parts, children, isTitle, labels } = section;
    const chunks = contentOf(section).flatMap((part) => part.chunks);
    const isEmptied =
      children.filter(empties).length === children.length &&
      chunks.length + children.length > 0 &&
      chunks.every(({ start }) => isTaken[start]);
    if (!isEmptied) return false;
    const hasBlock = sectionsIn(section).some((one) => one.parts.some(({ kind }) => kind === 'block'));
    // A heading such as "Rules" serves the block under it as well.
    if (hasBlock && labels.length === 0) return false;
    const breaks = hasBlock ? [] : parts.filter(({ kind }) => kind === 'break');
    emptied.push(...breaks, ...(heading && !isTitle ? [heading] : []));
    return true;
  };
  empties(outlineOf(text, hasTitle));
  return without(text, [...spans, ...emptied]);
}

/** Takes whole lines out, and the blank lines that this would leave doubled, at the top or at the end. */
export function without(text: string, spans: readonly Span[]): string {
  const runs: Span[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const last = runs.at(-1);
    if (last && text.slice(last.end, span.start).trim() === '')
      runs[runs.length - 1] = { start: last.start, end: Math.max(last.end, span.end) };
    else runs.push(span);
  }
  const top = findHeader(text)?.removed.end ?? text.search(/[^\uFEFF]/);
  const edits = runs.map(({ start, end }) => {
    const next = end + (/^(?:[ \t]*\r?\n)*/.exec(text.slice(end, end + 100))?.[0].length ?? 0);
    if (start <= top) return replace({ start, end: next }, '');
    const above = /(?<=\n)(?:[ \t]*\r?\n)+$/.exec(text.slice(Math.max(0, start - 100), start))?.[0] ?? '';
    return next === text.length
      ? replace({ start: start - above.length, end: next }, '')
      : removeLines(text, { start, end });
  });
  return splice(text, edits);
}

/** Whether a file holds no more than headings, comments, and words about itself, such as "This file has the rules". */
export function isHollow(text: string): boolean {
  return sectionsIn(outlineOf(text, true))
    .flatMap(({ parts }) => parts)
    .every(
      ({ kind, chunks, start, end }) =>
        kind === 'break' ||
        (chunks[0]?.kind === 'comment' && kind !== 'block') ||
        (kind === 'paragraph' && pointerIn(text.slice(start, end)) !== undefined),
    );
}

/** The title of a file that holds nothing else, which is empty if it has none. Undefined if the file holds more. */
export function loneTitleOf(text: string): string | undefined {
  const sections = sectionsIn(outlineOf(text, true));
  const isBare = sections.length <= 2 && sections.every(({ parts }) => parts.every(({ kind }) => kind === 'break'));
  return isBare ? (sections[1]?.words ?? '') : undefined;
}
