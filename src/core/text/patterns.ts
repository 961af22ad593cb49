// Builds long regular expressions from parts that can each be read, and commented, alone.

/** A group that matches any of these words. They are parted by white space, and each may be a pattern. */
export function oneOf(words: string): string {
  return `(?:${words.trim().split(/\s+/).join('|')})`;
}

/** Matches wherever one of the patterns does. */
export function anyOf(patterns: readonly (RegExp | string)[], flags = ''): RegExp {
  return new RegExp(
    patterns.map((pattern) => (typeof pattern === 'string' ? pattern : pattern.source)).join('|'),
    flags,
  );
}

export type Cue = Pick<RegExp, 'test' | 'exec'>;

/** Patterns with classes of letters take milliseconds to build, which every command would pay at its start. */
export function onFirstUse(sourceOf: () => string, flags = 'iu'): Cue {
  let pattern: RegExp | undefined;
  const exec = (text: string): RegExpExecArray | null => {
    pattern ??= new RegExp(sourceOf(), flags);
    return pattern.exec(text);
  };
  return { exec, test: (text) => exec(text) !== null };
}
