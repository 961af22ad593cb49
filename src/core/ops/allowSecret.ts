import { dataDir } from '../model/ownData';
import { allowedPath, readAllowed, secretsIn } from '../model/secrets';
import type { Draft } from '../plan/draft';
import { Refusal } from '../refusal';
import { inWords } from '../text/figures';
import { Lines, type Range } from '../text/spans';
import { setJson } from './jsonEdits';

const PRIVATE = 0o600;
const MAX_NAMED = 5;

/**
 * Records that the one value within `range` is no secret, and returns its line, from 1. `sharedFolder` gets the value
 * too, so that all who sync a project's rules write the same blocks.
 */
export function allowSecret(draft: Draft, path: string, range: Range, sharedFolder?: string): number {
  const { world } = draft;
  const text = draft.text(path);
  const lines = new Lines(text);
  const [from, to] = [lines.offset(range.start), lines.offset(range.end)];
  const found = (secretsIn(world, text) ?? []).filter(({ start, end }) => start <= to && from < end);
  const values = new Set(found.map(({ start, end }) => text.slice(start, end)));
  const places = found.map(({ start }) => lines.position(start));
  const [[value], [place]] = [values, places];
  if (value === undefined || place === undefined)
    throw new Refusal(
      'bad-input',
      `Nothing is taken for a secret at that place in ${path}. It may be allowed already.`,
    );
  if (values.size > 1) {
    const named = places.slice(0, MAX_NAMED).map(({ line, character }) => `${line + 1}:${character + 1}`);
    throw new Refusal(
      'bad-input',
      `${path} has several such values, at ${inWords(named)}. Name one, as FILE:LINE:COLUMN.`,
    );
  }

  const ownPath = allowedPath(world, dataDir(world));
  if (!draft.exists(ownPath)) draft.writeWithMode(ownPath, '{\n  "format": 1,\n  "values": []\n}\n', PRIVATE);
  for (const folder of new Set([dataDir(world), sharedFolder ?? []].flat())) {
    if (readAllowed(world, folder).includes(value)) continue;
    setJson(draft, allowedPath(world, folder), ['format'], 1);
    setJson(draft, allowedPath(world, folder), ['values', -1], value);
  }
  draft.note('From now on this value is synced, and given to connected apps, wherever it stands.');
  return place.line + 1;
}
