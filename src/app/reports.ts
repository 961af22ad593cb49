import { CHECKS, runChecks } from '../core/checks/checks';
import { contextSubject, memorySubject } from '../core/checks/subject';
import type { Context } from '../core/model/context';
import type { Memory } from '../core/model/memory';
import { explain } from '../core/model/skips';
import { isFolder } from '../core/model/world';
import type { CheckReport, ContextReport, IndexFigures, ListReport } from '../protocol/reports';
import type { Snapshot } from './snapshot';

export const CHECK_SUMMARIES = CHECKS.map(({ id, severity, summary }) => ({ id, severity, summary }));

export function contextReport(snapshot: Snapshot, context: Context, reads: readonly string[]): ContextReport {
  const { autoMemory, memory } = context;
  return {
    launch: context.launch,
    onDemand: context.afterReads(reads),
    deferred: context.deferred.map(({ file, folder }) => ({
      path: file.path,
      kind: file.kind,
      folder: file.rule?.scope ? file.rule.base : folder,
      paths: file.rule?.scope ?? null,
    })),
    skipped: context.skipped.map((skip) => ({ path: skip.path, reason: explain(skip), code: skip.code })),
    complete: !snapshot.sources.walk(context.session.cwd).stoppedAt,
    memoryDir: autoMemory.offBy ? null : autoMemory.dir,
    index: autoMemory.offBy ? null : figuresOf(memory),
    subagents: (autoMemory.offBy ? [] : context.subagents).map(({ name, scope, memory }) => ({
      name,
      scope,
      memoryDir: memory.dir,
      text: memory.index?.text ?? '',
      index: figuresOf(memory),
    })),
  };
}

export function listReport(snapshot: Snapshot): ListReport {
  return {
    projects: snapshot.projects().map(({ root, memory }) => ({
      root: root ?? null,
      memoryDir: memory.dir,
      notes: memory.noteFiles.length,
      index: memory.index?.rebuilt ? null : figuresOf(memory),
    })),
  };
}

/** `everyProject` adds each memory folder, and the instructions of each project that is still on disk. */
export function checkReport(snapshot: Snapshot, folder: string, everyProject: boolean): CheckReport {
  const { world } = snapshot;
  const projects = everyProject ? snapshot.projects() : [];
  const folders = [folder, ...projects.map(({ root }) => root)];
  const subjects = folders.flatMap((dir) =>
    dir && isFolder(world, dir) ? [contextSubject(snapshot.context(dir))] : [],
  );
  const covered = new Set(subjects.flatMap(({ memories }) => memories.map(({ dir }) => dir)));
  const others = projects
    .filter(({ memory }) => !covered.has(memory.dir))
    .map(({ memory, root }) => memorySubject(world, memory, 'notes', root));
  return {
    findings: runChecks([...subjects, ...others]).map(({ id, severity, path, range, message }) => ({
      id,
      severity,
      path,
      line: (range?.start.line ?? 0) + 1,
      column: (range?.start.character ?? 0) + 1,
      message,
    })),
  };
}

function figuresOf({ index }: Memory): IndexFigures | null {
  if (!index) return null;
  return { lines: index.lines, units: index.units, lostLines: index.cut?.lostLines ?? 0, rebuilt: index.rebuilt };
}
