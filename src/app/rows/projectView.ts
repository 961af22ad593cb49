import type { Finding } from '../../core/checks/check';
import { budgetLabel, budgetState } from '../../core/model/budget';
import type { Context } from '../../core/model/context';
import { displayPath } from '../../core/model/locations';
import type { SubagentMemory } from '../../core/model/subagents';
import { count, grouped } from '../../core/text/figures';
import { MAX_WALKED_FOLDERS } from '../../host/nestedFolders';
import type { ProjectView, Row, Status } from '../../protocol/rows';
import type { Snapshot } from '../snapshot';
import { launchRows, notLoadedRows, onDemandRows } from './instructionRows';
import { budgetTone, indexRows, loadedShare, noteGroups } from './memoryRows';
import { described, messageRow, paragraphs, sizeOf, tokensOf } from './parts';

/** A longer section starts closed, so that it does not push the others out of sight. */
const MAX_OPEN_ROWS = 15;

const SECTION_ICONS = {
  'Loaded at start': 'play-circle',
  'Loaded on demand': 'watch',
  'Not loaded': 'eye-closed',
  'Auto memory': 'library',
  'Subagent memory': 'type-hierarchy-sub',
};

/** `reads` are the files that the model is taken to Read, such as the one in the active editor. */
export function projectView(snapshot: Snapshot, context: Context, reads: readonly string[]): ProjectView {
  const { world, session } = context;
  const findings = snapshot.findingsOf(context);
  const sections = [
    section(
      'Loaded at start',
      launchRows(context, findings),
      described(count(context.launch.length, 'file'), sizeOf(...launchTexts(context))),
    ),
    onDemandSection(snapshot, context, findings, reads),
    section('Not loaded', notLoadedRows(context, findings)),
    autoMemorySection(context, findings),
    section(
      'Subagent memory',
      context.subagents.map((agent) => subagentRow(context, agent, findings)),
    ),
  ].flat();
  const empty = sections.length === 1 && context.memory.noteFiles.length === 0 && !context.autoMemory.offBy;
  return { label: displayPath(world, session.cwd), rows: empty ? [] : sections, status: statusOf(context) };
}

function section(
  label: keyof typeof SECTION_ICONS,
  children: readonly Row[],
  description = grouped(children.length),
): Row[] {
  if (children.length === 0) return [];
  const expanded = label === 'Loaded at start' || children.length <= MAX_OPEN_ROWS;
  return [{ key: label, kind: 'section', label, icon: SECTION_ICONS[label], description, children, expanded }];
}

function onDemandSection(
  snapshot: Snapshot,
  context: Context,
  findings: readonly Finding[],
  reads: readonly string[],
): Row[] {
  const applying = context.afterReads(reads).length;
  const target = reads.length === 1 ? context.world.paths.basename(reads[0] ?? '') : 'these files';
  const partial = snapshot.sources.walk(context.session.cwd).partial
    ? [messageRow('There may be more', `only the first ${grouped(MAX_WALKED_FOLDERS)} folders were searched`)]
    : [];
  return section(
    'Loaded on demand',
    [...onDemandRows(context, findings, reads), ...partial],
    described(
      applying > 0 && `${grouped(applying)} for ${target}`,
      count(context.deferred.length, 'file'),
      sizeOf(...context.deferred.map(({ delivery }) => delivery.text)),
    ),
  );
}

function autoMemorySection(context: Context, findings: readonly Finding[]): Row[] {
  const { world, memory, autoMemory } = context;
  const loads = context.launch.some(({ kind }) => kind === 'auto');
  const groups = noteGroups(world, memory, findings);
  const state = autoMemory.offBy
    ? [messageRow('Switched off', `by ${autoMemory.offBy}`)]
    : groups.length === 0
      ? [messageRow('No notes yet', 'Claude writes them as you work')]
      : [];
  const figures = described(loadedShare(memory, loads), count(memory.notes.length, 'note'));
  const description = autoMemory.offBy ? 'off' : memory.index || groups.length > 0 ? figures : '';
  return section('Auto memory', [...state, ...groups], description).map((row) => ({
    ...row,
    tooltip: paragraphs(memory.dir, 'Only the index loads at start. Claude opens a note when its entry looks useful.'),
  }));
}

function subagentRow(
  context: Context,
  { name, scope, memory, definition }: SubagentMemory,
  findings: readonly Finding[],
): Row {
  const { offBy } = context.autoMemory;
  const unused = offBy ? `switched off by ${offBy}` : !definition && 'no subagent file asks for it';
  const children = [...indexRows(memory, findings), ...noteGroups(context.world, memory, findings)];
  return {
    key: memory.dir,
    kind: 'project',
    label: name,
    description: described(scope, unused || (children.length > 0 ? loadedShare(memory) : 'no notes yet')),
    tooltip: paragraphs(memory.dir, definition && `Loads when the subagent in ${context.label(definition)} starts.`),
    icon: 'hubot',
    tone: unused ? 'muted' : memory.index && budgetTone(memory.index),
    children,
  };
}

function statusOf(context: Context): Status {
  const index = context.launch.some(({ kind }) => kind === 'auto') ? context.memory.index : undefined;
  const tokens = tokensOf(...launchTexts(context));
  const lost = index?.cut && `${count(index.cut.lostLines, 'line')} cut`;
  return {
    text: lost ? `Memory: ${lost}` : index && budgetState(index) === 'near' ? 'Memory nearly full' : tokens,
    tooltip: paragraphs(
      `Claude Code loads ${count(context.launch.length, 'file')} at start (${tokens}).`,
      index && `MEMORY.md: ${described(budgetLabel(index), lost)}`,
    ),
    cut: Boolean(lost),
  };
}

function launchTexts({ launch }: Context): string[] {
  return launch.map(({ text }) => text);
}
