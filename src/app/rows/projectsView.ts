import { runChecks } from '../../core/checks/checks';
import { memorySubject } from '../../core/checks/subject';
import { budgetLabel, fitsTarget } from '../../core/model/budget';
import { findConfig, readProjectList } from '../../core/model/config';
import { displayPath } from '../../core/model/locations';
import { explain } from '../../core/model/skips';
import type { World } from '../../core/model/world';
import { count } from '../../core/text/figures';
import type { ProjectsView, Row } from '../../protocol/rows';
import type { CheckedProject } from '../checkedProject';
import { personalRow } from '../personal/rows';
import type { Snapshot } from '../snapshot';
import { gaugesOf, indexRows, loadedShare, noteGroups } from './memoryRows';
import { described, messageRow, paragraphs, toneOf } from './parts';
import { placementRows } from './placementRows';

/** `offersPersonal` gives personal memory a row even while it is empty. */
export function projectsView(snapshot: Snapshot, offersPersonal = false): ProjectsView {
  const { world } = snapshot;
  const config = findConfig(world);
  const rows = snapshot.projects().map((project) => projectRow(world, project));
  const { path, problem } = readProjectList(world, config);
  if (problem && rows.length > 0) {
    const cause = 'fault' in problem ? explain({ code: problem.fault }) : problem.cause;
    const row = messageRow(displayPath(world, path), `names no projects, because ${cause}`);
    rows.unshift({ ...row, icon: 'warning', tone: 'warning', target: { path, line: 0 } });
  }
  const hasPersonal = snapshot.personal.noteFiles.length > 0 || snapshot.personal.index !== undefined;
  if (hasPersonal || (offersPersonal && rows.length > 0)) rows.unshift(personalRow(snapshot));
  return { label: displayPath(world, config.projectsDir), rows };
}

/** The children of a project's row. */
export function memoryFolderRows(snapshot: Snapshot, memoryDir: string): Row[] {
  const { world } = snapshot;
  const memory = snapshot.memory({ dir: memoryDir, owner: 'main' });
  const findings = runChecks([memorySubject(world, snapshot.facts, memory, 'notes', snapshot.rootOf(memoryDir))]);
  const rows = [
    ...placementRows(snapshot, findings),
    ...indexRows(memory, findings),
    ...noteGroups(world, memory, findings),
  ];
  return rows.length > 0 ? [...rows, messageRow(loadedShare(world, memory))] : [messageRow('No notes yet')];
}

function projectRow(world: World, { root, memory, findings }: CheckedProject): Row {
  const { paths } = world;
  const { index, dir, noteFiles } = memory;
  const others = findings.filter(
    ({ id }) => id !== 'index-truncated' && id !== 'index-near-limit' && id !== 'stranded-memory',
  ).length;
  const stranded = findings.find(({ id }) => id === 'stranded-memory');
  // Most homes have the memory of deleted projects, which is no fault while nothing points to a new place.
  const tone = toneOf(findings.filter((finding) => finding !== stranded || finding.home));
  return {
    key: dir,
    kind: 'project',
    label: root ? displayPath(world, root) : 'Unknown project',
    description: described(
      stranded && 'left behind',
      index?.cut && `${count(index.cut.lostLines, 'line')} cut`,
      others > 0 && count(others, 'problem'),
      !root && paths.basename(paths.dirname(dir)),
      index && (index.rebuilt ? 'no MEMORY.md' : budgetLabel(index)),
      count(noteFiles.length, 'note'),
    ),
    tooltip: paragraphs(
      root ??
        'Neither .claude.json nor a transcript names this project, and its path cannot be read from the folder name.',
      `Memory: ${dir}`,
      stranded?.message,
    ),
    icon: tone ?? (stranded ? 'debug-disconnect' : root ? 'folder' : 'question'),
    tone,
    gauges: index && !index.rebuilt ? gaugesOf(index) : undefined,
    memoryDir: dir,
    about: {
      memoryDir: dir,
      full: index && !fitsTarget(index),
      stranded: stranded !== undefined,
      home: stranded?.home,
    },
  };
}
