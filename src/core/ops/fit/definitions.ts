import type { EntryList } from '../../model/entries';
import type { Block } from '../../text/blocks';

const DEFINITION = /^ {0,3}\[([^[\]\n]{1,200})\]:/gm;
/** A label in brackets that is neither a definition's nor the text of an inline link. */
const USE = /\[([^[\]\n]{1,200})\](?![:(])/g;

/**
 * Adds to some blocks the `[label]: target` definitions that they use. Markdown looks a label up in its own file, so a
 * definition is copied to wherever it is needed, like a heading.
 */
export function definitionsIn({ entries }: EntryList): (blocks: readonly Block[]) => Block[] {
  const labelsIn = (text: string, pattern: RegExp): string[] =>
    [...text.matchAll(pattern)].map(([, label = '']) => label.trim().toLowerCase());
  const prose = entries.filter(({ block }) => block.kind !== 'code');
  // Of two definitions of one label, the first counts.
  const defined = new Map(
    prose.toReversed().flatMap(({ block, text }) => labelsIn(text, DEFINITION).map((label) => [label, block] as const)),
  );
  const needs = new Map(
    (defined.size > 0 ? prose : []).map(({ block, text }) => [
      block,
      labelsIn(text, USE).flatMap((label) => defined.get(label) ?? []),
    ]),
  );
  return (blocks) => [...blocks, ...blocks.flatMap((block) => needs.get(block) ?? [])];
}
