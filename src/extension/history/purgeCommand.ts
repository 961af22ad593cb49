import type { PurgeRequest } from '../../protocol/history';
import type { Client } from '../client';
import type { Commands } from '../commands';
import type { Diffs } from '../ui/diffs';
import { agrees, inform } from '../ui/notices';
import { askText, pickOne } from '../ui/prompts';
import { type Given, pathOf, pickFile, READING } from './files';

const PURGE = 'Purge from History';

/** `showing` are the diffs that may hold what is purged. */
export function purgeCommand(client: Client, showing: readonly Diffs[]): Commands {
  return {
    async purge(given: Given) {
      const path = pathOf(given);
      const request = path ? { path } : await askPurge(client);
      const plan = request && (await client.read(READING, 'memoryLens/purge', { request, write: false }));
      if (!request || !plan) return;
      if (plan.paths.length === 0)
        return inform(['The history has nothing of that to purge.', ...plan.notes].join(' '));
      if (!(await agrees(`${plan.title}?`, [...plan.notes, 'This cannot be undone.'].join(' '), 'Purge'))) return;
      if (!(await client.write('Purging…', 'memoryLens/purge', { request, write: true }))) return;
      await Promise.all(showing.map((diffs) => diffs.close()));
      inform(`Done: ${plan.title}.`);
    },
  };
}

async function askPurge(client: Client): Promise<PurgeRequest | undefined> {
  const what = await pickOne(PURGE, [
    { label: 'A file’s versions…', value: 'file' },
    { label: 'A secret that I type…', value: 'typed' },
    { label: 'Every secret that Memory Lens recognises', value: 'recognised' },
  ] as const);
  if (what === 'recognised') return { recognised: true };
  const answer =
    what && (await (what === 'file' ? pickFile(client, PURGE) : askText(PURGE, 'The secret', { password: true })));
  return answer ? (what === 'file' ? { path: answer } : { secret: answer }) : undefined;
}
