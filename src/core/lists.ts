/** The first item of each key, in their order. */
export function firstOfEach<T>(items: readonly T[], keyOf: (item: T) => string): T[] {
  const firsts = new Map<string, T>();
  for (const item of items) {
    const key = keyOf(item);
    if (!firsts.has(key)) firsts.set(key, item);
  }
  return [...firsts.values()];
}

export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    // An empty array that is pushed to takes room for seventeen, and most groups have one item.
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

interface Store<Key, T> {
  get(key: Key): T | undefined;
  set(key: Key, value: T): unknown;
}

/** What a map has for a key, after `find` has filled it in if need be. */
export function remember<Key, T>(known: Store<Key, T>, key: Key, find: () => NoInfer<T>): T {
  const kept = known.get(key);
  if (kept !== undefined) return kept;
  const value = find();
  known.set(key, value);
  return value;
}
