// A plan is judged by its result: each file in this folder compares one thing before and after it, and `judge.ts` joins them.
import type { Severity } from '../../../core/checks/check';
import type { Context } from '../../../core/model/context';
import type { Memory } from '../../../core/model/memory';
import type { FileChange } from '../../../core/plan/plan';
import { quote } from '../../../core/text/secrets';
import type { Snapshot } from '../../snapshot';

const MAX_QUOTED = 60;

/** One way in which a plan makes the files worse. */
export interface Harm {
  /** The same for harms of one sort, such as the id of a check. */
  readonly kind: string;
  readonly path: string;
  /** The line in the planned file, from 0. */
  readonly line?: number;
  /** A whole sentence, which says what is so after the change. */
  readonly message: string;
}

export interface Judging {
  /** The least severity that counts. It is `warning` unless given. */
  readonly level?: Severity;
  /** The operation has planned a rule sync and reports its findings, so that need not be planned twice more. */
  readonly hasOwnSync?: boolean;
  /** The memory that has all the plan's files, if its caller has named a folder as such. */
  readonly within?: Pick<Memory, 'dir' | 'owner'>;
}

/** A memory folder that a plan writes to. */
export interface TouchedMemory {
  readonly before: Memory;
  readonly after: Memory;
  readonly projectRoot?: string;
  /** The start whose memory it is, if that is known and still there. */
  readonly context?: Context;
}

/** The files before and after a plan, and the parts of them that it touches. */
export interface Comparison {
  readonly before: Snapshot;
  readonly after: Snapshot;
  /** The folder that the user works in. */
  readonly start: Context;
  readonly changes: readonly FileChange[];
  /** The same, less the notes that only move to another memory folder, of which a relink has thousands. */
  readonly rewritten: readonly FileChange[];
  readonly memories: readonly TouchedMemory[];
  /** The changes to files that are in no memory folder. */
  readonly outsideMemory: readonly FileChange[];
}

/** Rule files without an ending, such as `.cursorrules`, are Markdown too. */
export function isMarkdown(path: string): boolean {
  return /\.(?:mdc?|markdown)$|[/\\]\.\w+rules$/i.test(path);
}

/** The items of `after` that are left once each item of `before` has cancelled one with its key. */
export function added<T>(before: readonly T[], after: readonly T[], keyOf: (item: T) => string): T[] {
  const left = new Map<string, number>();
  for (const key of before.map(keyOf)) left.set(key, (left.get(key) ?? 0) + 1);
  return after.filter((item) => {
    const key = keyOf(item);
    const remaining = left.get(key) ?? 0;
    left.set(key, remaining - 1);
    return remaining <= 0;
  });
}

/** The start of a line of `source`, in quotes. A secret is known by its surroundings, so it is masked before the line is cut. */
export function quotedFrom(source: string, line: string): string {
  const start = source.indexOf(line);
  return start < 0
    ? quote(line, { start: 0, end: line.length }, MAX_QUOTED)
    : quote(source, { start, end: start + line.length }, MAX_QUOTED);
}
