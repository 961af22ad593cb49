import { Snapshot } from '../../src/app/snapshot';
import { Parser } from '../../src/core/text/parser';
import { Paths } from '../../src/core/text/paths';
import { NO_GIT } from '../../src/host/git';
import { deadline } from '../../src/host/machine';

export const DAY = 86_400_000;
export const NOW = Date.UTC(2026, 5, 1);
export const HOME = '/home/u';
export const PROJECT = '/home/u/p';
export const MEMORY = '/home/u/.claude/projects/-home-u-p/memory';

/** `~/x` is in the home folder, `memory/x` in the project's memory, and any other relative name in the project. */
export function pathOf(name) {
  if (/^(?:\/|[A-Z]:)/i.test(name)) return name;
  if (name.startsWith('~/')) return HOME + name.slice(1);
  return name.startsWith('memory/') ? MEMORY + name.slice('memory'.length) : `${PROJECT}/${name}`;
}

/**
 * A look at files that exist only here. A value is a text, or `{ fault }` for a file that is listed but cannot be read.
 * As on their usual disks, names on macOS and Windows match in any letter case.
 */
export function lookAt(
  tree,
  {
    platform = 'linux',
    home = HOME,
    variables = {},
    starts = {},
    times = {},
    git = {},
    loadedFrom = [],
    open = [],
  } = {},
) {
  const paths = new Paths(platform);
  const key = (path) => (platform === 'linux' ? path : paths.key(path).toLowerCase());
  const nodes = new Map();
  const add = (path, value) => {
    if (!nodes.has(key(path))) nodes.set(key(path), { path, value });
    if (paths.dirname(path) !== path) add(paths.dirname(path));
  };
  add(home === HOME ? PROJECT : home);
  for (const [name, value] of Object.entries(tree)) add(pathOf(name), value);
  const modified = new Map(Object.entries(times).map(([name, time]) => [pathOf(name), time]));
  const typeOf = ({ value }) => (value === undefined ? 'folder' : 'file');
  const files = {
    stat(path) {
      const node = nodes.get(key(path));
      return node && node.value?.fault !== 'missing'
        ? { type: typeOf(node), bytes: node.value?.length ?? 0, modified: modified.get(path) ?? NOW }
        : undefined;
    },
    realPath: (path) => nodes.get(key(path))?.path ?? path,
    list: (folder) => ({
      entries: [...nodes.values()]
        .filter(({ path }) => key(path) !== key(folder) && key(paths.dirname(path)) === key(folder))
        .map((node) => ({ name: paths.basename(node.path), type: typeOf(node) })),
    }),
    read(path) {
      const node = nodes.get(key(path));
      if (!node) return 'missing';
      return typeof node.value === 'string' ? { text: node.value, validUtf8: true } : (node.value?.fault ?? 'folder');
    },
  };
  const walk = (root) => ({
    folders: [...nodes.values()]
      .filter((node) => typeOf(node) === 'folder' && paths.isBelow(root, node.path) && !node.path.includes('.claude'))
      .map(({ path }) => path),
  });
  const world = { files, paths, env: { home, variables }, parser: new Parser(deadline) };
  const filesBelow = (root) =>
    [...nodes.values()]
      .filter((node) => typeOf(node) === 'file' && paths.isBelow(root, node.path))
      .map(({ path }) => paths.relative(root, path));
  return new Snapshot(world, {
    walk,
    filesBelow,
    startOf: (transcript) => starts[transcript],
    starts: open,
    loadedFrom: () => loadedFrom,
    git: { ...NO_GIT, ...git },
    now: NOW,
    dateOf: (days) => new Date(NOW + days * DAY).toISOString().slice(0, 10),
  });
}

export const note = (name, type = 'project', body = `What there is to know about ${name}.\n`) =>
  `---\nname: ${name}\ndescription: About ${name}\nmetadata:\n  type: ${type}\n---\n\n${body}`;

export const numbered = (count, line = (n) => `- entry ${n}`) =>
  Array.from({ length: count }, (_, at) => `${line(at + 1)}\n`).join('');
