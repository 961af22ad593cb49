import type { Context } from '../model/context';
import type { Memory } from '../model/memory';
import type { Content, World } from '../model/world';
import type { FrontMatter } from '../text/frontMatter';
import { Lines, type Range } from '../text/spans';

/** Gravest first. */
export const SEVERITIES = ['error', 'warning', 'info', 'hint'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** An edit inside the file of its finding. */
export interface Fix {
  readonly title: string;
  readonly range: Range;
  readonly text: string;
}

export interface Issue {
  readonly path: string;
  /** Undefined for the file as a whole. */
  readonly range?: Range;
  readonly message: string;
  readonly fix?: Fix;
  /** In place of the check's own. */
  readonly severity?: Severity;
}

export interface Finding extends Issue {
  readonly id: string;
  readonly severity: Severity;
}

export interface Document {
  readonly role: 'instructions' | 'index' | 'note';
  readonly path: string;
  readonly content: Content;
  readonly frontMatter?: FrontMatter;
}

/** What one run of the checks looks at: a start folder with its memory, or a memory folder alone. */
export interface Subject {
  readonly world: World;
  readonly context?: Context;
  readonly projectRoot?: string;
  readonly memories: readonly Memory[];
  readonly documents: readonly Document[];
  /** Files that exist but gave no content. */
  readonly unreadable: readonly { readonly path: string; readonly cause: string }[];
}

export interface Check {
  readonly id: string;
  readonly severity: Severity;
  readonly summary: string;
  run(subject: Subject): Iterable<Issue>;
}

export function isAtLeast(severity: Severity, level: Severity): boolean {
  return SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(level);
}

/** An index that an instruction file imports loads whole, as any import does. */
export function withBudget({ memories, context }: Subject): readonly Memory[] {
  return memories.filter((memory) => memory !== context?.memory || !context.importsIndex);
}

/** The whole line that holds an offset. */
export function lineAround(text: string, offset: number): Range {
  const lines = new Lines(text);
  return lines.range(lines.lineSpan(lines.position(offset).line));
}
