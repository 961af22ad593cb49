import type { Finding, Subject } from '../core/checks/check';
import { CHECKS, runChecks } from '../core/checks/checks';
import { contextSubject, memorySubject } from '../core/checks/subject';
import type { Context } from '../core/model/context';
import type { Memory } from '../core/model/memory';
import { explain } from '../core/model/skips';
import { isFolder } from '../core/model/world';
import { describeAutoMemory } from '../core/ops/switchAutoMemory';
import type {
  AutoMemoryReport,
  CheckReport,
  ContextReport,
  IndexFigures,
  ListReport,
  ReportedFinding,
} from '../protocol/reports';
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
  const { personal } = snapshot;
  const about = (memory: Memory): Omit<ListReport['projects'][number], 'root'> => ({
    memoryDir: memory.dir,
    notes: memory.noteFiles.length,
    index: memory.index?.rebuilt ? null : figuresOf(memory),
  });
  return {
    projects: snapshot.projects().map(({ root, memory }) => ({ root: root ?? null, ...about(memory) })),
    personal: about(personal),
  };
}

/** `everyProject` adds each memory folder, and the instructions of each project that is still on disk. */
export function subjectsOf(snapshot: Snapshot, folder: string, everyProject: boolean): Subject[] {
  const { world, facts } = snapshot;
  const projects = everyProject ? snapshot.allMemory() : [];
  const folders = [...new Set([folder, ...projects.map(({ root }) => root)])];
  const subjects = folders.flatMap((dir) =>
    dir && isFolder(world, dir) ? [contextSubject(snapshot.context(dir), facts)] : [],
  );
  const covered = new Set(subjects.flatMap(({ memories }) => memories.map(({ dir }) => dir)));
  const others = projects
    .filter(({ dir }) => !covered.has(dir))
    .map(({ memory, root }) => memorySubject(world, facts, memory(), 'notes', root));
  return [...subjects, ...others, memorySubject(world, facts, snapshot.personal, 'notes')];
}

export function checkReport(snapshot: Snapshot, folder: string, everyProject: boolean): CheckReport {
  return { findings: runChecks(subjectsOf(snapshot, folder, everyProject)).map(reported) };
}

export function reported({ id, severity, path, range, message, fix, home, fingerprint }: Finding): ReportedFinding {
  return {
    id,
    severity,
    path,
    line: (range?.start.line ?? 0) + 1,
    column: (range?.start.character ?? 0) + 1,
    message,
    fingerprint,
    fix: fix && !fix.manual ? fix.title : null,
    home,
  };
}

export function autoMemoryReport({ autoMemory }: Context): AutoMemoryReport {
  const { offBy, decidedBy, dir } = autoMemory;
  return {
    on: !offBy,
    decidedBy: decidedBy ?? null,
    memoryDir: dir,
    summary: `Auto memory is ${describeAutoMemory(autoMemory)}.`,
  };
}

function figuresOf({ index }: Memory): IndexFigures | null {
  if (!index) return null;
  return { lines: index.lines, units: index.units, lostLines: index.cut?.lostLines ?? 0, rebuilt: index.rebuilt };
}
