import { replace } from '../plan/edits';
import { proseOf } from '../text/prose';
import type { Reference } from '../text/references';
import { type Check, markdownOf, rangeOf } from './check';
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
      const named = (content.text.includes('/') && parser.run(findPaths, content.text, SAFE_UNITS)) || [];
      // The user's own instructions speak of every project.
      const ours = root && named.length > 0 && (role !== 'instructions' || paths.contains(root, path));
      const files = ours && facts.filesBelow(root);
      if (!files) continue;
      const present = treeOf(files);
      const own = paths.relative(root, paths.dirname(path));
      const reported = new Set<string>();
      for (const reference of named) {
        const name = reference.text.replace(/\/$/, '');
        if (present.endings.has(name) || reported.has(name) || reported.size >= MAX_FINDINGS) continue;
        const removed = treeOf(facts.git.removedFiles(root) ?? NONE);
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
  if (text.search(PATH) < 0) return [];
  return [...proseOf(text).without('block', 'comment').matchAll(PATH)].flatMap(({ 1: name = '', index, indices }) => {
    const start = indices?.[1]?.[0] ?? 0;
    // Outside a code span, only an extension tells a path from "read/write". A star makes it a glob.
    const isPath =
      (/\.\w+$/.test(name) || text[index - 1] === '`') &&
      !/^\*(?!\*(?:\s|$))/.test(text.slice(start + name.length, start + name.length + 3));
    return isPath ? [{ start, end: start + name.length, text: name }] : [];
  });
}

interface Tree {
  /** Files and folders, from the root. */
  readonly whole: ReadonlySet<string>;
  /** Each of those by every way that it ends, as a path relative to a package would. */
  readonly endings: ReadonlyMap<string, string>;
  readonly lowerCase: ReadonlyMap<string, string>;
  /** Files by their bare name, if no other has it. */
  readonly onlyNamed: ReadonlyMap<string, string | undefined>;
}

const NONE: readonly string[] = [];
const trees = new WeakMap<readonly string[], Tree>();

function treeOf(files: readonly string[]): Tree {
  const known = trees.get(files);
  if (known) return known;
  const tree = {
    whole: new Set<string>(),
    endings: new Map<string, string>(),
    lowerCase: new Map<string, string>(),
    onlyNamed: new Map<string, string | undefined>(),
  };
  for (const file of files) {
    const name = file.slice(file.lastIndexOf('/') + 1);
    tree.onlyNamed.set(name, tree.onlyNamed.has(name) ? undefined : file);
    tree.lowerCase.set(file.toLowerCase(), file);
    for (
      let path = file;
      path !== '' && !tree.whole.has(path);
      path = path.slice(0, Math.max(0, path.lastIndexOf('/')))
    ) {
      tree.whole.add(path);
      let from = 0;
      do {
        tree.endings.set(path.slice(from), path);
        from = path.indexOf('/', from) + 1;
      } while (from > 0);
    }
  }
  trees.set(files, tree);
  return tree;
}
