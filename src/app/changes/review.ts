import { INDEX_NAME } from '../../core/model/notes';
import { readText } from '../../core/model/world';
import type { FileChange } from '../../core/plan/plan';
import { handWritten } from '../../core/rules/block';
import { memoryAround } from '../places';
import type { Scope } from './scope';

const MAX_NAMED = 3;

/** What a plan does besides what was asked, whichever operation made it. */
export function sideEffects(scope: Scope, changes: readonly FileChange[]): string[] {
  return [...madePublic(scope, changes), ...switchedOff(scope, changes), ...outOfView(scope, changes)];
}

function madePublic({ snapshot, context }: Scope, changes: readonly FileChange[]): string[] {
  const { paths } = snapshot.world;
  const commits = (path: string): boolean => ![undefined, 'ignored'].includes(snapshot.facts.git.commitState(path));
  const ignored = new Map(
    changes
      .filter(({ path }) => paths.basename(path) === '.gitignore')
      .map(({ path, after }) => [paths.dirname(path), after?.split(/\r?\n/)]),
  );
  const getsIgnored = (file: string): boolean | undefined =>
    ignored.get(paths.dirname(file))?.includes(paths.basename(file));
  // git is asked once for each pair of folders, since a relink moves notes by the thousand.
  const moves = new Map(
    changes.flatMap(({ path, source }) =>
      source && !getsIgnored(path)
        ? [[`${paths.dirname(source)}\n${paths.dirname(path)}`, { path, source }] as const]
        : [],
    ),
  );
  return [...moves.values()]
    .filter(({ path, source }) => commits(path) && !commits(source))
    .map(({ path }) => `This moves private text into ${context.label(path)}, which git would commit.`);
}

function switchedOff(scope: Scope, changes: readonly FileChange[]): string[] {
  const { context } = scope;
  if (!changes.some(({ path, before }) => before === null && /CLAUDE(?:\.local)?\.md$/.test(path))) return [];
  const { world } = scope.draft;
  const hasOwnText = (path: string): boolean => handWritten(world.parser, readText(world, path) ?? '').trim() !== '';
  const lost = scope
    .asDrafted(context)
    .skipped.filter(({ path, code }) => code === 'shadowed' && context.loadedAs(path) && hasOwnText(path))
    .map(({ path }) => context.label(path));
  if (lost.length === 0) return [];
  const more = lost.length > MAX_NAMED ? ` and ${lost.length - MAX_NAMED} more` : '';
  return [
    `With this file there, Claude Code stops loading ${lost.slice(0, MAX_NAMED).join(', ')}${more}: AGENTS.md is only the fallback.`,
  ];
}

function outOfView({ snapshot, context }: Scope, changes: readonly FileChange[]): string[] {
  const { offBy } = context.autoMemory;
  return changes.flatMap(({ path, before, after }) => {
    const folder =
      after === null || !path.endsWith(INDEX_NAME) ? undefined : memoryAround(snapshot, [context], path)?.folder;
    if (!folder || path !== snapshot.world.paths.join(folder.dir, INDEX_NAME)) return [];
    if (offBy && folder === context.memory)
      return [`Auto memory is off here, by ${offBy}, so Claude does not read this index.`];
    const memory = snapshot.memory(folder);
    return memory.loadOf(after ?? '').cut && !memory.loadOf(before ?? '').cut
      ? ['This takes MEMORY.md over its limit. Fit to Budget brings it back.']
      : [];
  });
}
