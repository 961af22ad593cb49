import { type Edit, replace, splice } from '../plan/edits';
import { findHeader, readFrontMatter } from '../text/frontMatter';
import { bomOf, withoutBom } from '../text/lines';
import type { Parser } from '../text/parser';
import type { Span } from '../text/spans';

interface Value extends Span {
  readonly key?: string;
  readonly text: string;
}

const VALUE = /^[ \t]*(?:([\w-]+):|-)[ \t]+(\S.*)/dgm;

/** The values in front matter that are written on the line of their key or their dash. */
export function headerValues(text: string): Value[] {
  const { start = 0, end = 0 } = findHeader(text)?.yaml ?? {};
  return [...text.slice(start, end).matchAll(VALUE)].map(({ 1: key, 2: value = '', indices }) => {
    const at = start + (indices?.[2]?.[0] ?? 0);
    return { key, text: value.trimEnd(), start: at, end: at + value.trimEnd().length };
  });
}

export function inQuotes(value: Value): Edit {
  return replace(value, JSON.stringify(value.text));
}

/** Quotes each value that YAML cannot read as it stands. Undefined unless that makes the whole header valid. */
export function quotingEdits(parser: Parser, text: string): Edit[] | undefined {
  const isValid = (yaml: string): boolean => !readFrontMatter(parser, `---\n${yaml}\n---\n`)?.error;
  const edits = headerValues(text)
    .slice(0, 200)
    .filter((value) => !isValid(`${value.key ? 'key:' : 'key:\n-'} ${value.text}`))
    .map((value) => {
      const list = value.key !== 'description' && value.key !== 'name' && /^\[([^[\]"']*)\]$/.exec(value.text)?.[1];
      return list
        ? replace(value, JSON.stringify(list.split(/,(?![^{]*\})/).map((item) => item.trim())))
        : inQuotes(value);
    });
  return edits.length > 0 && !readFrontMatter(parser, splice(text, edits))?.error ? edits : undefined;
}

/** Moves front matter that has a title or blank lines above it to the top of the file. */
export function headerOnTop(text: string): string {
  if (findHeader(text)) return text;
  const [, above = '', header = '', rest = ''] =
    /^((?:.*\r?\n){1,8}?)(---[ \t]*\r?\n(?:.*\r?\n){1,40}?---[ \t]*\r?\n)([\s\S]*)$/.exec(withoutBom(text)) ?? [];
  return header === '' ? text : bomOf(text) + header + (above.trim() === '' ? '' : above) + rest;
}
