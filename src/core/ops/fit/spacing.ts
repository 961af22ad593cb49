// Claude Code counts blank lines too, so an index gives up those that Markdown does not need before it gives up a fact.
import type { EntryList } from '../../model/entries';
import type { Block } from '../../text/blocks';

const MAX_GAP_LINES = 2;

/** How many blank lines may stay between two blocks. */
export type Spacing = (above: Block, below: Block) => number;

export const AS_WRITTEN: Spacing = () => MAX_GAP_LINES;

/**
 * No blank line below a heading, around a fence or between the items of a list, and one between any other blocks. If it
 * `isTight`, there is none above a heading either.
 */
export function closeSpacing({ text }: EntryList, isKept: (block: Block) => boolean, isTight: boolean): Spacing {
  const opens = ({ start }: Block, pattern: RegExp): boolean => pattern.test(text.slice(start, start + 8));
  const isHeading = (block: Block): boolean => block.kind === 'heading' && opens(block, /^#/);
  const isFence = (block: Block): boolean => block.kind === 'code' && opens(block, /^(?:```|~~~)/);
  // Only a blank line ends a block of HTML.
  const needsGap = (block: Block): boolean => block.kind === 'header' || opens(block, /^\s*</);
  return (above, below) => {
    if (isKept(above) || isKept(below)) return MAX_GAP_LINES;
    if (needsGap(above) || needsGap(below)) return 1;
    // Some readers of Markdown take any line below a table for a row.
    if (isTight && isHeading(below) && above.kind !== 'row') return 0;
    const isOneList = above.kind === 'item' && below.kind === 'item' && above.parent === below.parent;
    return isOneList || isHeading(above) || isFence(above) || isFence(below) ? 0 : 1;
  };
}
