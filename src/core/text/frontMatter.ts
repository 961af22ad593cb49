import matter from 'gray-matter';
import { parse, YAMLParseError } from 'yaml';
import type { Parser } from './parser';
import { readSimpleYaml } from './simpleYaml';
import type { Span } from './spans';

export interface Header {
  /** What Claude Code removes from the top of the file. */
  readonly removed: Span;
  readonly yaml: Span;
}

export interface FrontMatter extends Header {
  readonly data: Readonly<Record<string, unknown>>;
  /** Why the header is not valid YAML, and where in the file. */
  readonly error?: { readonly cause: string; readonly offset: number };
  /** The header is invalid, but Claude Code's one repair makes it readable. */
  readonly repaired?: boolean;
}

const SAFE_YAML_UNITS = 4000;

type Fields = Omit<FrontMatter, keyof Header>;

const TOO_COMPLEX: Fields = { data: {}, error: { cause: 'It is too complex to read', offset: 0 } };

/** Where the line after the opening dashes starts, if the text opens with them. */
export function headerStart(text: string): number | undefined {
  return /^\uFEFF?---[^\S\n]*\n/.exec(text)?.[0].length;
}

/** The header closes at the next three dashes anywhere, even inside a line, and need not hold YAML. */
export function findHeader(text: string): Header | undefined {
  const start = headerStart(text);
  if (start === undefined) return undefined;
  const end = text.indexOf('---', start);
  if (end < 0) return undefined;
  const rest = text.slice(end + 3).trimStart();
  return { removed: { start: 0, end: text.length - rest.length }, yaml: { start, end } };
}

/** Where the header's fields end, or 0 if there is none. */
export function fieldsEnd(text: string): number {
  return findHeader(text)?.yaml.end ?? 0;
}

export function readFrontMatter(parser: Parser, text: string): FrontMatter | undefined {
  const header = findHeader(text);
  if (!header) return undefined;
  const yaml = text.slice(header.yaml.start, header.yaml.end);
  const { data, error, repaired } = parser.run(parseFields, yaml) ?? TOO_COMPLEX;
  return {
    removed: header.removed,
    yaml: header.yaml,
    data,
    repaired,
    error: error && { ...error, offset: header.yaml.start + error.offset },
  };
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function parseFields(yaml: string): Fields {
  const data = readSimpleYaml(yaml);
  const strict = data ? { data } : parseYaml(yaml);
  if (!strict.error) return strict;
  const second = parseYaml(repair(yaml));
  return second.error ? strict : { data: second.data, error: strict.error, repaired: true };
}

parseFields.isQuick = (yaml: string): boolean => yaml.length <= SAFE_YAML_UNITS;

function parseYaml(yaml: string): Fields {
  try {
    // The fence is ours, so a file can never name gray-matter's JavaScript engine.
    const { data } = matter(`---\n${yaml}\n---`, { engines: { yaml: yamlEngine, javascript: refuse, json: refuse } });
    if (isRecord(data)) return { data };
    return { data: {}, error: { cause: 'It has no "key: value" lines', offset: 0 } };
  } catch (error) {
    const offset = error instanceof YAMLParseError ? Math.min(Math.max(0, error.pos[0] - 1), yaml.length) : 0;
    return { data: {}, error: { cause: inPlainWords((error as Error).message), offset } };
  }
}

function inPlainWords(message: string): string {
  if (message.startsWith('Nested mappings')) return 'A value with ": " in it needs quotes';
  return message.startsWith('Unresolved alias') ? 'A value that starts with * needs quotes' : message;
}

function yamlEngine(source: string): object {
  return parse(source, { uniqueKeys: false, merge: true, prettyErrors: false, logLevel: 'error' }) ?? {};
}

function refuse(): never {
  throw new Error('Front matter must be YAML');
}

/** Quotes awkward values on unindented `key: value` lines, and accepts tabs as indentation. */
function repair(yaml: string): string {
  return yaml
    .replace(/^([a-zA-Z_-]+):[^\S\r\n]+(\S.*)$/gm, (line, key: string, value: string) =>
      needsQuotes(value) ? `${key}: ${JSON.stringify(value)}` : line,
    )
    .replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length));
}

function needsQuotes(value: string): boolean {
  if (/^(["']).*\1$/.test(value)) return false;
  if (/^\[.*\]$/.test(value) && !parseYaml(`list: ${value}`).error) return false;
  return /[{}[\]*&#!|>%@`]|: /.test(value);
}
