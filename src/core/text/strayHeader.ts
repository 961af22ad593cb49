const SEARCHED_UNITS = 4000;

/** Why text that was meant as front matter with this key is not taken as such, if the file has any. */
export function strayHeaderCause(source: string, key: string): string | undefined {
  const text = source.slice(0, SEARCHED_UNITS).replace('\uFEFF', '');
  const lineEnd = '(?:\\r\\n|\\r(?!\\n)|\\n)';
  const header = new RegExp(`^((?:(?!\`\`\`|~~~).*${lineEnd}){0,8}?)---(.*)(${lineEnd})(?:.*${lineEnd}){0,8}?${key}:`);
  const [, above, word = '', end] = header.exec(text) ?? [];
  if (above === undefined) return undefined;
  if (above !== '') return 'front matter counts only if its --- is the very first line of the file';
  if (word.trim() !== '') return 'front matter must open with --- alone on its line';
  return end === '\r'
    ? 'its lines end in CR alone, and front matter needs LF or CRLF'
    : 'its front matter has no closing ---';
}
