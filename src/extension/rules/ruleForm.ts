import * as vscode from 'vscode';
import type { Row } from '../../protocol/rows';
import type { HostChoice, RuleFields } from '../../protocol/rules';
import { askPaths, askText, pickFrom } from '../changes/pickers';

export interface Filled extends RuleFields {
  readonly list: Row;
}

/**
 * One Quick Pick that shows every field and changes one at a time, so that a plain rule takes only Enter.
 * It offers the text if `start` has one of a single line, and a choice of list if there are several `lists`.
 */
export async function fillIn(
  title: string,
  verb: string,
  start: Filled,
  lists: readonly Row[],
): Promise<Filled | undefined> {
  let form = start;
  for (;;) {
    const { text, when, paths = [], tools = [], list } = form;
    const hosts = list.inRules?.list?.hosts ?? [];
    const names = tools.map((id) => hosts.find((host) => host.id === id)?.name ?? id);
    const field = (label: string, description: string, ask: () => Thenable<Partial<Filled> | undefined>) => ({
      label,
      description,
      value: ask,
    });
    const given = <Key extends keyof Filled>(key: Key, value: Filled[Key] | undefined): Partial<Filled> | undefined =>
      value === undefined ? undefined : { [key]: value };
    const items = [
      { label: `$(check) ${verb}`, value: 'done' as const },
      ...(text === undefined || text.includes('\n')
        ? []
        : [field('Text', text, async () => given('text', await askText(title, 'The rule', { value: text })))]),
      field('Situation', when || 'always', async () => given('when', await askSituation(title, when))),
      field('Files', paths.join(', ') || 'all', async () => given('paths', await askPaths(title, false, paths))),
      field('Agents', names.join(', ') || 'all', async () => given('tools', await askAgents(title, hosts, tools))),
      ...(lists.length > 1 ? [field('List', list.label, async () => given('list', await pickList(title, lists)))] : []),
    ];
    const choice = await pickFrom<(typeof items)[number]['value']>(
      title,
      items,
      'Press Enter, or choose what to change',
    );
    if (!choice) return undefined;
    if (choice === 'done') return form;
    form = { ...form, ...(await choice()) };
  }
}

export function pickList(title: string, lists: readonly Row[]): Promise<Row | undefined> {
  const items = lists.map((value) => ({
    label: value.label,
    description: value.description,
    detail: value.tooltip,
    value,
  }));
  return pickFrom(title, items, 'Which list of rules');
}

function askSituation(title: string, value?: string): Thenable<string | undefined> {
  const options = { value, placeHolder: 'editing JavaScript', validateInput: undefined };
  return askText(title, 'When the rule applies. Leave it empty for always', options);
}

async function askAgents(
  title: string,
  hosts: readonly HostChoice[],
  tools: readonly string[],
): Promise<string[] | undefined> {
  const items = hosts.map(({ id, name }) => ({ label: name, id, picked: tools.includes(id) }));
  const options = {
    title,
    placeHolder: 'The agents that the rule is for. Choose none for all',
    canPickMany: true,
  } as const;
  return (await vscode.window.showQuickPick(items, options))?.map(({ id }) => id);
}
