import type { FileReference } from '../model/fileReferences';
import { spellLink, spellPath } from '../model/linkSpelling';
import type { NoteReference } from '../model/noteReferences';
import type { World } from '../model/world';
import { type Edit, removeLines, replace, splice } from '../plan/edits';
import { wholeLines } from '../text/lines';
import { type Definition, findDefinitions, linkAround, type WholeLink, wikiLinkAround } from '../text/linkSyntax';
import type { Span } from '../text/spans';

/** Points a reference in the file `from` at `to`, in the way that it was written. */
export function retarget(world: World, reference: NoteReference, from: string, to: string): Edit {
  const { paths } = world;
  const { form, text } = reference;
  if (form === 'link') return replace(reference, spellLink(world, reference, from, to));
  if (form === 'name') return replace(reference, spellPath(world, text, paths.dirname(from), to));
  return replace(reference, /\.md$/i.test(text) ? paths.basename(to) : stemOf(paths.basename(to)));
}

export function stemOf(name: string): string {
  return name.replace(/\.md$/i, '');
}

/**
 * Leaves a link's title as plain words, which `explained` may add to, and takes a name out of its field. An import has
 * no words, and stays.
 */
export function unlink(
  world: World,
  reference: FileReference,
  text: string,
  explained = (words: string): string => words,
): Edit[] {
  if (reference.form === 'field') return withoutValue(text, reference);
  if (reference.form === 'import') return [];
  const whole = wholeLinkOf(world, text, reference);
  const definition = whole ? undefined : definitionsIn(world, text).find((line) => holds(line, reference));
  return [
    ...(whole ? [whole] : (definition?.uses ?? [])).map((link) =>
      replace(link, explained(wordsOf(world, link, reference))),
    ),
    ...(definition ? [removeLines(text, definition)] : []),
  ];
}

/** Undefined for a field, an import and a definition. A bare name that is all of a code span takes its backticks along. */
export function wholeLinkOf({ paths }: World, text: string, reference: FileReference): WholeLink | undefined {
  const { form, end, lead = '', target = '' } = reference;
  if (form === 'wiki') return wikiLinkAround(text, reference);
  if (form === 'link') return linkAround(text, reference);
  if (form !== 'name') return undefined;
  const start = reference.start - lead.length;
  const tick = text[start - 1] === '`' && text[end] === '`' ? '`' : '';
  return { start: start - tick.length, end: end + tick.length, title: tick + stemOf(paths.basename(target)) + tick };
}

/** A title that is the name of a Markdown file would still be taken for a reference, so it loses its extension. */
export function wordsOf({ paths }: World, { title }: WholeLink, { target = '' }: FileReference): string {
  const name = paths.basename(target);
  return title.replaceAll(name, () => stemOf(name));
}

export function definitionsIn({ parser }: World, text: string): readonly Definition[] {
  return text.includes(']:') ? (parser.run(findDefinitions, text) ?? []) : [];
}

/**
 * A label means something only in the file that defines it. This gives a part of a text for the file whose text is
 * `destination`, with each link written out whose label would mean nothing there, or something else.
 */
export function partOf(world: World, text: string, part: Span, destination = ''): string {
  const taken = new Set(definitionsIn(world, destination).map(({ label }) => label));
  const edits = definitionsIn(world, text)
    .filter((definition) => !holds(part, definition) || taken.has(definition.label))
    .flatMap((definition) => [
      ...definition.uses.map((use) => writtenOut(text, use, definition)),
      removeLines(text, definition),
    ])
    .filter((edit) => holds(part, edit));
  return splice(text.slice(0, part.end), edits).slice(part.start);
}

export function writtenOut(text: string, use: WholeLink, { destination }: Definition): Edit {
  return replace(use, `${text[use.start] === '!' ? '!' : ''}[${use.title}](${destination})`);
}

export function holds(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** A name that is a whole value goes, and its line too if nothing else is on it. A name in a sentence stays. */
function withoutValue(text: string, name: Span): Edit[] {
  const line = wholeLines(text, name);
  const [before, after] = [text.slice(line.start, name.start), text.slice(name.end, line.end)];
  if (/^\s*(?:[\w-]+:|-)[\s"'[]*$/.test(before) && /^[\s"'\]]*$/.test(after)) return [replace(line, '')];
  const opening = /(?<=[:[,]\s*)["']?(?:\[\[)?$/.exec(before)?.[0];
  const closing = /^(?:\]\])?["']?(?:,[ \t]*|(?=\s*\]|\s*$))/.exec(after)?.[0];
  if (opening === undefined || closing === undefined) return [];
  const comma = closing.includes(',') ? '' : (/,\s*$/.exec(before.slice(0, before.length - opening.length))?.[0] ?? '');
  return [replace({ start: name.start - opening.length - comma.length, end: name.end + closing.length }, '')];
}
