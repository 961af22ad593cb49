import { MAX_FILE_BYTES } from '../model/world';
import { conflictLine } from '../plan/conflicts';
import { generatorOf } from './generated';
import type { Place } from './place';

/** Why no text may be moved or copied out of a file, whatever it says, as a clause. */
export function whyOffLimits({ world, root, objection }: Place, path: string): string | undefined {
  const generator = generatorOf(world, root, path);
  if (generator) return `${generator} generates it`;
  const cause = objection(path);
  if (cause) return `it ${cause}`;
  const content = world.files.read(path, MAX_FILE_BYTES);
  if (typeof content === 'string') return undefined;
  if (!content.validUtf8) return 'it is not valid UTF-8';
  return conflictLine(content.text) === undefined ? undefined : 'it has a merge conflict';
}
