export interface Run {
  readonly start: number;
  readonly text: string;
}

const MIN_UNITS = 12;
const IS_KEY_CHARACTER = Array.from({ length: 128 }, (_, code) => /[\w+/.~%-]/.test(String.fromCharCode(code)));

/**
 * Each long run of the characters that keys are written in. It looks where a run would have to end, and skips ahead if
 * none does, which is several times as quick as a pattern that tries every start.
 */
export function longRuns(text: string): Run[] {
  const runs: Run[] = [];
  const belongs = (at: number): boolean => {
    const code = text.charCodeAt(at);
    return code < IS_KEY_CHARACTER.length && IS_KEY_CHARACTER[code] === true;
  };
  let start = 0;
  while (start + MIN_UNITS <= text.length) {
    let end = start + MIN_UNITS;
    let first = end;
    while (first > start && belongs(first - 1)) first--;
    if (first > start) start = first;
    else {
      while (belongs(end)) end++;
      const padding = text.startsWith('==', end) ? 2 : Number(text[end] === '=');
      runs.push({ start, text: text.slice(start, end + padding) });
      start = end + 1;
    }
  }
  return runs;
}
