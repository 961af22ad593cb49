import { explain } from '../model/skips';
import { type Check, lineAround } from './check';

const EFFECTS = {
  'file-ignored': 'Claude Code ignores this whole file',
  'key-ignored': 'Claude Code ignores one setting in this file',
  'no-start': 'Claude Code cannot start with this file',
};

export const invalidSettings: Check = {
  id: 'invalid-settings',
  severity: 'warning',
  summary: 'A settings file or .claude.json is not valid, so it has no effect.',
  *run({ context }) {
    const { settings, projectList } = context?.session ?? {};
    for (const { path, problem } of settings && projectList ? [...settings.layers, projectList] : []) {
      if (!problem) continue;
      if ('fault' in problem)
        yield { path, message: `${EFFECTS['file-ignored']}: ${explain({ code: problem.fault })}.` };
      else
        yield {
          path,
          range: lineAround(problem.text, problem.offset),
          message: `${EFFECTS[problem.effect]}: ${problem.cause}.`,
        };
    }
  },
};
