import { basename, dirname } from 'node:path';
import type { ChangeRequest } from '../../protocol/changes';
import type { Commands } from '../commands';
import type { StartFolders } from '../startFolders';
import { pickFolder } from '../ui/prompts';
import { activeFile } from '../ui/workbench';
import { type Clicked, startAbove } from '../views/clicks';
import type { Changes } from './changes';
import { choose, type Pickers } from './pickers';

export function repairCommands(starts: StartFolders, changes: Changes, pick: Pickers): Commands {
  return {
    change: ({ operation, start }: ChangeRequest) => changes.run(operation, start),
    async fit(clicked: Clicked) {
      const open = activeFile();
      const given = clicked?.row?.about?.memoryDir;
      const memoryDir = given ?? (open && basename(open) === 'MEMORY.md' ? dirname(open) : undefined);
      const start = memoryDir && !given ? starts.any : await pick.start(clicked, 'Fit to Budget');
      if (start) await changes.run({ op: 'fit', memoryDir }, start);
    },
    async fixAll(clicked: Clicked) {
      const start = await pick.start(clicked, 'Fix All Findings');
      if (start) await changes.run({ op: 'fixAll' }, start);
    },
    relink: (clicked: Clicked) => relink(starts, changes, pick, clicked),
    undo: () => changes.run({ op: 'undo' }),
  };
}

async function relink(starts: StartFolders, changes: Changes, pick: Pickers, clicked: Clicked): Promise<void> {
  const title = 'Relink Memory';
  const chooseMemory = async () => {
    const projects = (await pick.projects())
      ?.filter(({ kind }) => kind === 'project')
      .sort((a, b) => Number(b.about.stranded) - Number(a.about.stranded));
    return projects && choose(projects, `${title}: From`, 'No project has memory.');
  };
  const from = clicked?.row?.about ?? (await chooseMemory());
  if (!from) return;
  const { home } = from;
  const open = starts.all().map(({ start }) => start);
  const choices = [...new Set([home ?? [], startAbove(clicked) ?? [], open].flat())].map((value) => ({
    label: basename(value),
    description: value,
    detail: value === home ? 'The likely new home' : 'Open in this window',
    value,
  }));
  // There is nothing to ask if its likely home is the one project that is open. The preview still names it.
  const to =
    home && open.length === 1 && choices.length === 1
      ? home
      : await pickFolder(`${title}: To`, choices, 'The project that this memory belongs to', dirname(starts.any));
  if (to) await changes.run({ op: 'relink', from: from.memoryDir }, to);
}
