import * as v from 'valibot';
import { parseJson } from '../../model/jsonFile';
import { conflictLine, HAS_CONFLICT } from '../../plan/conflicts';
import type { Draft } from '../../plan/draft';
import { faultyKey } from '../../storedFile';
import { FROM_LATER_RELEASE, isFromLaterRelease } from '../../storedFormat';
import { grouped } from '../../text/figures';
import { eolOf, withEol, withoutBom } from '../../text/lines';
import { Lines } from '../../text/spans';
import { refusalFor } from '../fault';
import type { Place } from '../place';
import { HOST_IDS } from '../rule';
import type { Written } from '../written';

const MAX_UNITS = 50_000;

const Stored = v.object({
  format: v.optional(v.literal(1)),
  tools: v.array(v.pipe(v.string(), v.trim(), v.toLowerCase(), v.picklist(HOST_IDS))),
  mirror: v.optional(v.boolean(), false),
  mirrorScoped: v.optional(v.boolean(), false),
  unmirrored: v.optional(v.array(v.string()), []),
  pointedTo: v.optional(v.array(v.string()), []),
  names: v.optional(v.record(v.string(), v.array(v.pipe(v.string(), v.regex(/^[^/\\]+$/)))), {}),
  made: v.optional(v.array(v.string()), []),
  written: v.optional(v.record(v.string(), v.string()), {}),
});

/** What `sync.json` keeps beside a list, so that every machine comes to the same files. */
export interface SyncRecord {
  readonly tools: readonly string[];
  /** Every agent's scoped rule files, and all the files of `.claude/rules/`, go to the other hosts too. */
  readonly mirror: boolean;
  /** The scoped ones alone do. */
  readonly mirrorScoped: boolean;
  /** The rule files that stay with their own agent all the same. */
  readonly unmirrored: readonly string[];
  /** Those whose mirrors hold only a line that points to them. */
  readonly pointedTo: readonly string[];
  /** By host, the `extraNames` of the machine that chose it. */
  readonly names: Readonly<Record<string, readonly string[]>>;
  /** The folders and settings that a sync added, and an unsync takes away. */
  readonly made: readonly string[];
  readonly written: Written;
}

export function isMirroring(record: SyncRecord | undefined): boolean {
  return record !== undefined && record.tools.length > 0 && (record.mirror || record.mirrorScoped);
}

export function readRecord(draft: Draft, { root, recordPath, objection }: Place): SyncRecord | undefined {
  const cause = objection(recordPath);
  if (cause) throw refusalFor(recordPath, { cause });
  const text = draft.read(recordPath);
  if (text === undefined) return undefined;
  if (text.length > MAX_UNITS)
    throw refusalFor(recordPath, { cause: `is past the limit of ${grouped(MAX_UNITS)} characters. Mend or delete it` });
  const line = conflictLine(text);
  if (line !== undefined) throw refusalFor(recordPath, { line, cause: HAS_CONFLICT });
  const { values, error } = parseJson(draft.world, withoutBom(text));
  if (isFromLaterRelease(values)) throw refusalFor(recordPath, { cause: FROM_LATER_RELEASE });
  const { success, output, issues } = v.safeParse(Stored, values);
  const resolved = (names: readonly string[]): string[] =>
    names.map((name) => draft.world.paths.resolveWritten(root, name));
  if (success)
    return {
      ...output,
      made: resolved(output.made),
      unmirrored: resolved(output.unmirrored),
      pointedTo: resolved(output.pointedTo),
    };
  const [issue] = issues;

  const why = error?.cause ?? (issue.type === 'picklist' ? `there is no agent ${issue.received}` : faultyKey(issue));
  throw refusalFor(recordPath, {
    line: error && new Lines(text).position(error.offset).line,
    cause: `cannot be read, because ${why}. Mend or delete it`,
  });
}

/** With no host left, there is nothing to record. */
export function writeRecord(draft: Draft, place: Place, old: SyncRecord | undefined, record: SyncRecord): void {
  const { recordPath, root } = place;
  const named = (paths: readonly string[]): string[] =>
    paths.map((path) => draft.world.paths.relative(root, path)).sort();
  const textOf = ({ tools, mirror, mirrorScoped, unmirrored, pointedTo, names, made, written }: SyncRecord): string => {
    const stored = {
      format: 1,
      tools: HOST_IDS.filter((id) => tools.includes(id)),
      ...(mirror && { mirror }),
      ...(mirrorScoped && { mirrorScoped }),
      ...(unmirrored.length > 0 && { unmirrored: named(unmirrored) }),
      ...(pointedTo.length > 0 && { pointedTo: named(pointedTo) }),
      ...(Object.keys(names).length > 0 && { names }),
      ...(made.length > 0 && { made: named(made) }),
      ...(Object.keys(written).length > 0 && { written }),
    };
    return `${JSON.stringify(stored, undefined, 2)}\n`;
  };
  if (record.tools.length === 0) {
    if (old) draft.remove(recordPath);
  } else if (!old || textOf(old) !== textOf(record)) {
    draft.write(recordPath, withEol(textOf(record), eolOf(draft.read(recordPath) ?? '')));
  }
}
