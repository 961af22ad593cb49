import { basename } from 'node:path';
import * as vscode from 'vscode';
import { type FileText, withOrigins } from '../../protocol/changes';
import { Owner } from '../disposables';
import { withMovesListed } from './moves';
import { uninterrupted } from './progress';
import { openTabs } from './workbench';

/** Read-only texts from the server, in the diff editor. Only those of the latest diff are kept. */
export class Diffs extends Owner implements vscode.TextDocumentContentProvider {
  private texts = new Map<string, string>();
  private count = 0;
  /** The API does not tell what a tab of several diffs holds, so the latest is known by its title. */
  private several?: { readonly title: string; readonly fragment: string };

  constructor(private readonly scheme: string) {
    super();
    this.own(vscode.workspace.registerTextDocumentContentProvider(scheme, this));
  }

  provideTextDocumentContent({ query }: vscode.Uri): string {
    return this.texts.get(query) ?? 'This text is no longer at hand. Open it again.';
  }

  uriOf(path: string, text: string | null, binary?: boolean): vscode.Uri {
    const query = String(++this.count);
    this.texts.set(
      query,
      binary && text ? 'This file is not UTF-8 text, so it is not shown.' : (text ?? '').replace(/^\uFEFF/, ''),
    );
    return vscode.Uri.file(path).with({ scheme: this.scheme, query });
  }

  /** `fragment` goes into each address, where a command of the editor's title bar finds it. */
  async show(title: string, changes: readonly FileText[], { stays = false, fragment = '' } = {}): Promise<void> {
    // Its texts are about to go, and another tab may come to have its title.
    const earlier = this.several && fragment !== '' ? openTabs().filter((tab) => this.isSeveral(tab)) : [];
    await vscode.window.tabGroups.close(earlier);
    this.texts = new Map();
    this.several = undefined;
    const uriOf = (path: string, text: string | null, binary?: boolean): vscode.Uri =>
      this.uriOf(path, text, binary).with({ fragment });
    const pairs = withOrigins(withMovesListed(changes)).map(({ change: { path, after, binary }, origin }) => ({
      path,
      left: origin.before === null ? undefined : uriOf(origin.path, origin.before, binary),
      right: after === null ? undefined : uriOf(path, after, binary),
    }));
    // What is kept comes first, so that a move does not open on a page of deleted text.
    pairs.sort((a, b) => Number(!a.right) - Number(!b.right));
    const [only] = pairs;
    const { executeCommand } = vscode.commands;
    if (only && pairs.length === 1) {
      const { path, left = uriOf(path, null), right = uriOf(path, null) } = only;
      const named = title.includes(basename(path)) ? title : `${title} (${basename(path)})`;
      await executeCommand('vscode.diff', left, right, named, { preview: !stays });
    } else {
      this.several = { title, fragment };
      const resources = pairs.map(({ left, right }) => [right ?? left, left, right]);
      await uninterrupted('Opening the files…', Promise.resolve(executeCommand('vscode.changes', title, resources)));
      // Otherwise the next click on a file would replace it.
      if (stays) await executeCommand('workbench.action.keepEditor');
    }
  }

  /** Whether the active tab is the latest of several diffs. Its address has neither our scheme nor the fragment. */
  get showsSeveral(): boolean {
    const { activeTab } = vscode.window.tabGroups.activeTabGroup;
    return activeTab !== undefined && this.isSeveral(activeTab);
  }

  /** For the address that a command of the editor's title bar is given. */
  fragmentOf({ scheme, fragment }: vscode.Uri): string | undefined {
    if (scheme === this.scheme) return fragment;
    return this.showsSeveral ? this.several?.fragment : undefined;
  }

  /** Closes the diffs whose fragment is one of these, or all of them. */
  async close(fragments?: readonly string[]): Promise<void> {
    const isWanted = (fragment = ''): boolean => fragments?.includes(fragment) ?? true;
    const isOurs = (tab: vscode.Tab): boolean =>
      tab.input instanceof vscode.TabInputTextDiff
        ? tab.input.modified.scheme === this.scheme && isWanted(tab.input.modified.fragment)
        : this.isSeveral(tab) && isWanted(this.several?.fragment);
    await vscode.window.tabGroups.close(openTabs().filter(isOurs));
  }

  private isSeveral({ label }: vscode.Tab): boolean {
    return this.several !== undefined && label.replace(/ \(\d+ [^()]+\)$/, '') === this.several.title;
  }
}
