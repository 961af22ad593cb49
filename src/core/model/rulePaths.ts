import ignore from 'ignore';
import { Refusal } from '../refusal';
import type { World } from './world';

/** For all of a rule's patterns together. One that would pass it is left as it is written. */
const MAX_EXPANSIONS = 1000;

/** Spellings that other tools accept, and that match nothing by gitignore's rules. */
const MISSPELLINGS: readonly [RegExp, string][] = [
  [/^\.\.?\//, 'a pattern cannot start with ./ or ../'],
  [/^~\/|^[A-Za-z]:|^\/(?:home|Users)\//, 'a pattern cannot be an absolute path'],
  [/\\[\w*]/, 'folders are parted by /, on Windows too'],
  [/[@+!?]\(.*\)/, 'extended globs are not supported'],
  [/^\[.*\*|\*.*\]$/, 'patterns in [ ] need quotes'],
];

/** The patterns that scope a rule, or undefined if its `paths` value leaves it unconditional. */
export function scopeOf({ parser }: World, value: unknown): string[] | undefined {
  const written = [value].flat(3).filter((item) => typeof item === 'string');
  const patterns = (parser.withGlobs(written, () => expandAll(written.flatMap(splitAtCommas))) ?? written)
    .map((pattern) => pattern.replace(/\/\*\*$/, ''))
    .filter((pattern) => pattern !== '');
  return patterns.every((pattern) => pattern === '**') ? undefined : patterns;
}

/** Patterns follow gitignore rules, and ignore letter case. */
export function inScope({ parser, paths }: World, patterns: readonly string[], base: string, file: string): boolean {
  if (!paths.isBelow(base, file)) return false;
  return parser.withGlobs(patterns, () => ignore().add(patterns).ignores(paths.relative(base, file))) ?? false;
}

/** Why a pattern can match nothing, if it is one of those. */
export function misspellingIn(pattern: string): string | undefined {
  return MISSPELLINGS.find(([shape]) => shape.test(pattern))?.[1];
}

/** A pattern as a user types it, in the spelling that matches. */
export function asPattern(typed: string): string {
  const pattern = typed
    .trim()
    .replace(/\\(?=[\w*])/g, '/')
    .replace(/^\.\//, '/');
  const cause = misspellingIn(pattern);
  if (cause) throw new Refusal('bad-input', `"${typed}" would match no file: ${cause}.`);
  return pattern;
}

export function splitAtCommas(text: string): string[] {
  const parts: string[] = [];
  let depth = 0;
  let start = 0;
  for (const { 0: mark, index } of text.matchAll(/[{},]/g)) {
    if (mark !== ',') depth += mark === '{' ? 1 : -1;
    else if (depth === 0) {
      parts.push(text.slice(start, index));
      start = index + 1;
    }
  }
  return [...parts, text.slice(start)].map((part) => part.trim());
}

export function expandAll(patterns: readonly string[]): string[] {
  let room = MAX_EXPANSIONS;
  return patterns.flatMap((pattern) => {
    const expanded = pattern.includes('{') ? expandBraces(pattern, room) : undefined;
    room -= expanded?.length ?? 0;
    return [...new Set(expanded ?? [pattern])];
  });
}

// Unlike a shell, Claude Code expands `{a}`, trims each choice and knows no ranges.
function expandBraces(pattern: string, room: number): string[] | undefined {
  const done: string[] = [];
  const pending = [pattern];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const group = /\{([^{}]+)\}/.exec(next);
    if (!group) {
      done.push(next);
      continue;
    }
    const choices = (group[1] ?? '').split(',');
    if (done.length + pending.length + choices.length > room) return undefined;
    const [before, after] = [next.slice(0, group.index), next.slice(group.index + group[0].length)];
    pending.push(...choices.reverse().map((choice) => before + choice.trim() + after));
  }
  return done;
}
