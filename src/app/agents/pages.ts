import { estimateTokens, head } from '../../core/text/figures';

/** Codex cuts a result at about 10,000 bytes, and Claude Code warns at 10,000 tokens. */
const PAGE_TOKENS = 2200;
const PART_BYTES = 7000;

export interface Page<T> {
  readonly items: T[];
  readonly nextCursor: number | null;
}

/** As many items as fit, from `cursor` on. `shape` is called only for those that are tried. */
export function page<T, Shaped>(
  all: readonly T[],
  shape: (item: T) => Shaped,
  cursor = 0,
  limit = Infinity,
): Page<Shaped> {
  const items: Shaped[] = [];
  let room = PAGE_TOKENS;
  for (const item of all.slice(cursor, cursor + limit)) {
    const shaped = shape(item);
    const json = JSON.stringify(shaped);
    room -= Math.max(estimateTokens(json), Buffer.byteLength(json) / 4);
    if (room < 0 && items.length > 0) break;
    items.push(shaped);
  }
  return { items, nextCursor: cursor + items.length < all.length ? cursor + items.length : null };
}

/** The text from an offset that one page holds: whole lines, unless one alone is too long. */
export function partAt(text: string, offset: number): string {
  let part = head(text.slice(offset), PART_BYTES);
  const excess = (): number => Buffer.byteLength(JSON.stringify(part)) / PART_BYTES;
  while (excess() > 1) part = head(part, Math.floor(part.length / excess()));
  const lineEnd = part.lastIndexOf('\n');
  return offset + part.length < text.length && lineEnd >= 0 ? part.slice(0, lineEnd + 1) : part;
}
