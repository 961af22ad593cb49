import * as vscode from 'vscode';
import { NOTE_TYPES, type Operations } from '../../protocol/changes';
import type { About, Row } from '../../protocol/rows';
import type { Client } from '../client';
import { activeFile } from '../startFolders';
import type { Changes } from './changes';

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

/** What a tree or a quick fix passes to a command. From the palette there is none. */
export type Clicked = { readonly row: Pick<Row, 'about'> } | undefined;

type Found = Row & { readonly about: About };

/** Asks for what a command was not given. Undefined means that the user pressed Escape. */
export class Pickers {
  constructor(
    private readonly client: Client,
    private readonly changes: Changes,
  ) {}

  /** The row that was clicked, or else one of this project's rows that `fits`. */
  async row(clicked: Clicked, title: string, fits: (row: Found) => boolean, none: string): Promise<About | undefined> {
    return clicked?.row?.about ?? choose(await this.projectRows(), title, fits, none);
  }

  note(clicked: Clicked, title: string): Promise<About | undefined> {
    return this.row(clicked, title, isNote, 'This project has no notes yet.');
  }

  async otherNote({ memoryDir, note }: About, title: string): Promise<About | undefined> {
    const rows = flatten((await this.client.ask('memoryLens/memory', { memoryDir })) ?? []);
    return choose(rows, title, (row) => isNote(row) && row.about.note !== note, 'There is no other note.');
  }

  async projectRows(): Promise<Found[]> {
    return flatten((await this.client.ask('memoryLens/project', { start: this.changes.start }))?.rows ?? []);
  }

  async projects(): Promise<Found[]> {
    return flatten((await this.client.ask('memoryLens/projects', {}))?.rows ?? []);
  }
}

export async function choose(
  rows: readonly Found[],
  title: string,
  fits: (row: Found) => boolean,
  none: string,
): Promise<About | undefined> {
  const items = rows.filter(fits).map(({ label, description, about }) => ({ label, description, about }));
  const isOpen = ({ about }: { about: About }): number =>
    Number(about.note !== undefined && about.note === activeFile());
  if (items.length === 0) void vscode.window.showInformationMessage(none);
  else
    return (
      await vscode.window.showQuickPick(
        items.sort((a, b) => isOpen(b) - isOpen(a)),
        { title, matchOnDescription: true },
      )
    )?.about;
  return undefined;
}

export async function pickFrom<T>(
  title: string,
  items: readonly (vscode.QuickPickItem & { value: T })[],
  placeHolder?: string,
): Promise<T | undefined> {
  return (await vscode.window.showQuickPick(items, { title, placeHolder }))?.value;
}

export function askText(
  title: string,
  prompt: string,
  options: vscode.InputBoxOptions = {},
): Thenable<string | undefined> {
  return vscode.window.showInputBox({
    title,
    prompt,
    validateInput: (text) => (text.trim() === '' ? prompt : undefined),
    ...options,
  });
}

export async function askNoteFields(title: string): Promise<Omit<Operations['newNote'], 'body'> | undefined> {
  const name = await askText(title, 'The title of the note');
  const types = NOTE_TYPES.map((value) => ({ label: value, description: TYPE_HINTS[value], value }));
  const type = name && (await pickFrom(title, types, 'The type of the note'));
  const hook =
    type &&
    (await askText(title, 'The hook: what the note holds, and when Claude should open it', {
      validateInput: undefined,
    }));
  if (!name || !type || hook === undefined) return undefined;
  if (!SOURCED_TYPES.includes(type)) return { title: name, type, hook };
  const optional = { validateInput: undefined };
  const tags = await askText(title, 'Tags, parted by commas, if you want any', optional);
  const source =
    tags === undefined ? undefined : await askText(title, 'A link to its source, if there is one', optional);
  return source === undefined ? undefined : { title: name, type, hook, tags: tags?.trim() ? [tags] : [], source };
}

export async function askPaths(
  title: string,
  required: boolean,
  given: readonly string[] = [],
): Promise<string[] | undefined> {
  const prompt = `The files that the rule is for, parted by commas${required ? '' : '. Leave it empty for all files'}`;
  const typed = await askText(title, prompt, {
    value: given.join(', '),
    placeHolder: 'src/api/**/*.ts, *.sql',
    ...(!required && { validateInput: undefined }),
  });
  return typed?.split(/,(?![^{]*\})/).flatMap((pattern) => pattern.trim() || []);
}

export async function askFolder(title: string, defaultPath: string): Promise<string | undefined> {
  const options = { title, canSelectFiles: false, canSelectFolders: true, defaultUri: vscode.Uri.file(defaultPath) };
  return (await vscode.window.showOpenDialog(options))?.[0]?.fsPath;
}

export function selectionIn(
  { uri }: vscode.TextDocument,
  { start, end }: vscode.Range,
): Operations['extractRule']['selection'] {
  const plain = ({ line, character }: vscode.Position): { line: number; character: number } => ({ line, character });
  return { path: uri.fsPath, range: { start: plain(start), end: plain(end) } };
}

function isNote({ kind, about }: Found): boolean {
  return kind === 'file' && about.note !== undefined;
}

function flatten(rows: readonly Row[]): Found[] {
  return rows.flatMap((row) => [...(row.about ? [{ ...row, about: row.about }] : []), ...flatten(row.children ?? [])]);
}
