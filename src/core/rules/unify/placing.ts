// Where a copy's passage goes in the shared file, and how it is written there.
import { type Edit, insert } from '../../plan/edits';
import { withLf } from '../../text/spans';
import { above, below, isAside, isHeading, isListed, LABEL_LEVEL, type Passage } from './outline';

const BULLET = /^(\s*)([-*+]|\d+[.)])(\s+)/;
const MAX_LEVEL = 6;

/** The place between two children of a passage of the shared file. */
export interface Gap {
  readonly parent: Passage;
  readonly index: number;
}

/**
 * The gap nearest to `index` in which a passage keeps its meaning: it falls under no heading or label that it did not
 * have, and takes nothing under its own.
 */
export function gapFor(passage: Passage, parent: Passage, index: number): Gap {
  const { children } = parent;
  const rank = ({ kind, level }: Passage): number => (kind !== 'section' ? 0 : level === LABEL_LEVEL ? 1 : 2);
  let at = Math.max(index, children.findLastIndex(({ kind }) => kind === 'title' || kind === 'header') + 1);
  const isAt = (offset: number, test: (other: Passage) => boolean): boolean => {
    const other = children[at + offset];
    return other !== undefined && test(other);
  };
  while (isAt(-1, (other) => rank(other) > rank(passage))) at--;
  while (isAt(0, (other) => rank(other) < rank(passage) && !children.slice(at).every(isTrailing))) at++;
  if (isListed(passage)) while (isAt(-1, ({ kind, children: [first] }) => kind === 'lead' && isListed(first))) at--;
  else while (isAt(0, isListed) && (passage.kind === 'lead' || isAt(-1, isListed))) at++;
  return { parent, index: at };
}

/** The index after all that a passage says itself. Rules and tools' blocks stay at the end. */
export function endOf({ children }: Passage): number {
  return children.findLastIndex((child) => !isTrailing(child)) + 1;
}

/** The lines of these passages of one text, in order, with LF. Where others stood between two, one gap is left. */
export function linesOf(source: string, passages: readonly Passage[], textOf = ({ text }: Passage) => text): string {
  return passages
    .map((passage, at) => {
      const previous = passages[at - 1];
      if (!previous) return textOf(passage);
      const between = source.slice(previous.head.end, passage.start);
      if (!/\S/.test(between)) return `\n${withLf(between)}${textOf(passage)}`;
      // Without the text that stood between them, an item would join the list of a lead such as "Never:".
      const lead = above(previous).find((one) => one.kind === 'lead' && one.parent === passage.parent);
      if (lead && isListed(passage)) return `\n\n${marginOf(passage.text)}---\n\n${textOf(passage)}`;
      const isTight =
        passage.kind === 'row' ||
        (isListed(passage) &&
          (passage.parent === previous
            ? !hasGapAbove(source, previous.children[0] ?? passage)
            : isListed(previous) && !hasGapAbove(source, passage)));
      return (isTight ? '\n' : '\n\n') + textOf(passage);
    })
    .join('');
}

/** Gives the text of `first`, and of each passage under it, with the margin, bullet and level of its new neighbours. */
export function restyled(first: Passage, { parent, index }: Gap): (passage: Passage) => string {
  const neighbours = [...parent.children.slice(0, index).reverse(), ...parent.children.slice(index)];
  const model = isListed(first) ? neighbours.find(isListed) : undefined;
  const margin = model ? marginOf(model.text) : marginUnder(parent);
  const bullet = first.kind === 'item' && model?.kind === 'item' ? BULLET.exec(model.text)?.[2] : undefined;
  const least = parent.kind === 'top' ? Math.max(first.level, neighbours.every(isAside) ? 1 : 2) : parent.level + 1;
  const level = neighbours.find(isHeading)?.level ?? least;
  const [oldMargin, shift] = [marginOf(first.text), isHeading(first) ? level - first.level : 0];
  return (passage) => {
    const { text } = passage;
    if (isHeading(passage) && shift !== 0)
      return `${'#'.repeat(Math.min(MAX_LEVEL, passage.level + shift))} ${text.replace(/^\s*#+\s*|\n\s*[=-]+$/g, '')}`;
    return withMargin(passage === first && bullet ? text.replace(BULLET, `$1${bullet}$3`) : text, oldMargin, margin);
  };
}

/** The text of `passage` as it would stand in the place of `twin`. */
export function inPlaceOf(passage: Passage, twin: Passage): string {
  const [own = marginOf(passage.text), other = marginOf(twin.text)] = [passage, twin].map((one) =>
    isListed(one) ? BULLET.exec(one.text)?.[0] : undefined,
  );
  const margins = [own, other].map((start) => start.replace(/\S/g, ' '));
  return other + withMargin(passage.text.slice(own.length), margins[0] ?? '', margins[1] ?? '', 1);
}

/** Puts `text` into a gap. `first` and `last` are the passages at its two ends that become the parent's children. */
export function insertion(source: string, { parent, index }: Gap, text: string, first: Passage, last: Passage): Edit {
  const [previous, next] = [parent.children[index - 1], parent.children[index]];
  const offset = previous?.end ?? parent.head.end;
  const second = parent.children.filter(isListed)[1];
  const isLoose = second !== undefined && hasGapAbove(source, second);
  const isTight = (a: Passage | undefined, b: Passage | undefined): boolean =>
    first.kind === 'row' || (isListed(a) && isListed(b) && !isLoose);
  const hasGap = /^[ \t]*\r?\n/.test(source.slice(offset, offset + 100));
  const hugsHead = parent.kind === 'top' || (next ? !hasGap : isListed(parent) && isListed(first));
  const opens = (!previous && hugsHead) || isTight(previous, first) ? '' : '\n';
  const closes = offset >= source.length || hasGap || isTight(last, next) || (!next && isListed(last)) ? '' : '\n';
  return insert(offset, `${opens}${text}\n${closes}`);
}

/** With each passage's headings and labels, and without a rule that would part nothing. */
export function withContext(top: Passage, chosen: ReadonlySet<Passage>): Passage[] {
  const wanted = new Set([...chosen].flatMap((passage) => (isAside(passage) ? passage : [...above(passage), passage])));
  return below(top).filter((passage) => wanted.has(passage));
}

function isTrailing({ kind }: Passage): boolean {
  return kind === 'block' || kind === 'break' || kind === 'comment';
}

function hasGapAbove(source: string, { start }: Passage): boolean {
  return /\n[ \t\r]*\n$/.test(source.slice(Math.max(0, start - 100), start));
}

function marginOf(text: string): string {
  return /^[ \t]*/.exec(text)?.[0] ?? '';
}

function marginUnder(parent: Passage): string {
  return (isListed(parent) && BULLET.exec(parent.text)?.[0].replace(/\S/g, ' ')) || marginOf(parent.text);
}

function withMargin(text: string, old: string, margin: string, fromLine = 0): string {
  if (old === margin) return text;
  const move = (line: string): string => margin + line.slice(Math.min(old.length, marginOf(line).length));
  return text
    .split('\n')
    .map((line, at) => (at < fromLine || line === '' ? line : move(line)))
    .join('\n');
}
