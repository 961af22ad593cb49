import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { type Connection, type Diagnostic, DiagnosticSeverity, type TextDocuments } from 'vscode-languageserver/node';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { lostRange } from '../app/editing/budgetLenses';
import type { Workspace } from '../app/workspace';
import type { Level, Problem } from '../protocol/reports';
import { notify } from './messages';
import { pathOf, uriOf } from './uris';

const SEVERITIES: Record<Level, DiagnosticSeverity> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

/** The first run takes longest, so the views may ask before it. */
const FIRST_ROWS_MILLISECONDS = 300;
const FILE_START = { start: { line: 0, character: 0 }, end: { line: 0, character: 0 } };

export function toDiagnostic({ id, severity, range = FILE_START, message }: Problem): Diagnostic {
  return { source: 'Memory Lens', code: id, severity: SEVERITIES[severity], range, message };
}

/** Sends the findings of open and closed files, and the cut of each open index. */
export class Publisher {
  private published = new Map<string, string>();
  private scheduled?: Promise<void>;
  private started = false;

  constructor(
    private readonly connection: Connection,
    private readonly documents: TextDocuments<TextDocument>,
    private readonly workspace: Workspace,
  ) {}

  /** Keystrokes that arrive while a run is under way share the next one. */
  schedule(): void {
    this.scheduled ??= (this.started ? nextTurn() : sleep(FIRST_ROWS_MILLISECONDS)).then(() => {
      [this.scheduled, this.started] = [undefined, true];
      this.publishCuts();
      this.publishDiagnostics();
    });
  }

  private publishCuts(): void {
    for (const uri of this.documents.keys()) {
      const path = pathOf(uri);
      const file = path ? this.workspace.open(path) : undefined;
      notify(this.connection, 'memoryLens/cut', { uri, lost: lostRange(file) ?? null });
    }
  }

  private publishDiagnostics(): void {
    const previous = this.published;
    this.published = new Map();
    for (const [path, problems] of this.workspace.problems()) {
      if (problems.length === 0) continue;
      const uri = uriOf(path);
      const diagnostics = problems.map(toDiagnostic);
      // An editor moves markers as text is typed, so those of an open file are sent again even if they are equal.
      const state = JSON.stringify([diagnostics, this.documents.get(uri)?.version]);
      this.published.set(uri, state);
      if (previous.get(uri) !== state) void this.connection.sendDiagnostics({ uri, diagnostics });
    }
    for (const uri of previous.keys()) {
      if (!this.published.has(uri)) void this.connection.sendDiagnostics({ uri, diagnostics: [] });
    }
  }
}
