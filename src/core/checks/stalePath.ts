import { replace } from '../plan/edits';
import { proseOf } from '../text/prose';
import type { Reference } from '../text/references';
import { type Check, markdownOf, rangeOf } from './check';
import { treeOf } from './fileTree';
import { isNoClaim } from './pastTense';

/** A relative path with a folder, in prose, a link or a code span, up to a line number, a symbol or an anchor. */
const PATH =
  /(?<=^|[\s`(*])(?:\.\/)?(\.?\w[\w.-]{0,100}\/(?:[\w.@-]|\/|\([\w-]+\)|\[+[\w.-]+\]+){0,300}?)(?=[.,;]?(?:[\s`)"'*:#]|$))/dgm;
const MAX_FINDINGS = 10;
const SAFE_UNITS = 3000;

export const stalePath: Check = {
  id: 'stale-path',
  severity: 'warning',
  summary: 'A file names a path that git knows was removed.',
  brief: 'stale path',
  *run(subject) {
    const { world, facts, projectRoot: root } = subject;
    const { parser, paths } = world;
    for (const { role, path, content } of root ? markdownOf(subject) : []) {
      const named = (content.text.includes('/') && parser.run(findPaths, content.text)) || [];
      // The user's own instructions speak of every project.
      const ours = root && named.length > 0 && (role !== 'instructions' || paths.contains(root, path));
      const files = ours && facts.filesBelow(root);
      if (!files) continue;
      const present = treeOf(files);
      const own = paths.relative(root, paths.dirname(path));
      const reported = new Set<string>();
      for (const reference of named) {
        const name = reference.text.replace(/\/$/, '');
        if (reported.size >= MAX_FINDINGS && !subject.isExhaustive) break;
        if (present.endings.has(name) || reported.has(name)) continue;
        const removed = treeOf(facts.git.removedFiles(root) ?? []);
        const gone =
          [name, `${own}/${name}`].find((whole) => removed.whole.has(whole)) ??
          (/\/.*\.\w+$/.test(name) ? removed.endings.get(name) : undefined);
        const recased = /\/.*\.\w+$/.test(name) ? present.lowerCase.get(name.toLowerCase()) : undefined;
        if ((!gone && !recased) || /node_modules/.test(name) || isNoClaim(content.text, reference)) continue;
        if (
          gone &&
          !recased &&
          facts.git.commitState(paths.join(root, gone + (reference.text.endsWith('/') ? '/' : ''))) !== 'untracked'
        )
          continue;
        reported.add(name);
        const moved = recased ?? present.onlyNamed.get(name.replace(/^.*\//, ''));
        const advice = moved ? ` It may now be ${moved}.` : '';
        yield {
          path,
          range: rangeOf(content.text, reference),
          // A note is often a record of how things were, and git drops any folder that is empty for a while.
          severity: role === 'instructions' && /\.\w+$/.test(name) ? undefined : 'info',
          message: recased
            ? `${name} differs in letter case from ${recased}, and is not found on Linux.`
            : `${name} was removed from the repository, so Claude will look for it in vain.${advice}`,
          fix: moved
            ? { title: `Change to ${moved}`, manual: !recased, edits: [replace(reference, moved)] }
            : undefined,
        };
      }
    }
  },
};

function findPaths(text: string): Reference[] {
  // Hiding code blocks takes a parse, and can only take paths away.
  return pathsIn(text).length > 0 ? pathsIn(text, proseOf(text).without('block', 'comment')) : [];
}

function pathsIn(text: string, shown = text): Reference[] {
  return [...shown.matchAll(PATH)].flatMap(({ 1: name = '', index, indices }) => {
    const start = indices?.[1]?.[0] ?? 0;
    // Outside a code span, only an extension tells a path from "read/write". A star makes it a glob.
    const isPath =
      (/\.\w+$/.test(name) || text[index - 1] === '`') &&
      !/^\*(?!\*(?:\s|$))/.test(text.slice(start + name.length, start + name.length + 3));
    return isPath ? [{ start, end: start + name.length, text: name }] : [];
  });
}

findPaths.isQuick = (text: string): boolean => text.length <= SAFE_UNITS;
