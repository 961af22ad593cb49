import { withLf } from '../text/spans';

/** What a formatter or a checkout changes does not count: line ends, blank lines, trailing spaces and bullets. */
export function canonical(text: string): string {
  return withLf(text)
    .split('\n')
    .flatMap((line) => line.trimEnd().replace(/^(\s*)[*+] /, '$1- ') || [])
    .join('\n');
}

/** FNV-1a. */
export function checksum(text: string): string {
  let hash = 0x811c9dc5;
  for (const character of canonical(text)) hash = Math.imul(hash ^ (character.codePointAt(0) ?? 0), 0x01000193);
  return (hash >>> 0).toString(36);
}
