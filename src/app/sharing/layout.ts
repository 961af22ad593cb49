import * as v from 'valibot';
import { parseJson } from '../../core/model/jsonFile';
import type { World } from '../../core/model/world';
import { Refusal } from '../../core/refusal';
import { isPortable, type LeftOut, type Texts } from '../../core/sharing/files';
import { Identity } from '../../core/sharing/identity';
import { BRANCH, type Tree } from '../../host/sharing/remote';

// The branch holds `memlens.json`, `personal/…`, and `projects/NAME/…` with a `project.json` in each.

export const PERSONAL = 'personal';
const MARK = 'memlens.json';
const CARD = /^(projects\/[^/\s]+)\/project\.json$/;
const Card = v.object({ format: v.literal(1), name: v.string(), ...Identity.entries });

/** What the remote says of a project. */
export type Card = v.InferOutput<typeof Card>;

export function nameOf(key: string): string {
  return key.replace(/^projects\//, '');
}

export function isLayoutFile(path: string): boolean {
  return path === MARK || CARD.test(path);
}

/** By key. Refuses a branch that is not ours to write. */
export function cardsIn(world: World, tree: Tree, isNew: boolean): Map<string, Card> {
  const valuesAt = (path: string): Record<string, unknown> => parseJson(world, tree.get(path) ?? '').values;
  if (!isNew && valuesAt(MARK).format !== 1) {
    const what = tree.has(MARK)
      ? 'a later release of Memory Lens. Update this one'
      : 'something else. Name another remote';
    throw new Refusal('remote', `The remote's branch "${BRANCH}" was written by ${what}.`);
  }
  return new Map(
    [...tree.keys()].flatMap((path) => {
      const [key, card] = [CARD.exec(path)?.[1], v.safeParse(Card, valuesAt(path))];
      return key && card.success ? [[key, card.output] as const] : [];
    }),
  );
}

/** The files that go with a push, besides memory. */
export function layoutFiles(isNew: boolean, cards: ReadonlyMap<string, Card>): [string, string][] {
  const json = (value: object): string => `${JSON.stringify(value, undefined, 2)}\n`;
  return [
    ...(isNew ? [[MARK, json({ format: 1 })] satisfies [string, string]] : []),
    ...[...cards].map(([key, card]): [string, string] => [`${key}/project.json`, json(card)]),
  ];
}

export function folderIn(tree: Tree, key: string): { texts: Texts; leftOut: LeftOut } {
  const [texts, leftOut] = [new Map<string, string>(), new Map<string, string>()];
  for (const [path, text] of tree) {
    if (!path.startsWith(`${key}/`) || !path.endsWith('.md')) continue;
    const name = path.slice(key.length + 1);
    if (!isPortable(name)) leftOut.set(name, 'is no name for a note, so it stays on the remote');
    else if (text === undefined) leftOut.set(name, 'is no UTF-8 text of up to 4 MiB on the remote');
    else texts.set(name, text);
  }
  return { texts, leftOut };
}
