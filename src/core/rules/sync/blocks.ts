import { readText, type World } from '../../model/world';
import { Draft } from '../../plan/draft';
import { HEADINGS } from '../block';
import { withBlock, withoutBlock } from '../blockEdits';
import type { Slot } from '../hosts/host';
import { identityOf } from '../hosts/reading';
import { withoutKeptHeadings } from '../importing/keptHeadings';
import type { Place } from '../place';
import { attempt, type Holder, NAMED_FILES } from './holders';
import type { Layout } from './layout';
import type { Wanted } from './wanted';

/** The blocks that are on disk, and the changes that turn them into those of a layout. */
export class Blocks {
  constructor(
    private readonly place: Place,
    readonly holders: ReadonlyMap<string, Holder>,
    /** Those of every host. */
    readonly slots: readonly Slot[],
    private readonly made: readonly string[],
    /** What each mirror is to hold, or null if it is to go. */
    private readonly mirrors: ReadonlyMap<string, string | null>,
  ) {}

  withMirrors(mirrors: Blocks['mirrors']): Blocks {
    return new Blocks(this.place, this.holders, this.slots, this.made, mirrors);
  }

  /** The files as they would be. */
  trial(layout: Layout): World {
    const { draft } = this.draft(layout);
    const { world } = draft;
    // A hard link changes with the file that is written.
    for (const { path, after } of draft.toPlan('').changes) {
      const inode = world.files.stat(path)?.inode;
      for (const slot of inode ? this.slots : [])
        if (identityOf(world, slot.path) === inode) draft.write(slot.path, after ?? '');
    }
    return world;
  }

  /** `made` is what the record is to list. */
  draft(layout: Layout): { draft: Draft; made: string[] } {
    const { place, holders } = this;
    const { world } = place;
    const draft = new Draft(world);
    const made = new Set(this.made);
    for (const [path, text] of this.mirrors) {
      if (text === null) draft.remove(path);
      else draft.write(path, text);
    }
    for (const [identity, { path, text, block }] of holders) {
      if (!block || layout.has(identity)) continue;
      const rest = withoutBlock(text, block);
      if (rest === undefined) draft.remove(path);
      else draft.write(path, withoutKeptHeadings(place, path, text, block) ?? rest);
    }
    for (const { path, companion } of this.slots) {
      if (!companion || layout.has(identityOf(world, path))) continue;
      if (!attempt(place, draft.world, (trial) => companion.detach(trial, new Set()))) companion.detach(draft, made);
    }
    for (const [identity, { path, header, rules, companion }] of layout) {
      const holder = holders.get(identity);
      if (holder?.fault) continue;
      const target = holder?.path ?? path;
      const heading = HEADINGS[rules.every(({ pointsTo }) => pointsTo) ? 1 : 0];
      const entries = rules.map(({ entry }) => entry);
      draft.write(
        target,
        withBlock(readText(world, target), holder?.block, {
          entries,
          list: stampedName(place, rules),
          header,
          heading,
        }),
      );
      companion?.attach(draft, made);
    }
    const mirrors = [...this.mirrors].flatMap(([path, text]) => (text === null ? [] : path));
    tendFolders(world, draft, made, [...[...layout.values()].map(({ path }) => path), ...mirrors]);
    return { draft, made: [...made] };
  }
}

/** A block that only points to rule files may have no list behind it. */
function stampedName({ scope, listName, listPath }: Place, rules: readonly Wanted[]): string {
  return scope === 'project' && rules.every(({ path }) => path !== listPath) ? NAMED_FILES : listName;
}

/** Notes the folders that the draft makes, and removes those of them that it empties. */
function tendFolders({ files, paths }: World, draft: Draft, made: Set<string>, inUse: readonly string[]): void {
  for (const { path, before, after } of draft.toPlan('').changes) {
    for (const folder of paths.chain(paths.dirname(path)).toReversed()) {
      if (before === null && !files.stat(folder)) made.add(folder);
      if (after !== null || [...inUse, ...made].some((other) => paths.isBelow(folder, other))) continue;
      if (made.delete(folder)) draft.vacate(folder);
    }
  }
}
