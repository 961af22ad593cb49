import { realOf } from '../../model/world';
import { STEM } from '../hosts/host';
import type { Place } from '../place';
import { pointerTo } from '../pointer';
import { faultOf } from '../sync/holders';
import { labelIn } from '../sync/outcome';
import type { Reader, Survey } from '../sync/survey';
import { inert } from '../wording';
import { type MirrorFolder, mirrorFolders } from './folders';
import { headerFor, respelledBody, scopeInWords } from './mirrorText';
import type { RuleFile } from './ruleFiles';
import { type MirrorParts, withStamp } from './stamp';

/** Respelling and the stamp add to a text. */
const SPARE_UNITS = 600;
/** A file with one of these names in a folder of rules is taken for a main file, and one with ours for a list's. */
const RESERVED_STEM = new RegExp(`(?:^|/)(?:claude|agents|${STEM}(?:-.*)?)$`, 'i');

/** A file that some chosen agent lacks. */
export interface Need {
  readonly source: RuleFile;
  /** The agents that read it, or a twin of it. */
  readonly served: ReadonlySet<Reader>;
  /** It only sends its reader to another file, so a copy costs no more than a pointer to it. */
  readonly isPointer: boolean;
  /** Its mirrors are to point to it, even where they could hold its text. */
  readonly isPointedTo: boolean;
}

export interface Mirror extends MirrorParts {
  /** With links resolved. */
  readonly path: string;
  readonly source: RuleFile;
  /** The part of the body that stands for the source's, line for line. A mirror that only points to its source has none. */
  readonly copied?: string;
  readonly text: string;
}

interface Spot {
  readonly source: RuleFile;
  readonly folder: MirrorFolder;
  readonly path: string;
  readonly header: string;
  readonly isWhole: boolean;
}

/** `unserved` are the agents that no mirror can give a source to, since they have no way to say when it loads. */
export function placeMirrors(
  place: Place,
  survey: Survey,
  chosen: readonly Reader[],
  needs: readonly Need[],
  files: readonly RuleFile[],
): { mirrors: Mirror[]; unserved: Map<RuleFile, Reader[]> } {
  const folders = needs.length > 0 ? mirrorFolders(survey, place.world, chosen) : new Map<Reader, MirrorFolder>();
  const spots: Spot[] = [];
  const taken = new Set<string>();
  const unserved = new Map<RuleFile, Reader[]>();
  for (const { source, served, isPointer, isPointedTo } of needs) {
    const reached = new Set(served);
    for (const reader of chosen) {
      const folder = reached.has(reader) ? undefined : folders.get(reader);
      const header = folder && headerFor(source, folder);
      const path = folder && header && freePath(place, source, folder, taken);
      if (!folder || !header || !path) continue;
      // The text must not come twice, always or cut off to anyone who reads the folder. A pointer can.
      const canBeWhole =
        isPointer ||
        (!folder.isReadAlways &&
          !folder.readers.some((other) => reached.has(other)) &&
          source.text.length + SPARE_UNITS <= (folder.maxUnits ?? Infinity));
      // A description loads at the start in any case, so a line in a block does as well as a file that only points.
      if (!canBeWhole && source.condition.loads !== 'for files') continue;
      spots.push({ source, folder, path, header, isWhole: canBeWhole && !isPointedTo });
      taken.add(path.toLowerCase());
      for (const other of folder.readers) reached.add(other);
    }
    unserved.set(
      source,
      chosen.filter((reader) => !reached.has(reader)),
    );
  }
  const ruleFiles = new Set(files.filter(({ folder }) => folder).map(({ path }) => path));
  const copies = new Map(
    spots.filter(({ isWhole }) => isWhole).map((one) => [one.folder.path + one.source.path, one.path]),
  );
  const counterpartIn = (folder: MirrorFolder, path: string): string | undefined =>
    copies.get(folder.path + path) ?? (ruleFiles.has(path) ? path : undefined);
  return { mirrors: spots.map((spot) => mirrorAt(place, spot, (path) => counterpartIn(spot.folder, path))), unserved };
}

/** The source's own name, or else that with the name of its agent's folder, such as `cursor-testing`. */
function freePath(
  place: Place,
  source: RuleFile,
  folder: MirrorFolder,
  taken: ReadonlySet<string>,
): string | undefined {
  const { world } = place;
  const stem = (folder.isFlat ? source.stem?.replaceAll('/', '-') : source.stem) ?? '';
  const origin = source.folder?.match(/\.(\w+)[^.]*$/)?.[1] ?? 'rules';
  return [...(RESERVED_STEM.test(stem) ? [] : [stem]), stem.replace(/[^/]*$/, `${origin}-$&`)]
    .map((name) => world.paths.join(folder.path, name + folder.ending))
    .filter((path) => !world.files.stat(path) && !faultOf(place, world, { path }))
    .map((path) => realOf(world, path))
    .find((path) => !taken.has(path.toLowerCase()));
}

function mirrorAt(place: Place, spot: Spot, counterpart: (path: string) => string | undefined): Mirror {
  const { source, folder, path, header, isWhole } = spot;
  const name = labelIn({ place }, source.path);
  const copied = isWhole ? respelledBody({ place, source, path, folder, counterpart }) : undefined;
  const body = copied === undefined ? inert(pointerTo(name, source.condition)) : scopeInWords(source, folder) + copied;
  return { path, source, header, body, copied, text: withStamp({ header, body }, name) };
}
