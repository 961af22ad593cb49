import { OVERFLOW_DESCRIPTION, OVERFLOW_PREFIX } from '../../model/entries';
import { type FileReference, fileReferences, type Location } from '../../model/fileReferences';
import { importLinks } from '../../model/importLinks';
import { INDEX_NAME } from '../../model/notes';
import type { World } from '../../model/world';

const NAMES_NOTE = /@(?:\\ |[^\s@]){0,1000}\.md/i;

/** A text, and what its references mean where it stands. */
export interface Passage extends Location {
  readonly text: string;
  readonly references: readonly FileReference[];
  /** Set for an index, and for a file that continues one. */
  readonly isList: boolean;
}

/** Two passages with one text have their references in the same order, wherever they stand. */
export function passageAt(world: World, location: Location, text: string): Passage {
  const name = world.paths.basename(location.path);
  // An @ in a note loads nothing, and is no more than a mention, which matters only if it names a note.
  const mayImport = !location.memory || NAMES_NOTE.test(text);
  const imports = (mayImport ? importLinks(world, location.path, text) : []).map(
    (link): FileReference => ({ ...link, form: 'import' }),
  );
  return {
    ...location,
    text,
    references: [...fileReferences(world, location, text), ...imports],
    isList: name === INDEX_NAME || (name.startsWith(OVERFLOW_PREFIX) && text.includes(OVERFLOW_DESCRIPTION)),
  };
}

/** For a part of a file. A line end is put on top, which keeps a leading --- from being read as front matter. */
export function partAt(world: World, location: Location, text: string): Passage {
  return passageAt(world, location, `\n${text}`);
}
