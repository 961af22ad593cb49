/** An import keeps a heading such as "Core rules" for the block below it. When the block goes, so does the heading. */

import { pathFrom } from '../../model/noteLinks';
import { realOf } from '../../model/world';
import type { Span } from '../../text/spans';
import { readList } from '../list';
import type { Place } from '../place';
import { isRuleFile } from './found';
import { isNeutral } from './labels';
import { originsOf } from './origin';
import { contentOf, outlineOf, type Section } from './outline';
import { without } from './remains';

/**
 * A file without its block and the headings that only served that. Undefined if it has no such heading, or if no
 * import took rules from it, since an empty heading is then its author's own.
 */
export function withoutKeptHeadings(place: Place, path: string, text: string, block: Span): string | undefined {
  const { world, root } = place;
  const spans = emptiedIn(outlineOf(text, !isRuleFile(root, path)), block);
  const isSource = (name: string): boolean => realOf(world, pathFrom(world, root, name)) === realOf(world, path);
  const isOurs = spans.length > 0 && [...new Set(readList(place).rules.flatMap(originsOf))].some(isSource);
  return isOurs ? without(text, [block, ...spans]) : undefined;
}

/** The headings at or below this section that have nothing but the block under them, and the lines that end their sections. */
function emptiedIn(section: Section, block: Span): Span[] {
  const { heading, parts, children, isTitle, words } = section;
  const below = children.flatMap((child) => emptiedIn(child, block));
  const blocks = parts.filter(({ kind }) => kind === 'block');
  const isEmptied =
    contentOf(section).length === 0 &&
    blocks.length + children.length > 0 &&
    blocks.every(({ start, end }) => block.start <= start && end <= block.end) &&
    children.every((child) => below.some((span) => span === child.heading));
  if (!isEmptied || !heading || isTitle || !isNeutral(words)) return below;
  return [...below, heading, ...parts.filter(({ kind }) => kind === 'break')];
}
