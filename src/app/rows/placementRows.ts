import type { Finding } from '../../core/checks/check';
import { displayPath } from '../../core/model/locations';
import { INDEX_NAME } from '../../core/model/notes';
import type { World } from '../../core/model/world';
import { count } from '../../core/text/figures';
import type { Row } from '../../protocol/rows';
import type { Snapshot } from '../snapshot';
import { paragraphs, toneOf } from './parts';

const LEFT_BEHIND = 'Memory left behind';

/** Its path is a memory folder, not a file. */
export function isAboutPlacement({ id }: Finding): boolean {
  return id === 'stranded-memory' || id === 'shared-memory-folder';
}

/** A project with no memory is a guess for every one that is gone from beside it, so several guesses share a row. */
export function placementRows(snapshot: Snapshot, findings: readonly Finding[]): Row[] {
  const { world } = snapshot;
  const rows = findings.filter(isAboutPlacement).map((finding) => placementRow(world, finding));
  const guesses = rows.filter(({ about, tone }) => about && !tone);
  if (guesses.length < 2) return rows;
  const named = (row: Row): Row => {
    const root = row.about && snapshot.rootOf(row.about.memoryDir);
    return root ? { ...row, label: world.paths.basename(root), description: displayPath(world, root) } : row;
  };
  const group: Row = {
    key: 'left behind',
    kind: 'group',
    label: LEFT_BEHIND,
    description: `by ${count(guesses.length, 'project')}`,
    tooltip: 'These projects are gone. If this one is one of them under a new name, relink its memory.',
    icon: 'debug-disconnect',
    children: guesses.map(named),
  };
  return [...rows.filter((row) => !guesses.includes(row)), group];
}

function placementRow(world: World, finding: Finding): Row {
  const { id, path, message, home } = finding;
  const stranded = id === 'stranded-memory';
  const index = world.paths.join(path, INDEX_NAME);
  return {
    key: `${id}:${path}`,
    kind: 'message',
    label: stranded ? LEFT_BEHIND : 'Shared with another project',
    description: stranded ? message.replace(/^.*?, because /, '') : message,
    tooltip: paragraphs(displayPath(world, path), message),
    icon: stranded ? 'debug-disconnect' : 'warning',
    tone: toneOf([finding]),
    target: world.files.stat(index) && { path: index, line: 0 },
    about: stranded ? { memoryDir: path, stranded, home } : undefined,
  };
}
