import { displayPath } from '../model/locations';
import type { Check } from './check';

export const sharedMemoryFolder: Check = {
  id: 'shared-memory-folder',
  severity: 'warning',
  summary: 'Two projects have one memory folder, because their paths give the same slug.',
  *run({ world, context, memories, facts }) {
    for (const { dir } of memories) {
      const roots = facts.placement().sharing(dir, context?.session.projectRoot);
      if (roots.length === 0) continue;
      yield {
        path: dir,
        message:
          `${roots.map((root) => displayPath(world, root)).join(' and ')} share this memory folder, so Claude mixes up their notes. ` +
          'Rename one project, or give it an "autoMemoryDirectory" of its own.',
      };
    }
  },
};
