import { basename, dirname } from 'node:path';
import * as vscode from 'vscode';
import {
  CHANGE_COMMAND,
  type ChangeRequest,
  type Operations,
  RELINK_COMMAND,
  SEVERITY_COMMAND,
} from '../../protocol/changes';
import { LEVELS } from '../../protocol/reports';
import type { Client } from '../client';
import { listCommands } from '../rules/ruleCommands';
import type { RulesView } from '../rules/rulesView';
import { syncCommands } from '../rules/syncCommands';
import { activeFile } from '../startFolders';
import type { Changes } from './changes';
import { type Gather, noteCommands } from './noteCommands';
import { askFolder, type Clicked, choose, Pickers, pickFrom } from './pickers';

const LEVEL_HINTS: Record<Operations['createInstructions']['level'], string> = {
  project: 'This project, for the whole team',
  local: 'This project, for you alone',
  user: 'Every project of yours',
  managed: 'Every user of this machine',
};

/** Registers every command that changes files. */
export function registerChangeCommands(client: Client, changes: Changes, rules: RulesView): vscode.Disposable[] {
  const pick = new Pickers(client, changes);
  const register = <T>(id: string, run: (argument: T) => Promise<unknown>): vscode.Disposable =>
    vscode.commands.registerCommand(id, (argument: T) => changes.mayWrite() && run(argument));
  const gathered = Object.entries({ ...noteCommands(changes, pick), ...repairs(client, changes) }).map(
    ([name, gather]) =>
      register(`memoryLens.${name}`, async (clicked: Clicked) => {
        const operation = await gather(clicked);
        if (operation) await changes.run(operation);
      }),
  );
  return [
    ...gathered,
    ...Object.entries({ ...listCommands(rules, changes, pick), ...syncCommands(client, rules, changes) }).map(
      ([name, run]) => register(`memoryLens.${name}`, run),
    ),
    register(CHANGE_COMMAND, ({ operation, start }: ChangeRequest) => changes.run(operation, start)),
    register(RELINK_COMMAND, (clicked: Clicked) => relink(changes, pick, clicked)),
    register(SEVERITY_COMMAND, (id?: string) => setSeverity(client, changes, id)),
    register('memoryLens.createInstructionsHere', ({ fsPath }: vscode.Uri) =>
      changes.run({ op: 'createInstructions', level: 'project', folder: fsPath }),
    ),
  ];
}

function repairs(client: Client, changes: Changes): Record<string, Gather> {
  return {
    async fit(clicked) {
      const open = activeFile();
      const memoryDir =
        clicked?.row?.about?.memoryDir ?? (open && basename(open) === 'MEMORY.md' ? dirname(open) : undefined);
      return { op: 'fit', memoryDir };
    },
    fixAll: async () => ({ op: 'fixAll' }),
    undo: async () => ({ op: 'undo' }),
    async createInstructions() {
      const { instructions = [] } = (await client.ask('memoryLens/choices', { start: changes.start })) ?? {};
      const items = instructions.map((value) => ({
        label: LEVEL_HINTS[value.level],
        description: `${value.label}${value.exists ? ' · exists' : ''}`,
        value,
      }));
      const chosen = await pickFrom('Create CLAUDE.md', items, 'Whom the instructions are for');
      if (chosen?.exists) await vscode.window.showTextDocument(vscode.Uri.file(chosen.path));
      return chosen && !chosen.exists && { op: 'createInstructions', level: chosen.level };
    },
    async switchAutoMemory() {
      const { autoMemory } = (await client.ask('memoryLens/choices', { start: changes.start })) ?? {};
      const on = !autoMemory?.on;
      const verb = `Switch it ${on ? 'on' : 'off'}`;
      const scopes: (vscode.QuickPickItem & { value: Operations['autoMemory']['scope'] })[] = [
        { label: `${verb} in this project, for you`, description: '.claude/settings.local.json', value: 'local' },
        { label: `${verb} in this project, for the team`, description: '.claude/settings.json', value: 'project' },
        { label: `${verb} in every project`, description: 'your settings.json', value: 'user' },
      ];
      const scope = await pickFrom('Switch Auto Memory', scopes, autoMemory?.summary);
      return scope && { op: 'autoMemory', on, scope };
    },
  };
}

async function relink(changes: Changes, pick: Pickers, clicked: Clicked): Promise<void> {
  const title = 'Relink Memory';
  const from =
    clicked?.row?.about ??
    (await choose(
      (await pick.projects()).sort((a, b) => Number(b.about.stranded) - Number(a.about.stranded)),
      `${title}: From`,
      ({ kind }) => kind === 'project',
      'No project has memory.',
    ));
  if (!from) return;
  const known = [...new Set([from.home, vscode.workspace.workspaceFolders && changes.start])].flatMap((value) =>
    value
      ? [
          {
            label: basename(value),
            description: value,
            detail: value === from.home ? 'The likely new home' : 'This project',
            value,
          },
        ]
      : [],
  );
  const chosen = await pickFrom(
    `${title}: To`,
    [...known, { label: 'Another folder…', alwaysShow: true, value: '' }],
    'The project that this memory belongs to',
  );
  const to = chosen === '' ? await askFolder(title, dirname(changes.start)) : chosen;
  if (to) await changes.run({ op: 'relink', from: from.memoryDir }, to);
}

async function setSeverity(client: Client, changes: Changes, given?: string): Promise<void> {
  const title = 'Set Severity';
  const { checks = [] } = (await client.ask('memoryLens/choices', { start: changes.start })) ?? {};
  const id =
    given ??
    (await pickFrom(
      title,
      checks.map((check) => ({ label: check.id, description: check.summary, value: check.id })),
    ));
  const level =
    id &&
    (await pickFrom(
      `${title} of ${id}`,
      [...LEVELS, 'off' as const].map((value) => ({ label: value, value })),
    ));
  if (!id || !level) return;
  const everyProject = await pickFrom(`${title} of ${id}`, [
    { label: 'In this project', description: '.memlens/config.json', value: false },
    { label: 'In every project', description: '~/.memlens/config.json', value: true },
  ]);
  if (everyProject !== undefined) await changes.run({ op: 'severity', id, level, everyProject });
}
