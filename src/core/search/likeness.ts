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

/** Small enough to keep for every note. */
export interface Wording {
  /** The hash of each of its words, in order of size. */
  readonly words: Int32Array;
  /** Two texts with most pairs of words in common very likely share one of the few pairs that hash lowest. */
  readonly keys: readonly number[];
}

/** Of a note's body, without the labels that Claude Code asks for in each. */
export function wordingOf(text: string): Wording {
  const start = findHeader(text)?.removed.end ?? 0;
  const hashes = termsIn(text.slice(start, start + MAX_UNITS).replace(/\bHow to apply:/gi, '')).map(hashOf);
  const pairs = hashes.slice(1).map((hash, at) => Math.imul(hash ^ Math.imul(hashes[at] ?? 0, 31), 0x9e3779b1));
  const sorted = (values: readonly number[]): Int32Array => new Int32Array([...new Set(values)]).sort();
  return { words: sorted(hashes), keys: [...sorted(pairs).subarray(0, KEYS)] };
}

/** From 0 to 1: the share of their words that both have. */
export function likeness({ words: a }: Wording, { words: b }: Wording): number {
  if (Math.min(a.length, b.length) < MIN_TERMS) return 0;
  let [shared, at] = [0, 0];
  for (const word of a) {
    while ((b[at] ?? Infinity) < word) at++;
    if (b[at] === word) shared++;
  }
  return (2 * shared) / (a.length + b.length);
}

/** Groups the texts that repeat each other. Each is compared only with those that share one of its keys. */
export class Repeats<T extends { readonly wording: Wording }> {
  readonly groups: T[][] = [];
  private readonly byKey = new Map<number, T[][]>();

  add(item: T): void {
    const { keys } = item.wording;
    const isLike = ([first]: T[]): boolean => !!first && likeness(first.wording, item.wording) >= REPEAT_SHARE;
    const known = keys.flatMap((key) => this.byKey.get(key) ?? []).find(isLike);
    const group = known ?? [];
    group.push(item);
    if (known) return;
    this.groups.push(group);
    for (const key of keys) this.byKey.set(key, [...(this.byKey.get(key) ?? []), group].slice(-MAX_RIVALS));
  }
}

function hashOf(term: string): number {
  let hash = 0;
  for (let at = 0; at < term.length; at++) hash = Math.imul(hash ^ term.charCodeAt(at), 16_777_619);
  return hash;
}
