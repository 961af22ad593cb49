import type { Check } from './check';

export const unreadableFile: Check = {
  id: 'unreadable-file',
  severity: 'warning',
  summary: 'An instruction file, index or note cannot be read.',
  *run({ world, unreadable }) {
    for (const { path, cause } of unreadable) {
      yield { path, message: `${world.paths.basename(path)} cannot be loaded: ${cause}.` };
    }
  },
};
