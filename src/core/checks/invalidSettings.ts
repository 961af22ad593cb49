import { explain } from '../model/skips';
import { replace } from '../plan/edits';
import { bomOf } from '../text/lines';
import { type Check, type Fix, lineAround } from './check';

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
      if ('fault' in problem) {
        const effect = problem.fault === 'too-much-json' ? 'What this file sets is not shown' : EFFECTS['file-ignored'];
        yield { path, message: `${effect}: ${explain({ code: problem.fault })}.` };
      } else
        yield {
          path,
          range: lineAround(problem.text, problem.offset),
          message: `${EFFECTS[problem.effect]}: ${problem.cause}.`,
          fix: mend(path, problem.text, problem.offset),
        };
    }
  },
};

/** A comment is the user's text, so taking one out is no fix. */
function mend(path: string, text: string, offset: number): Fix | undefined {
  const [found, before = '', word = ''] = /^,(?=\s*[}\]])|^("\w+"\s*:\s*)"(true|false)"/.exec(text.slice(offset)) ?? [];
  if (!found) return undefined;
  return {
    title: word ? `Write ${word} without quotes` : 'Remove the comma',
    apply(draft): void {
      const start = offset + bomOf(draft.text(path)).length;
      if (draft.text(path).startsWith(found, start))
        draft.edit(path, [replace({ start, end: start + found.length }, before + word)]);
    },
  };
}
