import {
  type CodeAction,
  CodeActionKind,
  type CompletionItem,
  CompletionItemKind,
  type Connection,
  MarkupKind,
  Range,
  type TextDocumentIdentifier,
} from 'vscode-languageserver/node';
import { actionsAt, startFor } from '../app/editing/actions';
import { budgetLenses } from '../app/editing/budgetLenses';
import { type Completion, complete } from '../app/editing/completion';
import type { OpenFile } from '../app/editing/openFile';
import { pointAt } from '../app/editing/pointer';
import type { Workspace } from '../app/workspace';
import { CHANGE_COMMAND, type ChangeRequest } from '../protocol/changes';
import { SHOW_LOADED_COMMAND } from '../protocol/messages';
import { toDiagnostic } from './diagnostics';
import { pathOf, uriOf } from './uris';

const KINDS: Record<Completion['kind'], CompletionItemKind> = {
  file: CompletionItemKind.File,
  folder: CompletionItemKind.Folder,
  key: CompletionItemKind.Property,
  value: CompletionItemKind.EnumMember,
};

export function registerEditing(connection: Connection, workspace: Workspace): void {
  const using = <T>({ uri }: TextDocumentIdentifier, work: (file: OpenFile) => T | undefined): T | null => {
    const path = pathOf(uri);
    const file = path ? workspace.open(path) : undefined;
    return (file && work(file)) ?? null;
  };

  connection.onCompletion(({ textDocument, position }) =>
    using(textDocument, (file) => complete(file, position).map(toItem)),
  );

  connection.onHover(({ textDocument, position }) =>
    using(textDocument, (file) => {
      const pointed = pointAt(file, position);
      if (!pointed) return undefined;
      // As plain text, a note's description cannot bring a link, an image or a command into the hover.
      const value = [pointed.title, ...pointed.details].join('\n');
      return { range: pointed.range, contents: { kind: MarkupKind.PlainText, value } };
    }),
  );

  connection.onDefinition(({ textDocument, position }) =>
    using(textDocument, (file) => {
      const { target, range } = pointAt(file, position) ?? {};
      if (!target) return undefined;
      const start = Range.create(0, 0, 0, 0);
      const targetUri = uriOf(workspace.inEditor(target));
      return [{ originSelectionRange: range, targetUri, targetRange: start, targetSelectionRange: start }];
    }),
  );

  connection.onCodeLens(({ textDocument }) =>
    using(textDocument, (file) => {
      // A lens without a command is a label. That suits an index with no known project, and a subagent's.
      const shown = file.role === 'index' && file.memory.owner === 'main' ? file.start : undefined;
      const memoryDir = 'memory' in file ? file.memory.dir : undefined;
      const fit: ChangeRequest = { start: startFor(workspace, file.path), operation: { op: 'fit', memoryDir } };
      return budgetLenses(file).map(({ line, title, fits }) => ({
        range: Range.create(line, 0, line, 0),
        command: fits
          ? { title, command: CHANGE_COMMAND, arguments: [fit] }
          : { title, command: shown ? SHOW_LOADED_COMMAND : '', arguments: [shown] },
      }));
    }),
  );

  connection.onCodeAction(({ textDocument: { uri }, range }) => {
    const path = pathOf(uri);
    return (path ? actionsAt(workspace, path, range) : []).map(
      ({ title, problem, preferred, edit, command }): CodeAction => ({
        title,
        kind: CodeActionKind.QuickFix,
        diagnostics: problem && [toDiagnostic(problem)],
        isPreferred: preferred,
        edit: edit && { changes: { [uri]: [{ range: edit.range, newText: edit.text }] } },
        command: command && { title, command: command.name, arguments: [command.argument] },
      }),
    );
  });
}

function toItem({ kind, label, text, range, detail, late }: Completion): CompletionItem {
  const continues = kind === 'folder' || kind === 'key';
  return {
    label,
    kind: KINDS[kind],
    detail,
    filterText: text,
    sortText: `${late ? 1 : 0}${label}`,
    textEdit: { range, newText: text },
    command: continues ? { title: 'Suggest', command: 'editor.action.triggerSuggest' } : undefined,
  };
}
