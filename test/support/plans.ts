import { planFor } from '../../src/app/changes/changes';
import { reverse } from '../../src/core/plan/reverse';
import { Paths } from '../../src/core/text/paths';
import { lookAt, PROJECT, pathOf } from './memoryDisk';

export const byPath = (tree) => Object.fromEntries(Object.entries(tree).map(([name, text]) => [pathOf(name), text]));

export function planOn(tree, operation, { start = PROJECT, ...options } = {}) {
  return planFor(lookAt(tree, options), { start, operation });
}

export function applied(tree, { changes }) {
  const files = { ...byPath(tree), ...Object.fromEntries(changes.map(({ path, after }) => [path, after])) };
  return Object.fromEntries(Object.entries(files).filter(([, text]) => text !== null));
}

export function undone(tree, { title, changes }) {
  const files = byPath(tree);
  return applied(
    files,
    reverse(new Paths('linux'), title, changes, ({ path }) => files[path] ?? null),
  );
}

/** The files after an operation, with `at` to read one by its short name. */
export function run(tree, operation, options) {
  const plan = planOn(tree, operation, options);
  const files = applied(tree, plan);
  return { plan, files, at: (name) => files[pathOf(name)] };
}

export const linesOf = (text = '') =>
  text
    .replaceAll('\uFEFF', '')
    .split(/\r?\n/)
    .filter((line) => line.trim() !== '');

/** The lines of `before` that `after` has fewer of. */
export function lostLines(before, after) {
  const have = new Map();
  for (const line of after.flatMap((text) => linesOf(text))) have.set(line, (have.get(line) ?? 0) + 1);
  return before
    .flatMap((text) => linesOf(text))
    .filter((line) => have.set(line, (have.get(line) ?? 0) - 1).get(line) < 0);
}
