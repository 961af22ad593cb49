import { budgetLabel, fitsTarget } from '../../core/model/budget';
import { displayPath } from '../../core/model/locations';
import { readText, type World } from '../../core/model/world';
import { snippetAt } from '../../core/search/snippet';
import { count } from '../../core/text/figures';
import { findHeader } from '../../core/text/frontMatter';
import { atOnce, inTurns } from '../../host/steps';
import type { PersonalReport } from '../../protocol/reports';
import type { Row } from '../../protocol/rows';
import { gaugesOf, indexRows, noteGroups } from '../rows/memoryRows';
import { described, messageRow, paragraphs, toneOf } from '../rows/parts';
import type { Snapshot } from '../snapshot';
import { type Copy, findRepeats } from './repeats';

const MAX_OFFERS = 50;

export function personalRow(snapshot: Snapshot): Row {
  const { dir, index, noteFiles } = snapshot.personal;
  const tone = toneOf(snapshot.personalFindings());
  return {
    key: dir,
    kind: 'personal',
    label: 'Personal memory',
    description: described(
      index?.cut && `${count(index.cut.lostLines, 'line')} cut`,
      index && budgetLabel(index),
      count(noteFiles.length, 'note'),
    ),
    tooltip: paragraphs(dir, 'What is true of you in every project. Connected agents get it.'),
    icon: tone ?? 'account',
    tone,
    gauges: index && gaugesOf(index),
    memoryDir: dir,
    about: { memoryDir: dir, full: index && !fitsTarget(index) },
  };
}

/** The children of that row. */
export async function personalRows(snapshot: Snapshot): Promise<Row[]> {
  const { world, personal } = snapshot;
  const findings = snapshot.personalFindings();
  const own = [...indexRows(personal, findings), ...noteGroups(world, personal, findings)];
  const repeats = await inTurns(findRepeats(snapshot));
  const offers: Row = {
    key: 'repeats',
    kind: 'group',
    label: 'Repeated across projects',
    description: count(repeats.length, 'note'),
    tooltip: 'Promote a note that is true of you everywhere, and one copy serves every project and agent.',
    icon: 'lightbulb',
    expanded: true,
    children: repeats.slice(0, MAX_OFFERS).flatMap((copies) => offerRow(snapshot, copies)),
  };
  return [
    ...(own.length > 0 ? own : [messageRow('No notes yet', 'for what is true of you everywhere')]),
    ...(repeats.length > 0 ? [offers] : []),
  ];
}

export function personalReport(snapshot: Snapshot): PersonalReport {
  const { world } = snapshot;
  const { dir, notes } = snapshot.personal;
  return {
    memoryDir: dir,
    notes: notes.map(({ path, type = null, tags }) => ({ path, type, tags })),
    repeats: atOnce(findRepeats(snapshot)).map((copies) => ({
      snippet: gistOf(world, copies),
      copies: copies.map(({ file, root = null }) => ({ path: file.path, project: root })),
    })),
  };
}

function offerRow({ world }: Snapshot, copies: readonly Copy[]): Row[] {
  const projects = [...new Set(copies.map(({ root, memory }) => displayPath(world, root ?? memory.dir)))];
  return copies.slice(0, 1).map(({ memory, file: { path, name } }) => ({
    key: path,
    kind: 'repeat',
    label: name,
    description: `in ${count(projects.length, 'project')}`,
    tooltip: paragraphs(gistOf(world, copies), ...projects.slice(0, 10)),
    icon: 'note',
    target: { path, line: 0 },
    about: { memoryDir: memory.dir, note: path },
  }));
}

function gistOf(world: World, [first]: readonly Copy[]): string {
  const text = (first && readText(world, first.file.path)) ?? '';
  return snippetAt(text, findHeader(text)?.removed.end ?? 0);
}
