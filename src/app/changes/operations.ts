import { CHECKS } from '../../core/checks/checks';
import { setSeverity, silence } from '../../core/checks/policy';
import { titleOf } from '../../core/model/entries';
import { approvalsPath, isApproved } from '../../core/model/ownData';
import { archiveNote, restoreNote } from '../../core/ops/archive';
import { editHook, findEntry, pin, reorder, unpin } from '../../core/ops/entryOps';
import { extractNote, extractRule, type Selection } from '../../core/ops/extract';
import { fitToBudget } from '../../core/ops/fit/fit';
import { foreignMemoryDir } from '../../core/ops/guard';
import { createInstructions } from '../../core/ops/instructionFiles';
import { setJson } from '../../core/ops/jsonEdits';
import { mergeNotes } from '../../core/ops/mergeNotes';
import { deleteNote, transferNote } from '../../core/ops/moveNote';
import { newNote } from '../../core/ops/newNote';
import { promoteNote } from '../../core/ops/promoteNote';
import { relink } from '../../core/ops/relink';
import { renameNote } from '../../core/ops/renameNote';
import { switchAutoMemory } from '../../core/ops/switchAutoMemory';
import { Refusal } from '../../core/refusal';
import { shorten } from '../../core/text/figures';
import { maskIn } from '../../core/text/secrets';
import type { EntryAddress, Operations } from '../../protocol/changes';
import { APP_OPERATIONS } from '../apps/operations';
import { identify } from '../editing/openFile';
import { promoteToPersonal } from '../personal/promote';
import { RULE_OPERATIONS } from '../rules/operations';
import { applyFix, findFinding, fixAll } from './fixes';
import type { Done, Scope } from './scope';

export type Planned = Exclude<keyof Operations, 'undo' | 'restoreVersion'>;

/** Each fills the scope's draft, and names the change. */
export const OPERATIONS: { [Name in Planned]: (scope: Scope, args: Operations[Name]) => Done } = {
  fit(scope, { memoryDir }) {
    fitToBudget(scope.draft, scope.memory(memoryDir));
    return { title: 'Fit to Budget' };
  },
  relink(scope, { from }) {
    const { context, draft, snapshot } = scope;
    const source = scope.memory(from);
    const owner = scope.contextOf(source);
    relink(draft, source, context.memory);
    if (owner && owner !== context && owner.memory.dir === source.dir)
      draft.note(`${context.label(owner.session.cwd)} still uses that folder, and is left without memory.`);
    return { title: `Relink memory to ${snapshot.world.paths.basename(context.session.projectRoot)}` };
  },
  newNote: (scope, note) => ({
    title: `Add the note "${note.title}"`,
    result: newNote(scope.draft, note.personal ? scope.snapshot.personal : scope.memory(note.memoryDir), note),
  }),
  editHook(scope, { entry, hook }) {
    const { memory, address, title } = entryOf(scope, entry);
    editHook(scope.draft, memory, address, hook);
    return { title: `Edit the hook of ${title}` };
  },
  pin(scope, { entry }) {
    const { memory, address, title } = entryOf(scope, entry);
    pin(scope.draft, memory, address);
    return { title: `Pin ${title}` };
  },
  unpin(scope, { entry }) {
    const { memory, address, title } = entryOf(scope, entry);
    unpin(scope.draft, memory, address);
    return { title: `Unpin ${title}` };
  },
  reorder(scope, { entry, to }) {
    const { memory, address, title } = entryOf(scope, entry);
    const beside = (other: EntryAddress): EntryAddress => scope.entry(other, memory).address;
    reorder(
      scope.draft,
      memory,
      address,
      typeof to === 'string' ? to : 'after' in to ? { after: beside(to.after) } : { before: beside(to.before) },
    );
    return { title: `Move ${title}` };
  },
  rename(scope, args) {
    const { memory, note } = scope.note(args.note);
    const path = renameNote(scope.draft, scope.contextOf(memory) ?? scope.context, memory, note, args.name);
    return { title: `Rename ${note.name} to ${scope.snapshot.world.paths.relative(memory.dir, path)}` };
  },
  merge(scope, args) {
    const { memory, note } = scope.note(args.note);
    const into = scope.note(args.into, { within: memory });
    if (into.memory.dir !== memory.dir)
      throw new Refusal('bad-path', 'Only notes of one memory can be merged. Move one first.');
    mergeNotes(scope.draft, memory, note, into.note);
    return { title: `Merge ${note.name} into ${into.note.name}`, result: into.note.path };
  },
  archive(scope, args) {
    const { memory, note } = scope.note(args.note);
    archiveNote(scope.draft, memory, note);
    return { title: `Archive ${note.name}` };
  },
  restore(scope, args) {
    const { memory, note } = scope.note(args.note, { archived: true });
    restoreNote(scope.draft, memory, note);
    return { title: `Restore ${note.name}` };
  },
  delete(scope, args) {
    const { memory, note } = scope.note(args.note);
    deleteNote(scope.draft, memory, note);
    return { title: `Delete ${note.name}` };
  },
  move: (scope, args) => transfer(scope, args, 'move'),
  copy: (scope, args) => transfer(scope, args, 'copy'),
  promote(scope, args) {
    const { memory, note } = scope.note(args.note);
    if (args.to === 'personal') return promoteToPersonal(scope, memory, note);
    const context =
      scope.contextOf(memory) ??
      (memory.owner === 'personal' || args.to.startsWith('user') ? scope.context : undefined);
    if (!context)
      throw new Refusal(
        'bad-path',
        `The project of ${note.name} is unknown or gone. Move the note to a project first.`,
      );
    const result = promoteNote(scope.draft, context, scope.snapshot.facts.git, memory, note, { ...args, to: args.to });
    return { title: `Promote ${note.name} to ${context.label(result)}`, result };
  },
  extractNote(scope, args) {
    const { selection, memoryDir } = selected(scope, args.selection);
    const result = extractNote(scope.draft, scope.memory(args.memoryDir ?? memoryDir), selection, args);
    return { title: `Extract the note "${args.title}"`, result };
  },
  extractRule(scope, args) {
    const { selection } = selected(scope, args.selection);
    // What applied to every project goes on doing so.
    const user = scope.context.instructions.some(({ path, kind }) => path === selection.path && kind === 'user');
    const result = extractRule(scope.draft, scope.context, selection, { ...args, user });
    return { title: `Extract ${scope.context.label(result)}`, result };
  },
  createInstructions({ draft, context, snapshot }, { level, folder }) {
    const result = createInstructions(
      draft,
      context,
      snapshot.facts.git,
      level,
      folder && snapshot.world.files.realPath(snapshot.requireFolder(folder)),
    );
    return { title: `Create ${context.label(result)}`, result };
  },
  autoMemory({ draft, context }, { on, scope }) {
    switchAutoMemory(draft, context.session, on, scope);
    return { title: `Switch auto memory ${on ? 'on' : 'off'}` };
  },
  approve({ draft, context }) {
    const memoryDir = foreignMemoryDir(context);
    const path = approvalsPath(draft.world);
    if (memoryDir && !isApproved(context)) {
      setJson(draft, path, ['format'], 1);
      setJson(draft, path, ['approved', -1], { project: context.session.projectRoot, memoryDir });
    } else draft.note('This project has nothing that waits for approval.');
    return { title: `Approve ${context.label(context.memory.dir)} as this project's memory` };
  },
  fix(scope, args) {
    const finding = findFinding(scope, args.finding);
    if (!finding.fix) throw new Refusal('bad-input', 'This finding has no fix.');
    applyFix(scope.draft, finding.path, finding.fix);
    return { title: finding.fix.title };
  },
  fixAll: (scope, { everyProject = false }) => ({ title: fixAll(scope, everyProject) }),
  silence(scope, args) {
    const finding = findFinding(scope, args.finding);
    silence(scope.draft, finding, scope.context.session.root);
    return { title: `Silence ${finding.id} in ${scope.snapshot.world.paths.basename(finding.path)}` };
  },
  severity(scope, { id, level, everyProject }) {
    if (!CHECKS.some((check) => check.id === id))
      throw new Refusal('bad-input', `There is no check "${id}". \`memlens check --help\` lists them.`);
    setSeverity(scope.draft, id, level, everyProject ? undefined : scope.context.session.root);
    return { title: `Set ${id} to ${level}` };
  },
  ...RULE_OPERATIONS,
  ...APP_OPERATIONS,
};

function transfer(scope: Scope, args: Operations['move'], mode: 'move' | 'copy'): Done {
  const { memory, note } = scope.note(args.note);
  const to = scope.memoryOf(args.to);
  transferNote(scope.draft, memory, note, to, mode);
  const project =
    to.owner === 'personal'
      ? 'personal memory'
      : scope.snapshot.world.paths.basename(scope.snapshot.rootOf(to.dir) ?? args.to);
  return { title: `${mode === 'move' ? 'Move' : 'Copy'} ${note.name} to ${project}` };
}

function selected(
  { snapshot, context }: Scope,
  { path, range }: Operations['extractRule']['selection'],
): { selection: Selection; memoryDir?: string } {
  const file = identify(snapshot, [context.session.cwd], path);
  if (file && 'memory' in file)
    return { selection: { path: file.path, range, role: 'memory' }, memoryDir: file.memory.dir };
  const isInstructions = file?.role === 'instructions' && /\.md$/i.test(path);
  return { selection: isInstructions ? { path: file.path, range, role: 'instructions' } : { path, range } };
}

function entryOf(scope: Scope, given: EntryAddress): ReturnType<Scope['entry']> & { title: string } {
  const { memory, address } = scope.entry(given);
  const { entry } = findEntry(scope.draft, memory, address);
  return { memory, address, title: `"${shorten(maskIn(titleOf(entry)), 40)}"` };
}
