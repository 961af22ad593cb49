import * as v from 'valibot';
import { readJson } from './model/jsonFile';
import { explain } from './model/skips';
import type { World } from './model/world';
import { NOTHING_WRITTEN, Refusal } from './refusal';
import { requireKnownFormat } from './storedFormat';

/**
 * One of our own JSON files, or undefined if there is none. A damaged one is refused with `wayOut`, since taking it
 * for empty would hide the damage, and the next write would replace what it still holds.
 */
export function readStored<T>(
  world: World,
  path: string,
  schema: v.GenericSchema<unknown, T>,
  wayOut: string,
): T | undefined {
  const json = readJson(world, path);
  if (json === 'missing') return undefined;
  const damaged = (cause: string): Refusal =>
    new Refusal('bad-input', `${path} cannot be read, because ${cause}. ${wayOut}.${NOTHING_WRITTEN}`);
  if (typeof json === 'string') throw damaged(explain({ code: json }));
  requireKnownFormat(path, json.values);
  const { success, output, issues } = v.safeParse(schema, json.values, { abortEarly: true });
  if (success) return output;
  throw damaged(json.error?.cause ?? faultyKey(issues[0]));
}

/** A clause that names a key, and never its value. */
export function faultyKey(issue: v.BaseIssue<unknown>): string {
  return `"${v.getDotPath(issue)}" is ${issue.input === undefined ? 'missing' : 'not valid'}`;
}
