// Takes out of a file what its agent gets from the shared file too. The rest of its text stays where it is.
import type { Comparison } from './comparison';
import type { Copy } from './copies';
import type { Folder } from './folder';
import { choosing, respelling } from './giving';
import { join } from './joining';
import { above, isHeading, isStatement, type Passage, sizeOf } from './outline';
import { leaveRemainder, withCompanions } from './remainder';
import type { Difference, Setting } from './setting';

/** With this share of a file repeated, the rest is a few additions, which lose nothing by standing alone. */
const MOSTLY = 0.75;

/** A copy that leans on the shared file may have kept its own wording in an earlier run, so the user can still choose. */
export function dropRepeats(folder: Folder, file: Copy, comparison: Comparison, setting: Setting): Difference[] {
  const { copy, shared, matches, own, pointers, outdated, leans, isImported, general } = comparison;
  const lacksImport = file.kind === 'importer' && !isImported && !setting.getsShared.now;
  const dropped = new Set([...outdated, ...(lacksImport ? pointers : [])]);
  const { choose, differences } = choosing(file, setting);
  const joined = join({
    shared,
    copy,
    matches,
    own,
    dropped,
    moves: false,
    choose: leans ? choose : () => 'both',
    respell: respelling(folder, file, comparison, setting),
  });
  folder.edit(shared, joined.edits, copy);
  const stays = withCompanions(new Set([...joined.stays, ...pointers.filter((one) => !dropped.has(one))]));
  const texts = copy.passages.filter((one) => (isStatement(one) || one.kind === 'block') && !copy.boilerplate.has(one));
  // A file is not riddled with gaps for the sake of a few lines, unless it is this change that doubles them.
  if (setting.getsShared.before) {
    const isAddition = file.kind === 'importer' && leans;
    const isDocument = !isAddition && sizeOf(texts.filter((one) => !stays.has(one))) < MOSTLY * general;
    for (const passage of boundTo(stays, texts, isDocument)) stays.add(passage);
  }
  const needed = new Set([...stays].flatMap((one) => [one, ...above(one)]));
  if (texts.every((one) => needed.has(one)) && !(lacksImport && leans)) return differences;
  for (const passage of copy.passages) if (passage.kind === 'title') stays.add(passage);
  if (leans && !lacksImport && outdated.length === 0) folder.reduce(copy, stays);
  else leaveRemainder(folder, file, comparison, setting, stays);
  return differences;
}

/** Those of `texts` that share a table or a list with what stays, or in a document of its own, a section. */
function boundTo(stays: ReadonlySet<Passage>, texts: readonly Passage[], isDocument: boolean): Passage[] {
  const inUse = new Set([...stays].flatMap(above));
  const torn = new Set([...stays].filter(isInSeries).map(({ parent }) => parent));
  const isInTorn = (one: Passage): boolean => torn.has(one.parent);
  return texts.filter((one) => (isDocument && !isInSpentSection(one, inUse)) || [one, ...above(one)].some(isInTorn));
}

/** A table or a list with a lead-in would seem complete without some of its lines. */
function isInSeries({ parent }: Passage): boolean {
  return parent?.kind === 'table' || parent?.kind === 'lead';
}

/** What stands under a bold label is only a part of its section. */
function isInSpentSection(passage: Passage, inUse: ReadonlySet<Passage>): boolean {
  const section = above(passage).findLast(isHeading);
  return section !== undefined && !inUse.has(section);
}
