/** A rule goes to every agent. If a copy of it stayed behind in some file, that file's readers would get it twice. */

import { groupBy } from '../../lists';
import { oneLine } from '../../text/lines';
import { gist } from '../../text/statements';
import { chunksOf, textOf } from '../chunks';
import { inclusion, likeness, wordsOf } from '../likeness';
import { within } from './enclosures';
import { withKin } from './families';
import type { Found } from './found';
import { retellingsAmong } from './retellings';

/** The share of words that a line has in common with a copy that has drifted. */
const DRIFTED = 0.8;
/** Lines are compared with those that start alike, and with no more than this many. */
const MAX_COMPARED = 100;

interface Line {
  readonly path: string;
  readonly text: string;
  /** The heading above a line that would move. */
  readonly section?: string;
  /** The copies that it would move with. Undefined if it stays. */
  readonly owner?: readonly Found[];
}

/**
 * Those of the rules that have a copy which stays, reads differently or stands under another label, and their families.
 * Each rule is given as its copies. `texts` are the files that agents load at the start.
 */
export function withStrayCopies(
  rules: readonly (readonly Found[])[],
  texts: ReadonlyMap<string, string>,
): Set<readonly Found[]> {
  const all = rules.flat();
  const moving = rules.flatMap((owner) =>
    owner.flatMap(({ path, passage, section }) =>
      (passage?.items ?? []).map((item): Line => ({ path, text: gist(oneLine(item)), section, owner })),
    ),
  );
  const byPath = groupBy(all, ({ path }) => path);
  const staying = [...texts].flatMap(([path, text]) => linesOutside(path, text, byPath.get(path) ?? []));
  const exact = groupBy([...moving, ...staying], ({ text }) => text);
  const near = groupBy([...staying, ...moving], ({ text }) => startOf(text));
  const bySection = groupBy(moving, ({ section }) => section);
  const retellingsOf = retellingsAmong([...staying, ...moving]);
  const isStray = ({ path, text, section, owner }: Line): boolean => {
    const isElsewhere = (other: Line): boolean => other.path !== path && !areApart(owner, other.owner);
    const copies = exact.get(text) ?? [];
    if (
      copies
        .slice(0, MAX_COMPARED)
        .some((other) => other.owner !== owner && isElsewhere(other) && !owner?.some((one) => one.path === other.path))
    )
      return true;
    const words = wordsOf(text);
    // Two like lines that one file has side by side are two rules.
    const isRival = (other: Line): boolean =>
      isElsewhere(other) &&
      !copies.some((copy) => copy.path === other.path) &&
      !exact.get(other.text)?.some((copy) => copy.path === path);
    const hasRival = (lines: readonly Line[] | undefined, measure: typeof likeness): boolean =>
      (lines ?? [])
        .slice(0, MAX_COMPARED)
        .some((other) => isRival(other) && measure(words, wordsOf(other.text)) >= DRIFTED);
    // Under the same heading, one file often has in brief what another spells out.
    return (
      hasRival(near.get(startOf(text)), likeness) ||
      (Boolean(section) && hasRival(bySection.get(section), inclusion)) ||
      retellingsOf(text).some(isRival)
    );
  };
  return withKin(
    rules,
    moving.filter(isStray).flatMap(({ owner }) => (owner ? [owner] : [])),
  );
}

/** Rules for different files may well say the same. */
function areApart(a?: readonly Found[], b?: readonly Found[]): boolean {
  const [one, other] = [a, b].map((copies) => copies?.[0]?.rule.paths?.join());
  return one !== undefined && other !== undefined && one !== other;
}

function linesOutside(path: string, text: string, found: readonly Found[]): Line[] {
  const chunks = chunksOf(text, { start: 0, end: text.length }).filter(
    ({ kind }) => kind === 'item' || kind === 'text',
  );
  const moving = within(
    chunks,
    found.flatMap(({ span }) => span ?? []),
  );
  return chunks
    .filter((chunk) => !moving.has(chunk))
    .map((chunk) => ({ path, text: gist(oneLine(textOf(text, chunk))) }));
}

function startOf(text: string): string {
  return text.split(' ', 2).join(' ');
}
