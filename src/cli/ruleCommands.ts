import { type Command, InvalidArgumentError, Option } from 'commander';
import { AGENT_IDS } from '../app/apps/ids';
import { Refusal } from '../app/snapshot';
import type { Operations } from '../protocol/changes';
import { withWrite } from './change';
import { type FindingOptions, withFindingOptions } from './findings';
import { collect, collectIds, collectPaths, jsonOption, linesOf, noteOf, projectOption } from './inputs';
import type { RuleOptions } from './ruleActions';

const actions = (): Promise<typeof import('./ruleActions')> => import('./ruleActions');

export function addRuleCommands(program: Command): void {
  const rules = program
    .command('rules')
    .description('keep one list of rules, and sync it to every coding agent')
    .addHelpText(
      'after',
      `\nA <rule> is its number in \`memlens rules list\`, or some of its words.\nThe <agents> are ${AGENT_IDS.join(', ')}.`,
    );
  const command = (usage: string, description: string): Command =>
    rules
      .command(usage)
      .description(description)
      .option('--global', 'the list for every project')
      .addOption(projectOption())
      .addOption(jsonOption());
  const tools = (description: string): Option =>
    new Option('--tools <agents>', `${description}, parted by commas`).argParser(collectIds);
  const withFields = (on: Command): Command =>
    on
      .option('--when <situation>', 'such as "editing JavaScript"')
      .option('--paths <glob>', 'only for these files; repeat for more', collect)
      .addOption(tools('only for these agents'))
      .addOption(new Option('--write', 'not needed: the list is changed at once').hideHelp());
  const withSync = (on: Command): Command =>
    on
      .addOption(tools('agents to add to the recorded ones'))
      .option('--mirror', "give each agent the other agents' rule files, in its own format")
      .option('--no-mirror', "keep each agent's rule files to that agent");
  const discard = (): Option => new Option('--discard-edits', 'replace synced rules that were edited by hand');

  withFields(command('add [text]', 'add a rule to the list'))
    // A text may start with a dash, as a Markdown list or front matter does.
    .allowUnknownOption()
    .addOption(new Option('--from <file:lines>', 'take the text from a file, such as NOTES.md:4-6').argParser(linesOf))
    .option('--note <note>', "take the text from a note of Claude's", noteOf)
    .action(
      async (
        text: string | undefined,
        options: RuleOptions & { from?: Operations['addRule']['selection']; note?: string },
      ) => {
        const { when, paths, tools: ids, from, note, global } = options;
        if ([text, from, note].filter((given) => given !== undefined).length !== 1)
          throw new Refusal('bad-flag', "Give the rule's text, or --from, or --note.");
        if (/^--?[a-z][\w-]*$/.test(text ?? '') && !process.argv.includes('--'))
          throw new Refusal('bad-flag', `There is no option ${text}.`);
        const source = { text, selection: from, note };
        await (await actions()).editList({ op: 'addRule', ...source, when, paths, tools: ids, global }, options);
      },
    );

  const change = async (
    rule: string,
    fields: Operations['changeRule']['change'],
    options: RuleOptions,
  ): Promise<void> =>
    (await actions()).editList({ op: 'changeRule', rule: { rule }, change: fields, global: options.global }, options);
  withFields(command('edit <rule> [text]', 'change a rule; "" takes a field off')).action(
    (rule: string, text: string | undefined, options: RuleOptions) => {
      const { when, paths, tools: ids } = options;
      if ([text, when, paths, ids].every((given) => given === undefined))
        throw new Refusal('bad-flag', 'Give a new text, --when, --paths or --tools.');
      return change(rule, { text, when, paths, tools: ids }, options);
    },
  );
  for (const [name, description, fields] of [
    ['off', 'keep a rule in the list, but give it to no agent', { off: true }],
    ['on', 'switch a rule on again', { off: false }],
    ['approve', 'switch on a rule that an agent has proposed', { off: false }],
    ['confirm', 'note that a rule still holds today', { confirm: true }],
  ] as const) {
    command(`${name} <rule>`, description).action((rule: string, options: RuleOptions) =>
      change(rule, fields, options),
    );
  }
  command('remove <rule>', 'remove a rule from the list').action(async (rule: string, options: RuleOptions) =>
    (await actions()).editList({ op: 'removeRule', rule: { rule }, global: options.global }, options),
  );
  command('list', 'show the rules, and the state of each file that carries them').action(async (options: RuleOptions) =>
    (await actions()).list(options),
  );

  const sync = async (options: RuleOptions): Promise<void> => {
    const { global, tools: ids, mirror, check, discardEdits } = options;
    await (await actions()).sync(
      { op: 'syncRules', global, tools: ids?.length ? ids : undefined, mirror, check, discardEdits },
      options,
    );
  };
  withSync(command('preview', 'show what a sync would change, and what each agent then loads')).action(sync);
  withWrite(withSync(command('sync', 'give each agent each rule once')))
    .addOption(new Option('--check', 'write nothing, and exit with 1 on drift').conflicts(['write', 'discardEdits']))
    .addOption(discard())
    .action(sync);
  withWrite(command('unsync', 'take the synced rules out of every file'))
    .addOption(tools('only for these agents'))
    .addOption(discard())
    .action(async (options: RuleOptions) => {
      const { global, tools: ids, discardEdits } = options;
      await (await actions()).sync({ op: 'unsyncRules', global, tools: ids, discardEdits }, options);
    });
  withWrite(command('adopt', 'take edits that were made by hand in synced rules into the list')).action(
    async (options: RuleOptions) => (await actions()).sync({ op: 'adoptRules', global: options.global }, options),
  );
  withWrite(command('import', "move rules from agents' files, or an export of Aletheia's, into the list"))
    .argument('[files...]', "by default every agent's files", collectPaths)
    .addOption(new Option('--pick <numbers>', 'such as 1,4-6; without it, the choices are listed').argParser(rangesOf))
    .addOption(new Option('--all', 'pick all that are worth moving').conflicts('pick'))
    .action(async (files: string[], options: RuleOptions) => (await actions()).importing(files, options));
  withWrite(rules.command('unify').description("give the agents' instruction files one source, in AGENTS.md"))
    .option('--prefer <file>', 'where copies differ, keep the wording of this one, such as CLAUDE.md')
    .addOption(projectOption())
    .addOption(jsonOption())
    .action(async (options: RuleOptions) => (await actions()).unify(options));
  withFindingOptions(command('lint', 'report duplicates, contradictions and other faults of the list')).action(
    async (options: RuleOptions & FindingOptions) => (await actions()).lint(options),
  );
}

function rangesOf(value: string): [number, number][] {
  return value.split(',').map((part) => {
    const [, first, last = first] = /^\s*([1-9]\d*)(?:-(\d+))?\s*$/.exec(part) ?? [];
    if (!first || Number(last) < Number(first))
      throw new InvalidArgumentError('Give numbers and ranges, such as 1,4-6.');
    return [Number(first), Number(last)];
  });
}
