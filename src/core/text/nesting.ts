export const MAX_NESTING = 200;

/** The marks that open a line, where there are enough of them to matter, and a run of brackets. */
const MARKS = /^[ >*+\d.)-]{200,}|\[{200,}/gm;
const PROBE_UNITS = MAX_NESTING / 2;
const PROBE = new RegExp(String.raw`[ >*+\d.)[-]{${PROBE_UNITS}}`, 'y');
const LEVEL = /[>[]|[-*+.)] /g;

/** Where quotes, lists or brackets first nest deeper than any real document does. */
export function findDeepNesting(text: string): number | undefined {
  if (!mayBeDeep(text)) return undefined;
  for (const match of text.matchAll(MARKS)) if (isTooDeep(match[0])) return match.index;
  return undefined;
}

/** Turns such runs into plain text of the same length, so that the rest of the file parses as usual. */
export function flattenNesting(text: string): string {
  if (!mayBeDeep(text)) return text;
  return text.replace(MARKS, (run) => {
    const outermost = /^ *(?:>|[-*+] |\d+[.)] )?/.exec(run)?.[0] ?? '';
    return isTooDeep(run) ? outermost + run.slice(outermost.length).replace(/\S/g, ',') : run;
  });
}

/** Such a run is over twice as long as a probe, so one of these few lies within it. */
function mayBeDeep(text: string): boolean {
  for (let at = 0; at < text.length; at += PROBE_UNITS) {
    PROBE.lastIndex = at;
    if (PROBE.test(text)) return true;
  }
  return false;
}

function isTooDeep(run: string): boolean {
  return (run.match(LEVEL)?.length ?? 0) > MAX_NESTING;
}
