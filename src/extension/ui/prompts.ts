// Every list and input box goes through here, so that text from a file never becomes an icon or a link.
// Undefined means that the user pressed Escape.
import * as vscode from 'vscode';
import { asLabel, asPlainText } from '../../protocol/plainText';
import { inform } from './notices';

export interface Choice<T> extends vscode.QuickPickItem {
  readonly value: T;
  /** A codicon's name. */
  readonly icon?: string;
}

interface ListOptions extends Omit<vscode.QuickPickOptions, 'title' | 'canPickMany'> {
  /** Is said in place of an empty list. */
  readonly none?: string;
}

export function plainItem<T>(choice: Choice<T>): Choice<T> {
  const { label, description, detail, icon } = choice;
  return {
    ...choice,
    label: asLabel(label),
    description: description && asLabel(description),
    detail: detail && asLabel(detail),
    iconPath: icon ? new vscode.ThemeIcon(icon) : undefined,
  };
}

export async function pickOne<T>(
  title: string,
  choices: readonly Choice<T>[],
  { none, ...options }: ListOptions = {},
): Promise<T | undefined> {
  if (none && choices.length === 0) return inform(none);
  return (await vscode.window.showQuickPick(choices.map(plainItem), { title, ...options }))?.value;
}

export async function pickMany<T>(
  title: string,
  choices: readonly Choice<T>[],
  { none, ...options }: ListOptions = {},
): Promise<T[] | undefined> {
  if (none && choices.length === 0) return inform(none);
  const picked = await vscode.window.showQuickPick(choices.map(plainItem), { title, ...options, canPickMany: true });
  return picked?.map(({ value }) => value);
}

export async function askText(
  title: string,
  prompt: string,
  { optional, ...options }: vscode.InputBoxOptions & { readonly optional?: boolean } = {},
): Promise<string | undefined> {
  const plain = asPlainText(prompt);
  return vscode.window.showInputBox({
    title,
    prompt: plain,
    validateInput: optional ? undefined : (text) => (text.trim() === '' ? plain : undefined),
    ...options,
  });
}

export async function askFolder(title: string, defaultPath: string): Promise<string | undefined> {
  const options = { title, canSelectFiles: false, canSelectFolders: true, defaultUri: vscode.Uri.file(defaultPath) };
  return (await vscode.window.showOpenDialog(options))?.[0]?.fsPath;
}

/** One of these folders, or any other through the dialog, which opens at `near`. */
export async function pickFolder(
  title: string,
  choices: readonly Choice<string>[],
  placeHolder: string,
  near: string,
): Promise<string | undefined> {
  const another = { label: 'Another folder…', alwaysShow: true, value: '' };
  const chosen = choices.length > 0 ? await pickOne(title, [...choices, another], { placeHolder }) : '';
  return chosen === '' ? askFolder(title, near) : chosen;
}
