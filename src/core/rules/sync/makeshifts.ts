import { firstOfEach } from '../../lists';
import { realOf } from '../../model/world';
import { identityOf } from '../hosts/reading';
import { labelIn } from './outcome';
import { isPrivate, type Outside, type Reader } from './survey';
import type { Sync } from './sync';

/** A new file that a sync falls back on to reach an agent. Its owner would want it only for a sync that they asked for. */
export interface Makeshift {
  readonly path: string;
  /** The first chosen agent that reads it. */
  readonly reader: Reader;
  /** Words to follow "would need". */
  readonly what: string;
}

/** A second file of one name comes last, since it may only be the result of the others. */
export function makeshiftsOf(sync: Sync, outside: Outside): Makeshift[] {
  const { place, chosen, before, after } = sync;
  const { world } = place;
  const { paths } = world;
  const isNew = ({ path }: { readonly path: string }): boolean => !world.files.stat(path);
  const blocks = [...sync.shared.values()].filter(isNew);
  // Each question to git takes time, so one mirror stands for its folder.
  const mirrors = firstOfEach(sync.mirroring.mirrors.filter(isNew), ({ path }) => paths.dirname(path));
  const at = (path: string, what: (reader: Reader) => string | undefined): Makeshift[] => {
    const identity = identityOf(after.world, path);
    const reader = chosen.find((one) =>
      after.reading.get(one)?.some((read) => identityOf(after.world, read.path) === identity),
    );
    const words = reader && what(reader);
    return reader && words ? [{ path, reader, what: `${labelIn(sync, path)}, ${words}` }] : [];
  };
  const besideNamesake = (path: string, reader: Reader): string | undefined => {
    const first = before.reading
      .get(reader)
      ?.find((read) => !read.later && paths.basename(read.path) === paths.basename(path));
    return first && `a second file beside ${labelIn(sync, first.path)}`;
  };
  return [
    ...[...blocks, ...mirrors].flatMap(({ path }) =>
      isPrivate(outside, place, path) ? at(path, () => 'which git ignores') : [],
    ),
    ...mirrors.flatMap(({ path, source }) =>
      paths.dirname(path) === paths.dirname(realOf(world, source.path)) ? at(path, () => 'beside its source') : [],
    ),
    ...blocks.flatMap(({ path, companion }) => (companion ? at(path, () => 'with an entry in its settings') : [])),
    ...blocks.flatMap(({ path }) => at(path, (reader) => besideNamesake(path, reader))),
  ];
}
