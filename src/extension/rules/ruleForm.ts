import type { Row } from '../../protocol/rows';
import type { HostChoice, RuleFields } from '../../protocol/rules';
import { askPaths } from '../changes/forms';
import { askText, type Choice, pickMany, pickOne } from '../ui/prompts';
import { pickList } from './lists';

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
    const field = (
      icon: string,
      label: string,
      description: string,
      ask: () => Promise<Partial<Filled> | undefined>,
    ) => ({
      icon,
      label,
      description,
      value: ask,
    });
    const given = <Key extends keyof Filled>(key: Key, value: Filled[Key] | undefined): Partial<Filled> | undefined =>
      value === undefined ? undefined : { [key]: value };
    const items = [
      { icon: 'check', label: verb, value: 'done' as const },
      ...(text === undefined || text.includes('\n')
        ? []
        : [field('edit', 'Text', text, async () => given('text', await askText(title, 'The rule', { value: text })))]),
      field('watch', 'Situation', when || 'always', async () => given('when', await askSituation(title, when))),
      field('files', 'Files', paths.join(', ') || 'all', async () =>
        given('paths', await askPaths(title, true, paths)),
      ),
      field('hubot', 'Agents', names.join(', ') || 'all', async () =>
        given('tools', await askAgents(title, hosts, tools)),
      ),
      ...(lists.length > 1
        ? [field('list-unordered', 'List', list.label, async () => given('list', await pickList(title, lists)))]
        : []),
    ];
    const placeHolder = 'Press Enter, or choose what to change';
    const choice = await pickOne<(typeof items)[number]['value']>(title, items, { placeHolder });
    if (!choice) return undefined;
    if (choice === 'done') return form;
    form = { ...form, ...(await choice()) };
  }
}

export function agentChoice({ id, name, found }: HostChoice, picked: boolean): Choice<string> {
  return { label: name, description: found ? 'installed here' : undefined, value: id, picked };
}

function askSituation(title: string, value?: string): Promise<string | undefined> {
  const options = { value, placeHolder: 'editing JavaScript', optional: true };
  return askText(title, 'When the rule applies. Leave it empty for always', options);
}

function askAgents(
  title: string,
  hosts: readonly HostChoice[],
  tools: readonly string[],
): Promise<string[] | undefined> {
  const choices = hosts.map((host) => agentChoice(host, tools.includes(host.id)));
  return pickMany(title, choices, { placeHolder: 'The agents that the rule is for. Choose none for all' });
}
