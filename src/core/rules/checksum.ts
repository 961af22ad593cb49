import { withLf } from '../text/spans';

/** A code span, an underscore at the edge of a word, a backslash that escapes, or white space. */
const MARK = /`[^`]*`|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|\\(?=[*_#+~[\]$.)-])|\s+/gu;

/** What an editor or a checkout changes does not count: line ends, blank lines, trailing spaces and bullets. */
export function canonical(text: string): string {
  return withLf(text)
    .split('\n')
    .flatMap((line) => line.trimEnd().replace(/^(\s*)[*+] /, '$1- ') || [])
    .join('\n');
}

/**
 * Equal before and after a formatter such as Prettier, which also changes wrapping, indentation, marks of emphasis,
 * escapes, the numbers of steps and the padding of tables. Code counts as it is written.
 */
export function unformatted(text: string): string {
  let codeMargin: number | undefined;
  const lines = canonical(text)
    .split('\n')
    .map((line) => {
      const fence = /^(\s*)(?:`{3,}|~{3,})/.exec(line);
      if (fence) codeMargin = codeMargin === undefined ? fence[1]?.length : undefined;
      if (fence) return `\n\`\`\`${line.slice(fence[0].length)}`;
      if (codeMargin !== undefined)
        return `\n${line.slice(line.search(/\S/) < codeMargin ? line.search(/\S/) : codeMargin)}`;
      const words = line.trim().replace(/^\d+[.)] /, '1. ');
      const plain = /^(?:- )?\|/.test(words)
        ? words
            .replace(/\s+/g, ' ')
            .replace(/-+/g, '-')
            .replace(/ ?\| ?/g, '|')
        : words;
      return (line.startsWith('- ') ? '\n' : ' ') + plain.replace(MARK, plainMark);
    });
  return lines.join('').trimStart();
}

function plainMark(mark: string): string {
  return mark.startsWith('`') ? mark : mark === '_' ? '*' : mark === '\\' ? '' : ' ';
}

/** FNV-1a. */
export function checksum(text: string): string {
  let hash = 0x811c9dc5;
  const plain = canonical(text);
  for (let at = 0; at < plain.length; at++) {
    const point = plain.codePointAt(at) ?? 0;
    if (point > 0xffff) at++;
    hash = Math.imul(hash ^ point, 0x01000193);
  }
  return (hash >>> 0).toString(36);
}
