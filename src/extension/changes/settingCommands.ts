import type * as vscode from 'vscode';
import type { Operations } from '../../protocol/changes';
import type { Choices } from '../../protocol/messages';
import { LEVELS } from '../../protocol/reports';
import type { Client } from '../client';
import type { Commands } from '../commands';
import type { StartFolders } from '../startFolders';
import { type Choice, pickOne } from '../ui/prompts';
import { openFile } from '../ui/workbench';
import { type Clicked, startAbove } from '../views/clicks';
import type { Changes } from './changes';

const LEVEL_HINTS: Record<Operations['createInstructions']['level'], string> = {
  project: 'This project, for the whole team',
  local: 'This project, for you alone',
  user: 'Every project of yours',
  managed: 'Every user of this machine',
};

/** The commands that set Claude Code or our checks up, for a project or for all. */
export function settingCommands(client: Client, starts: StartFolders, changes: Changes): Commands {
  const hasProject = (): boolean => starts.all().length > 0;
  const withChoices = async (
    title: string,
    run: (choices: Choices, start: string) => Promise<void>,
    clicked?: Clicked,
  ): Promise<void> => {
    const start = startAbove(clicked) ?? (hasProject() ? await starts.ask(title) : starts.any);
    const choices = start && (await client.read('Reading the settings…', 'memoryLens/choices', { start }));
    if (start && choices) await run(choices, start);
  };

  return {
    createInstructions: () =>
      withChoices('Create CLAUDE.md', async ({ instructions }, start) => {
        const choices = instructions
          .filter(({ level }) => hasProject() || level === 'user' || level === 'managed')
          .map((value) => ({
            label: LEVEL_HINTS[value.level],
            description: `${value.label}${value.exists ? ' · exists' : ''}`,
            value,
          }));
        const chosen = await pickOne('Create CLAUDE.md', choices, { placeHolder: 'Whom the instructions are for' });
        if (chosen?.exists) await openFile(chosen.path);
        else if (chosen) await changes.run({ op: 'createInstructions', level: chosen.level }, start);
      }),
    createInstructionsHere: (uri: vscode.Uri) =>
      changes.run({ op: 'createInstructions', level: 'project', folder: uri.fsPath }, starts.holding(uri)?.start),
    switchAutoMemory: (clicked: Clicked) =>
      withChoices(
        'Switch Auto Memory',
        async ({ autoMemory }, start) => {
          const on = !autoMemory.on;
          const verb = `Switch it ${on ? 'on' : 'off'}`;
          const scopes: Choice<Operations['autoMemory']['scope']>[] = [
            { label: `${verb} in this project, for you`, description: '.claude/settings.local.json', value: 'local' },
            { label: `${verb} in this project, for the team`, description: '.claude/settings.json', value: 'project' },
            { label: `${verb} in every project`, description: 'your settings.json', value: 'user' },
          ];
          const offered = scopes.filter(({ value }) => hasProject() || value === 'user');
          const scope = await pickOne('Switch Auto Memory', offered, { placeHolder: autoMemory.summary });
          if (scope) await changes.run({ op: 'autoMemory', on, scope }, start);
        },
        clicked,
      ),
    setSeverity: (given?: string) =>
      withChoices('Set Severity', async ({ checks }, start) => {
        const ids = checks.map(({ id, summary }) => ({ label: id, description: summary, value: id }));
        const id = given ?? (await pickOne('Set Severity', ids, { matchOnDescription: true }));
        const title = `Set Severity of ${id}`;
        const levels = [...LEVELS, 'off' as const].map((value) => ({ label: value, value }));
        const level = id && (await pickOne(title, levels));
        if (!id || !level) return;
        const everyProject =
          !hasProject() ||
          (await pickOne(title, [
            { label: 'In this project', description: '.memlens/config.json', value: false },
            { label: 'In every project', description: '~/.memlens/config.json', value: true },
          ]));
        if (everyProject !== undefined) await changes.run({ op: 'severity', id, level, everyProject }, start);
      }),
  };
}
