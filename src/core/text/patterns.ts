// Builds long regular expressions from parts that can each be read, and commented, alone.
import { groupBy } from '../lists';

/** A group that matches any of these words. They are parted by white space, and each may be a pattern. */
export function oneOf(words: string): string {
  return `(?:${words.trim().split(/\s+/).join('|')})`;
}

/** Matches the longest of these plain words. Those that start alike share that start, which is then tried only once. */
export function longestOf(words: readonly string[]): string {
  const byFirst = groupBy(words.filter(Boolean), (word) => word.charAt(0));
  const branches = [...byFirst].map(([first, alike]) => first + longestOf(alike.map((word) => word.slice(1))));
  const mayEnd = words.includes('');
  return branches.length > 1 || (mayEnd && branches.length > 0)
    ? `(?:${branches.join('|')})${mayEnd ? '?' : ''}`
    : branches.join('');
}

/** Matches wherever one of the patterns does. */
export function anyOf(patterns: readonly (RegExp | string)[], flags = ''): RegExp {
  return new RegExp(
    patterns.map((pattern) => (typeof pattern === 'string' ? pattern : pattern.source)).join('|'),
    flags,
  );
}
