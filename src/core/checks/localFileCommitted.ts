import { readText } from '../model/world';
import { keepOutOfGit } from '../ops/instructionFiles';
import type { Check } from './check';

export const localFileCommitted: Check = {
  id: 'local-file-committed',
  severity: 'warning',
  summary: 'git would commit a CLAUDE.local.md, which is meant to be private.',
  brief: 'not ignored by git',
  *run({ world, context, facts }) {
    for (const { path, kind, parent } of context?.instructions ?? []) {
      const state = kind === 'local' && !parent ? facts.git.commitState(path) : undefined;
      // Reading it has it watched, so that the finding follows it.
      if (state) readText(world, world.paths.join(world.paths.dirname(path), '.gitignore'));
      if (state === 'tracked') {
        yield {
          path,
          message:
            'CLAUDE.local.md is for you alone, but git tracks it. Run `git rm --cached CLAUDE.local.md` and ignore it.',
        };
      } else if (state === 'untracked') {
        yield {
          path,
          message: 'CLAUDE.local.md is for you alone, but git does not ignore it, so the next `git add` shares it.',
          fix: { title: 'Add it to .gitignore', apply: (draft) => keepOutOfGit(draft, path) },
        };
      }
    }
  },
};
