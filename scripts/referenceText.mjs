// docs/reference.md, from the tables in the code. It imports TypeScript, so it runs bundled or under vitest.
import manifest from '../package.json';
import { createProgram, fullName } from '../src/cli/program';
import { CHECKS } from '../src/core/checks/checks';
import { APPS } from '../src/core/connect/apps';
import { HOSTS } from '../src/core/rules/hosts/hosts';
import { TOOLS } from '../src/mcp/tools';

const code = (text) => `\`${text}\``;
const codes = (words) => words.map(code).join(', ');
const sentence = (text) => text[0].toUpperCase() + text.slice(1);

function table(heads, rows) {
  const line = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [heads, heads.map(() => '---'), ...rows].map(line).join('\n');
}

export async function referenceText() {
  const sections = [
    '# Reference',
    '`npm run docs` generates this page from the code. [The `memlens` command](cli.md) has conventions, JSON and exit status.',
    ...commandLine(await createProgram()),
    ...editor(manifest.contributes),
    '## Checks',
    '[Checks](checks.md) has the cases, fixes and exceptions of each.',
    table(
      ['Id', 'Usual severity', 'Reports'],
      CHECKS.map(({ id, severity, summary }) => [code(id), severity, summary]),
    ),
    '## Agents and apps',
    table(
      ['Id', 'Name', '[Rules](rules.md)', '[Connect](sharing.md)'],
      [...new Map([...HOSTS, ...APPS].map(({ id, name }) => [id, name]))].map(([id, name]) => [
        code(id),
        name,
        ...[HOSTS, APPS].map((list) => (list.some((one) => one.id === id) ? 'Yes' : 'No')),
      ]),
    ),
    ...mcpTools(),
  ];
  return `${sections.join('\n\n')}\n`;
}

function commandLine(program) {
  const leaves = (command) => (command.commands.length > 0 ? command.commands.flatMap(leaves) : [command]);
  const isListed = (command) => command.parent.createHelp().visibleCommands(command.parent).includes(command);
  const commands = leaves(program).sort((a, b) => isListed(b) - isListed(a));
  const optionsOf = (command) => command.options.filter(({ hidden }) => !hidden);
  // An option that many commands share is explained once.
  const key = ({ flags, description }) => `${flags} ${description}`;
  const all = commands.flatMap(optionsOf);
  const isShared = (option) => all.filter((other) => key(other) === key(option)).length > 3;
  const shared = [...new Map(all.filter(isShared).map((option) => [key(option), option])).values()];

  const section = (command) => {
    const inputs = [
      ...command.registeredArguments.filter((one) => one.description && one.name() !== 'dir'),
      ...optionsOf(command).filter((option) => !isShared(option)),
    ];
    const common = optionsOf(command).filter(isShared);
    return [
      `### ${code(`${fullName(command)} ${command.usage().replace('[options]', '').trim()}`.trim())}`,
      `${sentence(command.description())}.${common.length > 0 ? ` It takes ${codes(common.map(({ long }) => long))}.` : ''}`,
      ...(inputs.length > 0 ? [table(['Argument or option', 'Meaning'], inputs.map(inputRow))] : []),
    ];
  };
  return [
    '## Command line',
    '`[dir]` is the folder that Claude Code starts in, by default the current one. Several commands share these options.',
    table(['Option', 'Meaning'], shared.map(inputRow).sort()),
    ...commands.flatMap(section),
  ];
}

function inputRow(input) {
  const { flags, description, argChoices, defaultValue } = input;
  const choices = argChoices ? `: ${codes(argChoices)}` : '';
  const usual = defaultValue === undefined ? '' : ` (default ${code(defaultValue)})`;
  return [code(flags ?? input.name()), description + choices + usual];
}

function editor({ commands, menus, configuration }) {
  const isHidden = ({ command }) =>
    menus.commandPalette.some((item) => item.command === command && item.when === 'false');
  const settings = [configuration].flat().flatMap(({ properties }) => Object.entries(properties));
  return [
    '## Editor commands',
    'The palette has them under **Memory Lens**. A key binding takes the id.',
    table(
      ['Title', 'Id'],
      commands.filter((one) => !isHidden(one)).map(({ title, command }) => [title, code(command)]),
    ),
    '## Editor settings',
    table(
      ['Setting', 'Default', 'Meaning'],
      settings.map(([name, one]) => [
        code(name),
        code(JSON.stringify(one.default)),
        one.markdownDescription ?? one.description,
      ]),
    ),
  ];
}

function mcpTools() {
  const inputsOf = ({ shape }) =>
    Object.entries(shape).map(([name, schema]) => (schema.safeParse(undefined).success ? `${name}?` : name));
  return [
    '## MCP tools',
    'An input with `?` is optional. `project` is there only with `--all-projects`, and `--read-only` leaves out the tools that write.',
    table(
      ['Tool', 'Writes', 'Input', 'What the model is told'],
      Object.entries(TOOLS).map(([name, { writes, input, description }]) => [
        code(name),
        writes ? 'Yes' : 'No',
        codes(inputsOf(input)),
        description.replace(/\s+/g, ' ').replace(/[*<]/g, '\\$&'),
      ]),
    ),
  ];
}
