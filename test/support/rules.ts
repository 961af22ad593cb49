import { HOME, PROJECT } from './memoryDisk';
import { byPath, run } from './plans';

export const LIST = '.memlens/rules.md';
export const BEGIN = '<!-- memlens:rules:begin -->';
export const END = '<!-- memlens:rules:end -->';

export const sync = (tree, tools, more = {}, options = {}) =>
  run(tree, { op: 'syncRules', tools: tools?.split(','), ...more }, options);

export const shortName = (path) =>
  path.startsWith(`${PROJECT}/`) ? path.slice(PROJECT.length + 1) : path.replace(HOME, '~');

/** The short names of the files that hold this text, the lists aside. */
export const holding = (files, text) =>
  Object.entries(byPath(files))
    .filter(([path, content]) => content.includes?.(text) && !path.endsWith(LIST))
    .map(([path]) => shortName(path).replace(/(memlens-[a-z-]*)-\w+(?=\.)/, '$1'))
    .sort();
