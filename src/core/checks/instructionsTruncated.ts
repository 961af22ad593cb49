import { count, grouped } from '../text/figures';
import type { Check } from './check';

export const instructionsTruncated: Check = {
  id: 'instructions-truncated',
  severity: 'error',
  summary: 'A file that loads on demand is so long that only its start arrives.',
  brief: 'too long',
  *run({ world, context }) {
    for (const { file, delivery } of context?.deferred ?? []) {
      if (!delivery.truncated) continue;
      yield {
        path: file.path,
        message:
          `${world.paths.basename(file.path)} has ${count(file.body.text.length, 'character')}, too many to load on demand. ` +
          `Claude gets the first ${grouped(delivery.text.length)} and has to ask for the rest.`,
      };
    }
  },
};
