// Every notification and dialog goes through here, so that a name from a file never becomes a link.
import * as vscode from 'vscode';
import { asPlainText } from '../../protocol/plainText';
import { withShortPaths } from './words';

/** What each button does, by its label. */
export type Buttons = Readonly<Record<string, () => unknown>>;

/** Without a button, the editor shows only one line of a notification, which is about this long. */
const LINE_UNITS = 40;

type Show = (message: string, ...labels: string[]) => Thenable<string | undefined>;

/** Each returns at once with nothing, which is also how a command says that it has no result. */
export const inform = notice(vscode.window.showInformationMessage);
export const warn = notice(vscode.window.showWarningMessage);
export const fail = notice(vscode.window.showErrorMessage);

function notice(show: Show): (message: string, buttons?: Buttons) => undefined {
  return (message, buttons = {}) => {
    const text = asPlainText(withShortPaths(message));
    const labels = Object.keys(buttons);
    if (labels.length === 0 && text.length > LINE_UNITS) labels.push('OK');
    void show(text, ...labels).then((label) => label && buttons[label]?.());
  };
}

/** A notification runs its lines together, and a dialog keeps them apart. */
export async function explain(title: string, paragraphs: readonly string[]): Promise<void> {
  const detail = paragraphs.map((text) => asPlainText(withShortPaths(text))).join('\n\n');
  await vscode.window.showInformationMessage(asPlainText(title), { modal: true, detail });
}

/** A dialog that has to be answered. */
export async function agrees(question: string, detail: string, button: string): Promise<boolean> {
  const options = { modal: true, detail: asPlainText(detail) };
  return (await vscode.window.showWarningMessage(asPlainText(question), options, button)) === button;
}
