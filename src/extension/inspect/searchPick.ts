import { basename } from 'node:path';
import * as vscode from 'vscode';
import { NOTE_TYPES } from '../protocol/changes';
import { asLabel } from '../protocol/plainText';
import { daysAgo, FILE_KINDS, LOADS, type SearchRequest, type SearchResult } from '../protocol/search';
import { pickFrom } from './changes/pickers';
import type { Client } from './client';

const LIMIT = 20;
const ICONS = { note: 'note', index: 'book', instructions: 'file', rule: 'law' } as const;

interface Item extends vscode.QuickPickItem {
  readonly hit?: SearchResult;
}

interface Choice {
  readonly label: string;
  readonly description?: string;
  readonly narrows: Partial<SearchRequest>;
}

interface Filter extends vscode.QuickInputButton {
  choices(): Promise<Choice[]>;
}

/** The Quick Pick that searches while the user types. Its buttons narrow it by project, type and date. */
export class SearchPick {
  private readonly chosen = new Map<Filter, Choice>();
  private readonly filters: readonly Filter[];
  private query = '';

  constructor(private readonly client: Client) {
    const projects = client.ask('memoryLens/prepareSearch', {});
    const filter = (icon: string, tooltip: string, choices: () => Promise<Choice[]>): Filter => ({
      iconPath: new vscode.ThemeIcon(icon),
      tooltip,
      choices,
    });
    this.filters = [
      filter('folder', 'Filter by Project', async () =>
        ((await projects) ?? []).map((project) => ({
          label: asLabel(basename(project)),
          description: asLabel(project),
          narrows: { project },
        })),
      ),
      filter('tag', 'Filter by Type', async () =>
        [...FILE_KINDS, ...NOTE_TYPES].map((label) => ({ label, narrows: { types: [label] } })),
      ),
      filter('calendar', 'Filter by Date', async () => dateChoices()),
    ];
  }

  show(): void {
    const pick = vscode.window.createQuickPick<Item>();
    // Missing from the API's types. Without it the editor sorts by label, and the ranking is lost.
    Object.assign(pick, { sortByLabel: false });
    pick.title = ['Search Memory', ...[...this.chosen.values()].map(({ label }) => label)].join(' · ');
    pick.placeholder = 'Words, a question, an identifier or a "quoted phrase"';
    pick.buttons = this.filters;
    pick.value = this.query;
    let asking = false;
    // One question at a time: keys that are typed meanwhile make one more.
    const ask = async (): Promise<void> => {
      if (asking) return;
      const query = pick.value;
      [asking, pick.busy] = [true, true];
      const items = await this.itemsFor(query);
      [asking, pick.busy] = [false, false];
      if (JSON.stringify(items) !== JSON.stringify(pick.items)) pick.items = items;
      if (pick.value !== query) await ask();
    };
    const refresh = this.client.onDidChange(ask);
    pick.onDidChangeValue(ask);
    pick.onDidTriggerButton((filter) => {
      this.query = pick.value;
      void this.narrow(filter as Filter);
    });
    pick.onDidAccept(() => {
      const hit = pick.selectedItems[0]?.hit;
      if (!hit) return;
      pick.hide();
      const selection = new vscode.Range(hit.line - 1, 0, hit.line - 1, 0);
      void vscode.window.showTextDocument(vscode.Uri.file(hit.path), { selection });
    });
    pick.onDidHide(() => {
      refresh.dispose();
      pick.dispose();
    });
    pick.show();
    void ask();
  }

  private async narrow(filter: Filter): Promise<void> {
    const choices = (await filter.choices()).map((value) => ({ ...value, value }));
    const choice = await pickFrom<Choice | null>(filter.tooltip ?? '', [{ label: 'Any', value: null }, ...choices]);
    if (choice) this.chosen.set(filter, choice);
    else if (choice === null) this.chosen.delete(filter);
    this.show();
  }

  private async itemsFor(query: string): Promise<Item[]> {
    if (query.trim() === '') return [];
    const narrowed = [...this.chosen.values()].reduce((all, { narrows }) => Object.assign(all, narrows), {});
    const answer = await this.client.ask('memoryLens/search', { ...narrowed, query, limit: LIMIT });
    const message = (label: string): Item[] => [{ label: `$(info) ${label}`, alwaysShow: true }];
    if (!answer || 'refused' in answer) return message(answer?.refused.message ?? 'Memory Lens is not running.');
    if (answer.results.length === 0)
      return message(`No match in ${answer.files} files${this.chosen.size > 0 ? ' with these filters' : ''}.`);
    return answer.results.map((hit) => ({
      label: `$(${ICONS[hit.kind]}) ${asLabel(hit.name)}:${hit.line}`,
      description: asLabel(`${hit.projectName} · ${LOADS[hit.loads]}`),
      detail: asLabel(hit.snippet),
      alwaysShow: true,
      hit,
    }));
  }
}

function dateChoices(): Choice[] {
  return [
    { label: 'Written in the last day', narrows: { since: daysAgo(1) } },
    ...[7, 30].map((days) => ({ label: `Written in the last ${days} days`, narrows: { since: daysAgo(days) } })),
    ...[30, 90].map((days) => ({ label: `Older than ${days} days`, narrows: { until: daysAgo(days) } })),
  ];
}
