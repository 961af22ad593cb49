import { createScanner, type Node, type ParseError, parse, printParseErrorCode, stripComments } from 'jsonc-parser';
import { treeOf } from '../plan/jsonMembers';
import type { Refusal } from '../refusal';
import { grouped } from '../text/figures';
import { withoutBom } from '../text/lines';
import { Lines } from '../text/spans';
import { MAX_DEPTH, malformed, TOO_DEEP } from './configFile';

const MAX_VALUES = 250_000;

/** Each step of an edit has a tree of its own, so those keep only the branch that is needed. */
export function treeUnder(key: string, text: string): Node | undefined {
  const top = treeOf(text);
  for (const { children: [name, value] = [] } of top?.children ?? [])
    if (name?.value !== key) value?.children?.splice(0);
  return top;
}

/** A tree takes a hundred times the room of its text, and the library builds it by recursion. */
export function excessIn(text: string): string | undefined {
  const scanner = createScanner(text, true);
  let [depth, values] = [0, 0];
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const mark = text.charAt(scanner.getTokenOffset());
    depth += Number('{['.includes(mark)) - Number('}]'.includes(mark));
    values += Number('{[,'.includes(mark));
    if (depth > MAX_DEPTH) return TOO_DEEP;
    if (values > MAX_VALUES) return `is past the limit of ${grouped(MAX_VALUES)} values`;
  }
  return undefined;
}

/** It may have comments, if their last line is ended. */
export function isBlank(text: string): boolean {
  const own = withoutBom(text);
  return own.trim() === '' || (/^\s*\//.test(own) && own.endsWith('\n') && stripComments(own).trim() === '');
}

export function invalidJson(path: string, text: string): Refusal {
  const errors: ParseError[] = [];
  parse(text.replace(/^\uFEFF/, ' '), errors, { allowTrailingComma: true });
  const [first] = errors;
  const what =
    first &&
    printParseErrorCode(first.error)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
  return malformed(path, text, first && new Lines(text).position(first.offset).line, `is not valid JSON (${what})`);
}
