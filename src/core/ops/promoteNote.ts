import type { Context } from '../model/context';
import type { Memory } from '../model/memory';
import { noteReferences } from '../model/noteReferences';
import type { Note } from '../model/notes';
import type { Repositories } from '../model/repositories';
import type { Draft } from '../plan/draft';
import { Refusal } from '../refusal';
import { archiveNote } from './archive';
import { asInstructions } from './asInstructions';
import { appendInstructions, instructionsAt, rulePathFor, ruleText } from './instructionFiles';
import { splitNote } from './noteText';

interface Promotion {
  readonly to: 'project' | 'local' | 'user' | 'rule' | 'user-rule';
  readonly paths?: readonly string[];
}

/** Returns the instruction file. The note goes to the archive, so that its header and its entry are kept too. */
export function promoteNote(
  draft: Draft,
  context: Context,
  git: Repositories,
  memory: Memory,
  note: Note,
  { to, paths }: Promotion,
): string {
  const { body } = splitNote(draft.text(note.path));
  const text = body.trim() === '' ? note.description : body;
  if (text === undefined) throw new Refusal('bad-input', `${note.name} has no text to promote.`);
  const isRule = to === 'rule' || to === 'user-rule';
  if (!isRule && paths?.length) throw new Refusal('bad-input', 'Only a rule can have paths.');
  const rule = { title: note.name.replace(/^.*\/|\.md$/g, ''), paths, user: to === 'user-rule' };
  const path = isRule ? rulePathFor(draft, context, rule) : instructionsAt(context, to);
  const instructions = asInstructions(draft, path, text);
  if (isRule) draft.write(path, ruleText(rule, instructions), note.path);
  else appendInstructions(draft, context, git, path, instructions, note.path);

  if (noteReferences(draft.world, memory, note.path, body).length > 0)
    draft.note('This note links to other notes, which Claude will not find from its new place.');
  archiveNote(draft, memory, note, { bareOnly: true });
  draft.note(`${note.name} moves to the archive, so that Claude is not told twice.`);
  return path;
}
