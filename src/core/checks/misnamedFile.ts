import { explain } from '../model/skips';
import type { Check } from './check';

export const misnamedFile: Check = {
  id: 'misnamed-file',
  severity: 'warning',
  summary: 'A file looks meant for Claude Code, but has a name that it does not look for.',
  *run({ world, context }) {
    for (const skip of context?.skipped ?? []) {
      if (skip.code !== 'misnamed') continue;
      yield { path: skip.path, message: `${world.paths.basename(skip.path)} does not load: ${explain(skip)}.` };
    }
  },
};
