import * as v from 'valibot';
import { orRefusal, Refusal } from '../refusal';
import { readStored } from '../storedFile';
import { type Allowed, findSecrets, type Secret, withoutAllowed } from '../text/secrets';
import { dataDir } from './ownData';
import type { World } from './world';

export const AllowedValues = v.object({ format: v.literal(1), values: v.array(v.string()) });

/**
 * The secrets of a whole text, in order, less the values that the user has allowed. Undefined if the search takes too
 * long. The list in `folder` counts beside the user's own.
 */
export function secretsIn(world: World, text: string, folder?: string): readonly Secret[] | undefined {
  const found = world.parser.run(findSecrets, text);
  return found?.length ? withoutAllowed(text, found, allowedValues(world, folder)) : found;
}

/** A damaged list allows nothing, and the `invalid-config` check reports it. */
export function allowedValues(world: World, folder?: string): Allowed {
  const lists = [dataDir(world), folder ?? []].flat().map((dir) => orRefusal(() => readAllowed(world, dir)));
  return new Set(lists.flatMap((list) => (list instanceof Refusal ? [] : list)));
}

export function allowedPath({ paths }: World, folder: string): string {
  return paths.join(folder, 'not-secrets.json');
}

/** Refuses a damaged list. */
export function readAllowed(world: World, folder: string): string[] {
  return readStored(world, allowedPath(world, folder), AllowedValues, 'Mend or delete it')?.values ?? [];
}
