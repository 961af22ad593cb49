import { remember } from '../lists';

/** A list of files, by each way in which a text might name one. */
interface Tree {
  /** Files and folders, from the root. */
  readonly whole: ReadonlySet<string>;
  /** Each of those by every way that it ends, as a path relative to a package would. */
  readonly endings: ReadonlyMap<string, string>;
  readonly lowerCase: ReadonlyMap<string, string>;
  /** Files by their bare name, if no other has it. */
  readonly onlyNamed: ReadonlyMap<string, string | undefined>;
}

const trees = new WeakMap<readonly string[], Tree>();

export function treeOf(files: readonly string[]): Tree {
  return remember(trees, files, () => buildTree(files));
}

function buildTree(files: readonly string[]): Tree {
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
  return tree;
}
