// What lies between two such comments is some tool's, which would write it again.

export const OPENS_TOOL_BLOCK = /^\s*<!--[^>\n]{0,80}(?:begin|start)/i;
export const CLOSES_TOOL_BLOCK = /^\s*<!--(?:.*(?:\b|_)end(?:\b|_)|\s*\/)/i;

/** Some tools open their block with their bare name, as in `<!-- rtk v2 -->`, which may stand at the end of a heading. */
export function toolNamedIn(text: string): string | undefined {
  return /^(?:#[^\n<]*|\s*)<!--\s*(\w+)/.exec(text)?.[1];
}

/** The name in a comment such as `<!-- /rtk -->` or `<!-- end-rtk -->`. */
export function toolClosedBy(text: string): string | undefined {
  return /^\s*<!--\s*(?:\/|end[-_: ]+)\s*(\w+)/i.exec(text)?.[1];
}
