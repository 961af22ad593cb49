import type { Context } from '../model/context';
import type { Memory } from '../model/memory';
import type { Placement } from '../model/placement';
import type { Project } from '../model/projects';
import type { Repositories } from '../model/repositories';
import { type Content, readText, type World } from '../model/world';
import type { Draft } from '../plan/draft';
import type { Edit } from '../plan/edits';
import type { Refusal } from '../refusal';
import type { ListedRule, RuleList } from '../rules/list';
import type { Place } from '../rules/place';
import type { Outside } from '../rules/sync/survey';
import type { Sync } from '../rules/sync/sync';
import type { FrontMatter } from '../text/frontMatter';
import { Lines, type Range, type Span } from '../text/spans';

/** Gravest first. */
export const SEVERITIES = ['error', 'warning', 'info', 'hint'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** Either edits to the file of the finding, or steps that read the files afresh. */
export type Fix = {
  readonly title: string;
  /** It is one of several answers, so `--fix` leaves it to the user. */
  readonly manual?: boolean;
} & ({ readonly edits: readonly Edit[] } | { apply(draft: Draft): void });

export interface Issue {
  readonly path: string;
  /** Undefined for the file as a whole. */
  readonly range?: Range;
  readonly message: string;
  readonly fix?: Fix;
  /** In place of the check's own. */
  readonly severity?: Severity;
  /** The findings that it sums up, since there are too many to list. */
  readonly parts?: readonly Pick<Issue, 'path' | 'message'>[];
  /** The project that a stranded memory folder probably belongs to. */
  readonly home?: string;
  /** What would settle a finding about synced rules. */
  readonly remedy?: { readonly op: 'syncRules' | 'adoptRules'; readonly global: boolean };
}

export interface Finding extends Issue {
  readonly id: string;
  readonly severity: Severity;
  /** Tells it from the check's other findings in the file, wherever its line moves. */
  readonly fingerprint: string;
}

/** What the `Files` port cannot tell. */
export interface Facts extends Outside {
  readonly git: Repositories;
  /** In milliseconds. */
  readonly now: number;
  /** The user's own date, some days from now, as in 2027-01-31. */
  dateOf(days: number): string;
  /** From `root`, with forward slashes. Undefined if there are too many. */
  filesBelow(root: string): readonly string[] | undefined;
  placement(): Placement;
  /** Every memory folder under `projects/`. */
  projects(): readonly Project[];
}

export interface Document {
  readonly role: 'instructions' | 'index' | 'note';
  readonly path: string;
  readonly content: Content;
  readonly frontMatter?: FrontMatter;
}

/** A rule list, and what a sync of it comes to. */
export interface Rules {
  readonly place: Place;
  readonly list: RuleList;
  /** Undefined for unsaved text, which no sync would use. */
  readonly sync?: Sync | Refusal;
}

/** What one run of the checks looks at: a start folder with its memory, or a memory folder alone. */
export interface Subject {
  readonly world: World;
  readonly facts: Facts;
  /** `index` leaves the notes unread, which is what a list of hundreds of projects can afford. */
  readonly depth: 'index' | 'notes';
  /** A check lists every finding of a file, and not only the first few. Else moving text would seem to add the rest. */
  readonly isExhaustive?: boolean;
  readonly context?: Context;
  readonly projectRoot?: string;
  readonly memories: readonly Memory[];
  readonly documents: readonly Document[];
  readonly rules?: readonly Rules[];
  /** Files that exist but gave no content. */
  readonly unreadable: readonly { readonly path: string; readonly cause: string }[];
}

export interface Check {
  readonly id: string;
  readonly severity: Severity;
  readonly summary: string;
  /** What the row of a file says of it, where there is room for two or three words. */
  readonly brief?: string;
  /** It has one finding in a file, on a line that may change. */
  readonly perFile?: boolean;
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

export function rangeOf(text: string, span: Span): Range {
  return new Lines(text).range(span);
}

export function atLine(world: World, path: string, line = 0): Pick<Issue, 'path' | 'range'> {
  const lines = new Lines(readText(world, path) ?? '');
  return { path, range: lines.range(lines.lineSpan(line)) };
}

export function atRule({ path, source = '' }: RuleList, { line, chunk }: ListedRule): Pick<Issue, 'path' | 'range'> {
  const length = source.slice(chunk.start, chunk.end).search(/[\r\n]|$/);
  return { path, range: { start: { line, character: chunk.bullet.length }, end: { line, character: length } } };
}

/** The syncs that could be planned. */
export function syncsOf({ rules = [] }: Subject): Sync[] {
  return rules.flatMap(({ sync }) => (sync && 'plan' in sync ? [sync] : []));
}

/** The documents that people write as Markdown, as against imported source files. */
export function markdownOf({ documents }: Subject): Document[] {
  return documents.filter(({ path }) => /\.md$/i.test(path));
}
