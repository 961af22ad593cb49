import * as v from 'valibot';
import { Refusal } from '../../core/refusal';
import type { LeftOut, Texts } from '../../core/sharing/files';
import { Identity } from '../../core/sharing/identity';
import { isPortable, KEY } from '../../core/sharing/names';
import { Notices, type NumberedNotice } from '../../core/sharing/notices';
import { FROM_LATER_RELEASE, isFromLaterRelease } from '../../core/storedFormat';
import { parseBoundedJson } from '../../core/text/boundedJson';
import { withoutBom } from '../../core/text/lines';
import { BRANCH, type Tree } from '../../host/sharing/remote';

// The branch holds `memlens.json`, `personal/…`, and `projects/NAME/…` with a `project.json` in each.
// A folder has a `notices.json` once there is something to tell of it.

export const MARK = 'memlens.json';
const NOTICES = 'notices.json';
const Mark = v.object({ format: v.literal(1) });
const Card = v.object({ format: v.literal(1), name: v.string(), ...Identity.entries });

/** What the remote says of a project. */
export type Card = v.InferOutput<typeof Card>;

export function nameOf(key: string): string {
  return key.replace(/^projects\//, '');
}

export function keyNamed(name: string): string {
  return `projects/${name}`;
}

export function isLayoutFile(path: string): boolean {
  return path === MARK || keyOfCard(path) !== undefined;
}

/** By key. Refuses a branch that is not ours to write. */
export function cardsIn(tree: Tree, isNew: boolean): Map<string, Card> {
  if (!isNew && !v.is(Mark, storedIn(tree, MARK))) {
    const why = tree.has(MARK)
      ? `has a damaged ${MARK}. Restore that from the branch's history`
      : 'was written by something else. Name another remote';
    throw new Refusal('remote', `The remote's branch "${BRANCH}" ${why}.`);
  }
  return new Map(
    [...tree.keys()].flatMap((path) => {
      const [key, card] = [keyOfCard(path), v.safeParse(Card, storedIn(tree, path))];
      return key && card.success ? [[key, card.output] as const] : [];
    }),
  );
}

/** A note for each project whose card is damaged, and which therefore cannot be matched. */
export function damagedCards(tree: Tree, cards: ReadonlyMap<string, Card>): string[] {
  return [...tree.keys()].flatMap((path) => {
    const key = keyOfCard(path);
    return key && !cards.has(key)
      ? `The remote's ${path} is damaged. Its notes stay, and the next sync from a machine that has that project mends it. To get it here: --add DIR --as ${nameOf(key)}`
      : [];
  });
}

/** The files that go with a push, besides memory. */
export function layoutFiles(isNew: boolean, cards: ReadonlyMap<string, Card>): [string, string][] {
  return [
    ...(isNew ? [[MARK, json({ format: 1 })] satisfies [string, string]] : []),
    ...[...cards].map(([key, card]): [string, string] => [`${key}/project.json`, json(card)]),
  ];
}

/** A damaged file tells nothing, so the deletions that it named are asked about. */
export function noticesIn(tree: Tree, key: string): NumberedNotice[] {
  const { success, output } = v.safeParse(Notices, storedIn(tree, `${key}/${NOTICES}`));
  return success ? output.notices : [];
}

export function noticesFile(key: string, notices: readonly NumberedNotice[]): [string, string] {
  return [`${key}/${NOTICES}`, json({ format: 1, notices })];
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

function json(value: object): string {
  return `${JSON.stringify(value, undefined, 2)}\n`;
}

function storedIn(tree: Tree, path: string): unknown {
  const stored = parseBoundedJson(withoutBom(tree.get(path) ?? ''));
  if (isFromLaterRelease(stored)) throw new Refusal('remote', `The remote's ${path} ${FROM_LATER_RELEASE}.`);
  return stored;
}

function keyOfCard(path: string): string | undefined {
  const [, name = ''] = /^projects\/(.*)\/project\.json$/.exec(path) ?? [];
  return KEY.test(name) ? keyNamed(name) : undefined;
}
