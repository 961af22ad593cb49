import { basename, dirname } from 'node:path';
import * as vscode from 'vscode';
import { NOTE_TYPES } from '../../protocol/changes';
import { daysAgo, FILE_KINDS, LOADS, type SearchRequest, type SearchResult } from '../../protocol/search';
import type { Client } from '../client';
import { type Choice, pickOne, plainItem } from '../ui/prompts';
import { shortPath } from '../ui/words';
import { atLine, openFile } from '../ui/workbench';

const MAX_GAPS = 3;
const LIMIT = 20;
const ICONS = { note: 'note', index: 'book', instructions: 'file', rule: 'law' } as const;

type Item = Choice<SearchResult | undefined>;

interface Narrowing {
  readonly label: string;
  readonly description?: string;
  readonly narrows: Partial<SearchRequest>;
}

interface Filter extends vscode.QuickInputButton {
  choices(): Promise<Narrowing[]>;
}

/** The Quick Pick that searches while the user types. Its buttons narrow it by project, type and date. */
export class SearchPick {
  private readonly chosen = new Map<Filter, Narrowing>();
  private readonly filters: readonly Filter[];
  private readonly prepared: Promise<unknown>;
  private query = '';

  constructor(private readonly client: Client) {
    const projects = client.ask('memoryLens/prepareSearch', {});
    this.prepared = projects;
    const filter = (icon: string, tooltip: string, choices: () => Promise<Narrowing[]>): Filter => ({
      iconPath: new vscode.ThemeIcon(icon),
      tooltip,
      choices,
    });
    this.filters = [
      filter('folder', 'Filter by Project', async () =>
        ((await projects) ?? []).map((project) => ({
          label: basename(project),
          description: project,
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
      const items = (await this.itemsFor(query)).map(plainItem);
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
      const hit = pick.selectedItems[0]?.value;
      if (!hit) return;
      pick.hide();
      void openFile(hit.path, atLine(hit.line - 1));
    });
    pick.onDidHide(() => {
      refresh.dispose();
      pick.dispose();
      void this.client.ask('memoryLens/pauseSearch', {});
    });
    pick.show();
    void ask();
  }

  private async narrow(filter: Filter): Promise<void> {
    const choices = (await filter.choices()).map((value) => ({ ...value, value }));
    const choice = await pickOne<Narrowing | null>(filter.tooltip ?? '', [{ label: 'Any', value: null }, ...choices]);
    if (choice) this.chosen.set(filter, choice);
    else if (choice === null) this.chosen.delete(filter);
    this.show();
  }

  private async itemsFor(query: string): Promise<Item[]> {
    // The list shows as busy while the files are read, and Escape leaves it.
    await this.prepared;
    if (query.trim() === '') return [];
    const narrowed = [...this.chosen.values()].reduce((all, { narrows }) => Object.assign(all, narrows), {});
    const answer = await this.client.ask('memoryLens/search', { ...narrowed, query, limit: LIMIT });
    const message = (label: string, detail?: string): Item[] => [
      { icon: 'info', label, detail, alwaysShow: true, value: undefined },
    ];
    if (!answer || 'refused' in answer) return message(answer?.refused.message ?? 'Memory Lens has stopped.');
    const gaps = answer.notSearched
      .slice(0, MAX_GAPS)
      .flatMap(({ path, reason }) =>
        message(`Not wholly searched: ${basename(path)}`, `In ${shortPath(dirname(path))}: ${reason}.`),
      );
    const none = `No match in ${answer.files} files${this.chosen.size > 0 ? ' with these filters' : ''}.`;
    if (answer.results.length === 0) return [...message(none), ...gaps];
    const hits = answer.results.map((hit) => ({
      icon: ICONS[hit.kind],
      label: `${hit.name}:${hit.line}`,
      description: `${hit.projectName} · ${LOADS[hit.loads]}`,
      detail: hit.snippet,
      alwaysShow: true,
      value: hit,
    }));
    return [...hits, ...gaps];
  }
}

function dateChoices(): Narrowing[] {
  return [
    { label: 'Written in the last day', narrows: { since: daysAgo(1) } },
    ...[7, 30].map((days) => ({ label: `Written in the last ${days} days`, narrows: { since: daysAgo(days) } })),
    ...[30, 90].map((days) => ({ label: `Older than ${days} days`, narrows: { until: daysAgo(days) } })),
  ];
}
