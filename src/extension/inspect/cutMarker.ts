import * as vscode from 'vscode';
import type { Client } from '../client';
import { Owner } from '../disposables';

const CUT_COLOR = new vscode.ThemeColor('editorError.foreground');

/** Draws the cut in each visible index, and dims what lies past it. */
export class CutMarker extends Owner {
  private readonly lost = new Map<string, vscode.Range>();
  private readonly dimmed = this.own(vscode.window.createTextEditorDecorationType({ opacity: '0.45' }));
  /** Whoever has chosen high contrast has to be able to read the lost text too. */
  private readonly lessDimmed = this.own(vscode.window.createTextEditorDecorationType({ opacity: '0.75' }));
  private readonly betweenLines = this.own(
    vscode.window.createTextEditorDecorationType({
      // A border would repeat on each row of a wrapped line. This bar takes no room, and sits on top of the first.
      before: {
        contentText: '',
        backgroundColor: CUT_COLOR,
        width: '100vw',
        height: '2px',
        margin: '-1em -100vw 0.95em 0',
      },
      overviewRulerColor: CUT_COLOR,
      overviewRulerLane: vscode.OverviewRulerLane.Full,
    }),
  );
  private readonly insideLine = this.own(
    vscode.window.createTextEditorDecorationType({ before: { contentText: '┃', color: CUT_COLOR } }),
  );

  constructor(client: Client) {
    super();
    client.on('memoryLens/cut', ({ uri, lost }) => {
      if (lost)
        this.lost.set(uri, new vscode.Range(lost.start.line, lost.start.character, lost.end.line, lost.end.character));
      else if (!this.lost.delete(uri)) return;
      this.draw();
    });
    this.own(
      client.onDidChange(() => {
        if (!client.stopped) return;
        this.lost.clear();
        this.draw();
      }),
    );
    this.own(vscode.window.onDidChangeActiveColorTheme(() => this.draw()));
    this.own(vscode.window.onDidChangeVisibleTextEditors(() => this.draw()));
    this.own(vscode.workspace.onDidCloseTextDocument(({ uri }) => this.lost.delete(uri.toString())));
  }

  lostIn(document: vscode.TextDocument): vscode.Range | undefined {
    return this.lost.get(document.uri.toString());
  }

  private draw(): void {
    const { HighContrast, HighContrastLight } = vscode.ColorThemeKind;
    const isStark = [HighContrast, HighContrastLight].includes(vscode.window.activeColorTheme.kind);
    for (const editor of vscode.window.visibleTextEditors) {
      const lost = this.lostIn(editor.document);
      const cut = lost ? [new vscode.Range(lost.start, lost.start)] : [];
      const midLine = lost !== undefined && lost.start.character > 0;
      editor.setDecorations(this.dimmed, lost && !isStark ? [lost] : []);
      editor.setDecorations(this.lessDimmed, lost && isStark ? [lost] : []);
      editor.setDecorations(this.betweenLines, midLine ? [] : cut);
      editor.setDecorations(this.insideLine, midLine ? cut : []);
    }
  }
}
