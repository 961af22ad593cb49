import { groupBy } from '../lists';
import { findBlocks } from '../text/blocks';
import { count, lineCount } from '../text/figures';
import { type Check, lineAround } from './check';
import { loadedFiles } from './together';

const MIN_STEPS = 8;
/** A numbered list of facts or principles applies all the time, and belongs where it is. */
const ACTION =
  /^\d+[.)] +\W{0,4}(?:step|run|open|create|add|update|check|verify|install|build|commit|push|merge|tag|deploy|copy|set|wait|write|read|test|bump|start|stop|restart|review|confirm|pull|fetch|generate|register|edit|remove|delete|go|click|publish|rebase|switch|make|ensure)\b/i;

export const skillCandidate: Check = {
  id: 'skill-candidate',
  severity: 'hint',
  summary: 'A long procedure loads at every start, and would load only when needed as a skill.',
  *run({ context, world }) {
    for (const { path, source, folder } of context ? loadedFiles(context) : []) {
      if (folder || (source.match(/^\d+[.)] /gm)?.length ?? 0) < MIN_STEPS) continue;
      const steps = (world.parser.run(findBlocks, source) ?? []).filter(
        ({ kind, start }) => kind === 'item' && /^\d+[.)] /.test(source.slice(start, start + 6)),
      );
      for (const [parent, list] of groupBy(steps, (step) => step.parent)) {
        const [start, end] = [list[0]?.start ?? 0, list.at(-1)?.end ?? 0];
        const actions = list.filter((step) => ACTION.test(source.slice(step.start, step.start + 40)));
        if (list.length < MIN_STEPS || actions.length * 2 < list.length) continue;
        yield {
          path,
          range: lineAround(source, parent?.start ?? start),
          message: `These ${list.length} steps (${count(lineCount(source.slice(start, end).trim()), 'line')}) load at every start. As a skill, they would load only when they are needed.`,
        };
      }
    }
  },
};
