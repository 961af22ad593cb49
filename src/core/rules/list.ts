import { explain } from '../model/skips';
import { MAX_FILE_BYTES, namesakeOf } from '../model/world';
import { grouped } from '../text/figures';
import { findHeader } from '../text/frontMatter';
import { bomOf } from '../text/lines';
import { Lines } from '../text/spans';
import { type Chunk, CONFLICT, chunksOf, textOf } from './chunks';
import { type Fault, refusalFor } from './fault';
import { type Field, ruleFrom, splitItem } from './listSyntax';
import type { Place } from './place';
import type { Rule } from './rule';

export const MAX_RULES = 2000;
export const MAX_LIST_UNITS = 500_000;
export const LIMITS = `${grouped(MAX_RULES)} rules and ${grouped(MAX_LIST_UNITS)} characters`;
const TOO_LARGE = { cause: `is past the limit of ${LIMITS}` };

export interface ListedRule extends Rule {
  /** From 1. */
  readonly number: number;
  /** From 0. */
  readonly line: number;
  readonly chunk: Chunk;
  readonly fields: readonly Field[];
  readonly comments: readonly string[];
}

export interface RuleList {
  readonly path: string;
  /** Undefined if there is no list. */
  readonly source?: string;
  readonly rules: readonly ListedRule[];
  /** Paragraphs among the rules, which no agent gets. */
  readonly strays: readonly Chunk[];
  readonly fault?: Fault;
}

export function readList({ world, listPath: path, objection }: Place): RuleList {
  const content = world.files.read(path, MAX_FILE_BYTES);
  const empty = { path, rules: [], strays: [] };
  const cause = objection(path);
  if (cause) return { ...empty, fault: { cause } };
  const namesake = content === 'missing' && namesakeOf(world, path);
  if (namesake) return { ...empty, fault: { cause: `is spelled ${namesake} here. Rename it` } };
  if (content === 'missing') return empty;
  if (typeof content === 'string')
    return { ...empty, fault: { cause: `cannot be read: ${explain({ code: content })}` } };
  if (!content.validUtf8) return { ...empty, fault: { cause: 'is not valid UTF-8. Save it as UTF-8' } };
  const source = content.text;
  if (source.length > MAX_LIST_UNITS) return { ...empty, fault: TOO_LARGE };
  return { path, source, ...world.parser.remember(parseList, source, () => parseList(source)) };
}

export function requireList(place: Place): RuleList {
  const list = readList(place);
  if (list.fault) throw refusalFor(list.path, list.fault);
  return list;
}

function parseList(source: string): Omit<RuleList, 'path' | 'source'> {
  const lines = new Lines(source);
  const lineOf = (offset: number): number => lines.position(offset).line;
  const header = findHeader(source);
  // Two horizontal rules with rules between them are no front matter.
  const hasHeader = header && /^\s*[\w-]+:/.test(source.slice(header.yaml.start, header.yaml.end));
  const chunks = chunksOf(source, { start: hasHeader ? header.removed.end : bomOf(source).length, end: source.length });
  const items = chunks.filter(({ kind }) => kind === 'item');
  const conflict = CONFLICT.exec(source);
  const unclosed = chunks.find((chunk) => chunk.unclosed);
  const faults = [
    conflict && { line: lineOf(conflict.index), cause: 'has a merge conflict. Resolve it first' },
    unclosed && {
      line: lineOf(unclosed.start),
      cause: `opens a ${unclosed.kind === 'code' ? 'code block' : 'comment'} that is never closed. Close it first`,
    },
    items.length > MAX_RULES && TOO_LARGE,
  ];
  const fault = faults.find(Boolean);
  if (fault) return { rules: [], strays: [], fault };
  const rules = items
    .map((chunk) => ({ chunk, ...splitItem(textOf(source, chunk)) }))
    .filter(({ text }) => text !== '')
    .map(({ chunk, text, fields, comments }, at) => ({
      ...ruleFrom(text, fields),
      number: at + 1,
      line: lineOf(chunk.start),
      chunk,
      fields,
      comments,
    }));
  return { rules, strays: chunks.filter(({ kind }) => kind === 'text' || kind === 'code') };
}
