import { explain } from '../model/skips';
import { MAX_FILE_BYTES, namesakeOf } from '../model/world';
import { conflictLine, HAS_CONFLICT } from '../plan/conflicts';
import { findHeader } from '../text/frontMatter';
import { bomOf } from '../text/lines';
import { Lines } from '../text/spans';
import { type Chunk, chunksOf, textOf } from './chunks';
import { type Fault, NOT_UTF8, refusalFor, utf16In } from './fault';
import { excessOfGlobs, MAX_LIST_UNITS, MAX_RULE_UNITS, MAX_RULES, TOO_LARGE, TOO_LONG } from './limits';
import { type Field, ruleFrom, splitItem } from './listSyntax';
import type { Place } from './place';
import type { Rule } from './rule';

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
  if (!content.validUtf8) return { ...empty, fault: NOT_UTF8 };
  const source = content.text;
  return { path, source, ...world.parser.remember(parseList, source, () => parseList(source)) };
}

export function requireList(place: Place): RuleList {
  const list = readList(place);
  if (list.fault) throw refusalFor(list.path, list.fault);
  return list;
}

export function parseList(source: string): Omit<RuleList, 'path' | 'source'> {
  const faulty = (fault: Fault): ReturnType<typeof parseList> => ({ rules: [], strays: [], fault });
  if (source.length > MAX_LIST_UNITS) return faulty(TOO_LARGE);
  const lines = new Lines(source);
  const lineOf = (offset: number): number => lines.position(offset).line;
  const header = findHeader(source);
  // Two horizontal rules with rules between them are no front matter.
  const hasHeader = header && /^\s*[\w-]+:/.test(source.slice(header.yaml.start, header.yaml.end));
  const chunks = chunksOf(source, { start: hasHeader ? header.removed.end : bomOf(source).length, end: source.length });
  const items = chunks.filter(({ kind }) => kind === 'item');
  const conflict = conflictLine(source);
  const long = items.find(({ start, end }) => end - start > MAX_RULE_UNITS);
  const unclosed = chunks.find((chunk) => chunk.unclosed);
  const faults = [
    utf16In(source),
    conflict !== undefined && { line: conflict, cause: HAS_CONFLICT },
    unclosed && {
      line: lineOf(unclosed.start),
      cause: `opens a ${unclosed.kind === 'code' ? 'code block' : 'comment'} that is never closed. Close it first`,
    },
    items.length > MAX_RULES && TOO_LARGE,
    long && { line: lineOf(long.start), cause: TOO_LONG },
  ];
  const fault = faults.find(Boolean);
  if (fault) return faulty(fault);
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
  const excess = excessOfGlobs(rules);
  if (excess) return faulty({ line: excess.rule.line, cause: excess.cause });
  return { rules, strays: chunks.filter(({ kind }) => kind === 'text' || kind === 'code') };
}
