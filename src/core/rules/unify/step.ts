// Decides what becomes of one copy.
import { insert } from '../../plan/edits';
import { bomOf } from '../../text/lines';
import { forAnyAgent } from '../agentNames';
import { type Comparison, compare } from './comparison';
import { type Copy, SHARED_NAME } from './copies';
import { explainsPointers, importedBy, isStub, namePattern, pointersTo, sendsTo, statementsOf } from './document';
import type { Folder } from './folder';
import { giveText } from './giving';
import { isRetelling } from './heaps';
import { importLine } from './linking';
import { isAside, isStatement, isToolsBlock } from './outline';
import { dropRepeats } from './repeats';
import type { Outcome, Setting } from './setting';

export function unifyCopy(folder: Folder, file: Copy, setting: Setting): Outcome {
  const found = compare(folder, file, setting);
  const saved = folder.draft.read(found.shared.path);
  const isSource = setting.moves && makeRoom(folder, file, found);
  const comparison = isSource ? compare(folder, file, setting) : found;
  const { copy, shared, general, leans, isVersion, isShort, isImported } = comparison;
  const getsShared = setting.getsShared.now || isImported;
  if (isStub(copy) && !leans) return {};
  if ((statementsOf(shared).length === 0 && !isSource) || (file.kind === 'rule' && !getsShared)) return {};
  if (!folder.draft.exists(file.path)) {
    if (!getsShared) folder.draft.write(file.path, `${importLine(folder, file, false)}\n`);
    return { isJoined: !getsShared };
  }
  const source = isImported ? undefined : importedBy(copy).find((path) => sendsTo(shared, folder.named(path)));
  if (source) return { why: `it imports ${folder.label(source)}, to which ${SHARED_NAME} sends its readers too` };
  const isSentThere = !isVersion && sendsTo(shared, folder.named(file.path));
  // An agent that gets the shared file anyway has nothing to gain unless the copy has general text.
  const isToolsFile = statementsOf(copy).length === 0 && copy.passages.some(({ kind }) => kind === 'block');
  const isOfUse = general > 0 || (!getsShared && !isToolsFile);
  if (
    !leans &&
    isOfUse &&
    !isSentThere &&
    (isSource || isVersion || (isShort && !isImported && !isRetelling(comparison)))
  ) {
    const outcome = giveText(folder, file, comparison, setting);
    // While the copy stays, the shared file has to go on pointing to it.
    if (outcome.why && isSource && saved !== undefined) folder.draft.write(found.shared.path, saved);
    return outcome;
  }
  const differences = leans || getsShared ? dropRepeats(folder, file, comparison, setting) : [];
  if (leans || isImported || file.kind === 'rule' || !isOfUse) return { differences };
  return isSentThere ? { why: `${SHARED_NAME} sends its readers there` } : { isApart: true };
}

/**
 * Whether the copy is the source of a shared file that has no text yet, or that says to see the copy. If so, that
 * sentence goes, and an empty file gets the copy's title.
 */
function makeRoom(folder: Folder, file: Copy, { copy, shared, general, leans }: Comparison): boolean {
  const pointers = pointersTo(shared, folder.named(file.path));
  const isEmpty = statementsOf(shared).length === pointers.length;
  if (file.kind === 'rule' || general === 0 || leans || isStub(copy) || (pointers.length === 0 && !isEmpty))
    return false;
  // A sentence that says more than "see the copy" cannot be taken out, and would be untrue afterwards.
  if (explainsPointers(shared, folder.named(file.path), pointers)) return false;
  const rest = shared.passages.filter((one) => (isStatement(one) || isAside(one)) && one.kind !== 'break');
  if (pointers.length > 0) folder.reduce(shared, new Set(rest.filter((one) => !pointers.includes(one))));
  const [title, own] = [copy, shared].map(({ passages }) => passages.find(({ kind }) => kind === 'title'));
  if (!title || own || !isEmpty) return true;
  const reduced = folder.shared();
  const { source, passages } = reduced;
  const text = forAnyAgent(title.text.replace(namePattern(copy, folder.named(file.path)), SHARED_NAME), file.host);
  // A tool's block brings its own heading, under which the copy's text must not fall.
  const isBelowBlock = copy.passages.some(({ kind, start }) => kind === 'block' && start < title.start);
  const block = isBelowBlock ? passages.findLast(isToolsBlock) : undefined;
  const at = (block ?? passages.find(({ kind }) => kind === 'header'))?.end ?? bomOf(source).length;
  const line = `${block ? '\n' : ''}${text}\n`;
  folder.edit(reduced, [insert(at, /^\S/.test(source.slice(at)) ? `${line}\n` : line)], copy);
  return true;
}
