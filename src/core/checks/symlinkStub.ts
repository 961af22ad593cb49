import { spellImport } from '../model/importSyntax';
import { stubTarget } from '../model/symlinkStub';
import { replace } from '../plan/edits';
import { type Check, rangeOf } from './check';

export const symlinkStub: Check = {
  id: 'symlink-stub',
  severity: 'warning',
  summary: 'An instruction file holds only the name of another, as git leaves a symlink that it cannot make.',
  brief: 'broken symlink',
  *run({ world, context, facts }) {
    for (const file of context?.instructions ?? []) {
      const target = stubTarget(world, file.path, file.content.text);
      if (!target) continue;
      const { path, content } = file;
      const start = content.text.indexOf(target);
      const span = { start, end: start + target.length };
      const isLink = facts.git.commitState(path) === 'link';
      const advice = isLink
        ? ' git has it as a symlink: set core.symlinks and check it out again, or commit an import as a regular file.'
        : '';
      yield {
        path,
        range: rangeOf(content.text, span),
        message: `Claude gets the words "${target}", not that file. This is what a checkout without symlinks leaves.${advice}`,
        // Committed as it is, the import would become the target of everyone else's link.
        fix: { title: `Import ${target}`, manual: isLink, edits: [replace(span, spellImport(target))] },
      };
    }
  },
};
