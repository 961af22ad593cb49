import { findHeader } from '../text/frontMatter';
import { termsIn } from './terms';

/** Two notes that share this much of their words say the same, near enough. */
export const REPEAT_SHARE = 0.8;

/** Fewer words, such as "TODO", say too little to be the same fact. */
const MIN_TERMS = 3;
const MAX_UNITS = 4000;
const KEYS = 4;
/** A pair of words that starts more groups than this is a stock phrase. */
const MAX_RIVALS = 20;

export interface Wording {
  readonly terms: readonly string[];
  readonly set: ReadonlySet<string>;
}

/** Of a note's body, without the labels that Claude Code asks for in each. */
export function wordingOf(text: string): Wording {
  const start = findHeader(text)?.removed.end ?? 0;
  const terms = termsIn(text.slice(start, start + MAX_UNITS).replace(/\bHow to apply:/gi, ''));
  return { terms, set: new Set(terms) };
}

/** From 0 to 1: the share of their words that both have. */
export function likeness({ set: a }: Wording, { set: b }: Wording): number {
  if (Math.min(a.size, b.size) < MIN_TERMS) return 0;
  let shared = 0;
  for (const term of a) if (b.has(term)) shared++;
  return (2 * shared) / (a.size + b.size);
}

/** Groups texts that repeat each other. Each is compared only with those that share one of a few pairs of words. */
export function repeatsAmong<T>(items: readonly T[], textOf: (item: T) => string): T[][] {
  type Group = { readonly wording: Wording; readonly items: T[] };
  const groups: Group[] = [];
  const byKey = new Map<number, Group[]>();
  for (const item of items) {
    const wording = wordingOf(textOf(item));
    const keys = keysOf(wording);
    const known = keys
      .flatMap((key) => byKey.get(key) ?? [])
      .find((group) => likeness(group.wording, wording) >= REPEAT_SHARE);
    const group = known ?? { wording, items: [] };
    group.items.push(item);
    if (known) continue;
    groups.push(group);
    for (const key of keys) byKey.set(key, [...(byKey.get(key) ?? []), group].slice(-MAX_RIVALS));
  }
  return groups.map((group) => group.items).filter(({ length }) => length > 1);
}

/** Two texts with most of their pairs in common very likely share one of the pairs that hash lowest. */
function keysOf({ terms }: Wording): number[] {
  const hashes = terms.map(hashOf);
  const pairs = hashes.slice(1).map((hash, at) => Math.imul(hash ^ Math.imul(hashes[at] ?? 0, 31), 0x9e3779b1));
  return [...Int32Array.from(new Set(pairs)).sort().subarray(0, KEYS)];
}

function hashOf(term: string): number {
  let hash = 0;
  for (let at = 0; at < term.length; at++) hash = Math.imul(hash ^ term.charCodeAt(at), 16_777_619);
  return hash;
}
