export const MAX_NESTING = 200;

const DEEP_CONTAINERS = new RegExp(
  `(?<=^ {0,3}(?:>|[-*+] |\\d[.)] ))(?: {0,3}(?:>|[-*+] |\\d[.)] )){${MAX_NESTING},}`,
  'gm',
);
const DEEP_BRACKETS = new RegExp(`(?<!\\[)\\[{${MAX_NESTING + 1},}`, 'g');

/** Where quotes, lists or brackets first nest deeper than any real document does. */
export function findDeepNesting(text: string): number | undefined {
  const offsets = [text.search(DEEP_CONTAINERS), text.search(DEEP_BRACKETS)].filter((offset) => offset >= 0);
  return offsets.length > 0 ? Math.min(...offsets) : undefined;
}

/** Turns such runs into plain text of the same length, so that the rest of the file parses as usual. */
export function flattenNesting(text: string): string {
  const plain = (run: string): string => run.replace(/\S/g, ',');
  return text.replace(DEEP_CONTAINERS, plain).replace(DEEP_BRACKETS, plain);
}
