import { type ParseError, printParseErrorCode, parse as scan } from 'jsonc-parser';
import { hasTooManyValues } from '../text/boundedJson';
import { isRecord } from '../text/frontMatter';
import type { Fault, World } from './world';

/** `.claude.json` grows with use; tens of megabytes have been reported. */
export const MAX_JSON_BYTES = 256 * 1024 * 1024;

export interface JsonError {
  readonly cause: string;
  readonly offset: number;
}

export interface JsonObject {
  readonly text: string;
  /** Empty if there is an error. */
  readonly values: Readonly<Record<string, unknown>>;
  readonly error?: JsonError;
}

/** Claude Code takes strict JSON, with or without a BOM, in UTF-8 or as Windows PowerShell writes it. */
export function readJson(world: World, path: string): JsonObject | Fault {
  const content = world.files.read(path, MAX_JSON_BYTES);
  if (typeof content === 'string') return content === 'too-large' ? 'too-much-json' : content;
  const text = (content.utf16 ?? content.text).replace(/^\uFEFF/, '');
  const isTooMuch = world.parser.remember(hasTooManyValues, text, () => hasTooManyValues(text));
  return isTooMuch ? 'too-much-json' : parseJson(world, text);
}

export function parseJson({ parser }: World, text: string): JsonObject {
  return (
    parser.run(parseObject, text) ?? {
      text,
      values: {},
      error: { cause: 'it is nested too deeply', offset: 0 },
    }
  );
}

function parseObject(text: string): JsonObject {
  try {
    const values: unknown = text.trim() === '' ? {} : JSON.parse(text);
    return isRecord(values)
      ? { text, values }
      : { text, values: {}, error: { cause: 'it is not a JSON object', offset: 0 } };
  } catch {
    return { text, values: {}, error: explain(text) };
  }
}

parseObject.isQuick = (): boolean => true;

// The message of JSON.parse may quote the file, secrets included, and often lacks a position.
function explain(text: string): JsonError {
  const errors: ParseError[] = [];
  scan(text, errors, { disallowComments: true });
  const [first] = errors;
  if (!first) return { cause: 'it is not valid JSON', offset: 0 };
  const { error, offset } = first;
  const code = printParseErrorCode(error);
  if (code === 'InvalidCommentToken') return { cause: 'it has a comment, which JSON does not allow', offset };
  if (/[}\]]/.test(text.charAt(offset)) && text.slice(0, offset).trimEnd().endsWith(',')) {
    return { cause: 'it has a trailing comma, which JSON does not allow', offset: text.lastIndexOf(',', offset) };
  }
  return { cause: `it is not valid JSON (${code.replace(/\B[A-Z]/g, ' $&').toLowerCase()})`, offset };
}
