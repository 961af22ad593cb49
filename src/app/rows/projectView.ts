import { type Finding, isAtLeast } from '../../core/checks/check';
import { runChecks } from '../../core/checks/checks';
import { indexNearLimit } from '../../core/checks/indexNearLimit';
import { indexTruncated } from '../../core/checks/indexTruncated';
import { invalidSettings } from '../../core/checks/invalidSettings';
import { strandedMemory } from '../../core/checks/strandedMemory';
import { contextSubject } from '../../core/checks/subject';
import { budgetLabel, budgetState } from '../../core/model/budget';
import type { Context } from '../../core/model/context';
import { displayPath } from '../../core/model/locations';
import type { Memory } from '../../core/model/memory';
import type { SubagentMemory } from '../../core/model/subagents';
import { count, grouped } from '../../core/text/figures';
import type { ProjectView, Row, Status } from '../../protocol/rows';
import type { Snapshot } from '../snapshot';
import { launchRows, notLoadedRows, onDemandRows } from './instructionRows';
import { budgetTone, indexRows, loadedShare, noteGroups } from './memoryRows';
import { described, messageRow, paragraphs, sizeOf, tokensOf } from './parts';
import { isAboutPlacement, placementRows } from './placementRows';

/** A longer section starts closed, so that it does not push the others out of sight. */
const MAX_OPEN_ROWS = 15;

const SECTION_ICONS = {
  'Loaded at start': 'play-circle',
  'Loaded on demand': 'watch',
  'Not loaded': 'eye-closed',
  'Auto memory': 'library',
  'Subagent memory': 'type-hierarchy-sub',
};

/** What the terminal's report needs of the checks. `memlens check` has the rest. */
const BRIEF_CHECKS = [indexTruncated, indexNearLimit, invalidSettings];

export const LACKS_WATCHES: Row = {
  ...messageRow('Changes show a few seconds late', 'the system has run out of file watches'),
  tooltip: paragraphs(
    'The system has run out of file watches, so Memory Lens compares some folders every few seconds until it gets them.',
    'Close other windows, or raise the limit. On Linux that is fs.inotify.max_user_watches and max_user_instances.',
  ),
  icon: 'warning',
  tone: 'warning',
};

type Groups = (memory: Memory) => Row[];

/**
 * `reads` are the files that the model is taken to Read, such as the one in the active editor.
 * A `brief` view leaves the notes unread and unlisted.
 */
export function projectView(
  snapshot: Snapshot,
  context: Context,
  reads: readonly string[],
  detail: 'full' | 'brief',
): ProjectView {
  const { world, session } = context;
  // Memory that was left behind takes a look at every project, which is worth it where the user finds none.
  const briefChecks = context.memory.noteFiles.length === 0 ? [...BRIEF_CHECKS, strandedMemory] : BRIEF_CHECKS;
  const findings =
    detail === 'full'
      ? snapshot.findingsOf(context)
      : runChecks([contextSubject(context, snapshot.facts, 'index')], briefChecks);
  const groups: Groups = (memory) => (detail === 'full' ? noteGroups(world, memory, findings) : []);
  const sections = [
    section(
      'Loaded at start',
      launchRows(context, findings),
      described(count(context.launch.length, 'file'), sizeOf(...launchTexts(context))),
    ),
    onDemandSection(snapshot, context, findings, reads),
    section('Not loaded', notLoadedRows(context, findings)),
    autoMemorySection(context, groups, placementRows(snapshot, findings)),
    section(
      'Subagent memory',
      context.subagents.map((agent) => subagentRow(context, agent, findings, groups)),
    ),
  ].flat();
  const misplaced = findings.some(isAboutPlacement);
  const empty =
    !misplaced && sections.length === 1 && context.memory.noteFiles.length === 0 && !context.autoMemory.offBy;
  return { label: displayPath(world, session.cwd), rows: empty ? [] : sections, status: statusOf(context, findings) };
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
  const added = context.afterReads(reads);
  const target = reads.length === 1 ? context.world.paths.basename(reads[0] ?? '') : 'these files';
  const { stoppedAt } = snapshot.sources.walk(context.session.cwd);
  const partial = stoppedAt
    ? [messageRow('There may be more', `only ${grouped(stoppedAt)} folders were searched`)]
    : [];
  return section(
    'Loaded on demand',
    [...onDemandRows(context, findings, added), ...partial],
    described(
      added.length > 0 && `${grouped(added.length)} for ${target}`,
      count(context.deferred.length, 'file'),
      sizeOf(...context.deferred.map(({ delivery }) => delivery.text)),
    ),
  );
}

function autoMemorySection(context: Context, groups: Groups, placement: readonly Row[]): Row[] {
  const { world, memory, autoMemory } = context;
  const notes = memory.noteFiles.length;
  const loads = context.launch.some(({ kind }) => kind === 'auto');
  const state = [
    ...placement,
    ...(autoMemory.offBy ? [messageRow('Switched off', `by ${autoMemory.offBy}`)] : []),
    ...(notes === 0 && !autoMemory.offBy ? [messageRow('No notes yet', 'Claude writes them as you work')] : []),
  ];
  const figures = memory.index || notes > 0 ? described(loadedShare(world, memory, loads), count(notes, 'note')) : '';
  const listed = groups(memory);
  const rows = [...state, ...(listed.length > 0 || notes === 0 ? listed : [messageRow(context.label(memory.dir))])];
  return section('Auto memory', rows, autoMemory.offBy ? 'off' : figures).map((row) => ({
    ...row,
    about: { memoryDir: memory.dir },
    tooltip: paragraphs(memory.dir, 'Only the index loads at start. Claude opens a note when its entry looks useful.'),
  }));
}

function subagentRow(
  context: Context,
  { name, scope, memory, definition }: SubagentMemory,
  findings: readonly Finding[],
  groups: Groups,
): Row {
  const { offBy } = context.autoMemory;
  const unused = offBy ? `switched off by ${offBy}` : !definition && 'no subagent file asks for it';
  const children = [...indexRows(memory, findings), ...groups(memory)];
  return {
    key: memory.dir,
    kind: 'project',
    label: name,
    description: described(
      scope,
      unused || (children.length > 0 ? loadedShare(context.world, memory) : 'no notes yet'),
    ),
    tooltip: paragraphs(memory.dir, definition && `Loads when the subagent in ${context.label(definition)} starts.`),
    icon: 'hubot',
    about: { memoryDir: memory.dir },
    tone: unused ? 'muted' : memory.index && budgetTone(memory.index),
    children,
  };
}

function statusOf(context: Context, findings: readonly Finding[]): Status {
  const stranded = findings.some(({ id, severity }) => id === 'stranded-memory' && isAtLeast(severity, 'warning'));
  const index = context.launch.some(({ kind }) => kind === 'auto') ? context.memory.index : undefined;
  const tokens = tokensOf(...launchTexts(context));
  const lost = index?.cut && `${count(index.cut.lostLines, 'line')} cut`;
  const warnings = [
    lost && `Memory: ${lost}`,
    stranded && 'Memory left behind',
    index && budgetState(index) === 'near' && 'Memory nearly full',
  ];
  return {
    text: warnings.find(Boolean) || tokens,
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
