// What the user types or selects for an operation. Undefined means that they pressed Escape.
import type * as vscode from 'vscode';
import { NOTE_TYPES, type Operation, type Operations } from '../../protocol/changes';
import type { Position } from '../../protocol/messages';
import { askText, pickOne } from '../ui/prompts';

/** Gathers the rest of the input, and names an operation unless the user backs out. */
export type Gather<T> = (subject: T, title: string) => Operation | Promise<Operation | undefined | ''>;

const TYPE_HINTS: Record<(typeof NOTE_TYPES)[number], string> = {
  user: 'who you are, and what you prefer',
  feedback: 'how Claude should work',
  project: 'a fact or decision that the code does not show',
  reference: 'where to find something',
  claim: 'a statement that may turn out wrong',
  decision: 'what was decided, and why',
  playbook: 'steps to follow again',
};

/** Any note can have tags and a source, and these are asked for them. */
const SOURCED_TYPES = ['claim', 'decision', 'playbook'];
const OPTIONAL = { optional: true };

export const HOOK_PROMPT = 'The hook, shown in MEMORY.md: what the note holds, and when Claude should open it';

export async function askNoteFields(title: string): Promise<Omit<Operations['newNote'], 'body'> | undefined> {
  const name = await askText(title, 'The title of the note');
  const types = NOTE_TYPES.map((value) => ({ label: value, description: TYPE_HINTS[value], value }));
  const type = name && (await pickOne(title, types, { placeHolder: 'The type of the note' }));
  const hook = type && (await askText(title, HOOK_PROMPT, OPTIONAL));
  if (!name || !type || hook === undefined) return undefined;
  if (!SOURCED_TYPES.includes(type)) return { title: name, type, hook };
  const tags = await askText(title, 'Tags, separated by commas, if you want any', OPTIONAL);
  const source =
    tags === undefined ? undefined : await askText(title, 'A link to its source, if there is one', OPTIONAL);
  return source === undefined ? undefined : { title: name, type, hook, tags: tags?.trim() ? [tags] : [], source };
}

export async function askPaths(
  title: string,
  optional: boolean,
  given: readonly string[] = [],
): Promise<string[] | undefined> {
  const prompt = `The files that the rule is for, separated by commas${optional ? '. Leave it empty for all files' : ''}`;
  const typed = await askText(title, prompt, {
    value: given.join(', '),
    placeHolder: 'src/api/**/*.ts, *.sql',
    optional,
  });
  return typed?.split(/,(?![^{]*\})/).flatMap((pattern) => pattern.trim() || []);
}

export function selectionIn(
  { uri }: vscode.TextDocument,
  { start, end }: vscode.Range,
): Operations['extractRule']['selection'] {
  const plain = ({ line, character }: Position): Position => ({ line, character });
  return { path: uri.fsPath, range: { start: plain(start), end: plain(end) } };
}
