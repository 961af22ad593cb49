import { findSecrets, type Secret } from '../text/secrets';
import type { World } from './world';

/** The secrets of a whole text, in order. Undefined if the search takes too long. */
export function secretsIn(world: World, text: string): readonly Secret[] | undefined {
  return world.parser.run(findSecrets, text);
}
