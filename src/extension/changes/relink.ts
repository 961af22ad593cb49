import { basename, dirname } from 'node:path';
import type { StartFolders } from '../startFolders';
import { pickFolder } from '../ui/prompts';
import { shortPath } from '../ui/words';
import { type Clicked, startAbove } from '../views/clicks';
import type { Changes } from './changes';
import { choose, type Pickers } from './pickers';

export async function relink(starts: StartFolders, changes: Changes, pick: Pickers, clicked: Clicked): Promise<void> {
  const title = 'Relink Memory';
  const chooseMemory = async () => {
    const projects = (await pick.projects())
      ?.filter(({ kind }) => kind === 'project')
      .sort((a, b) => Number(b.about.stranded) - Number(a.about.stranded));
    return projects && choose(projects, `${title}: From`, 'No project has memory.', 'The project, under its old name');
  };
  const from = clicked?.row?.about ?? (await chooseMemory());
  if (!from) return;
  const { home } = from;
  const open = starts.all().map(({ start }) => start);
  const choices = [...new Set([home ?? [], startAbove(clicked) ?? [], open].flat())].map((value) => ({
    label: basename(value),
    description: shortPath(value),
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
