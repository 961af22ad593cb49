import { budgetLabel, fitsTarget } from '../../model/budget';
import { type EntryList, entryList, OVERFLOW_DESCRIPTION, overflowNotes } from '../../model/entries';
import type { Memory } from '../../model/memory';
import type { Draft } from '../../plan/draft';
import { splice } from '../../plan/edits';
import { ancestorsOf, type Block, joinBlocks } from '../../text/blocks';
import { count, inWords } from '../../text/figures';
import { findHeader } from '../../text/frontMatter';
import { bomOf, ended, eolOf, withEol } from '../../text/lines';
import { indexOf, insertLines, requireResolved, topOf } from '../listEdits';
import { freePath } from '../names';
import { entryLine, noteHeader } from '../noteText';
import { definitionsIn } from './definitions';
import { type Group, groupsOf, hookFor } from './groups';
import { type Ranked, rank, withWholeProcedures } from './ranking';

const MAX_GAP_LINES = 2;

interface Layout {
  readonly index: string;
  readonly files: readonly { readonly path: string; readonly group: Group; readonly blocks: readonly Block[] }[];
}

/**
 * Takes an index to 80% of both limits by moving lines, verbatim, to files that it links.
 * `keep` holds lines that must stay in view.
 */
export function fitToBudget(draft: Draft, folder: Memory, keep = ''): void {
  const memory = folder.in(draft.world);
  if (!draft.exists(memory.indexPath)) {
    draft.note(`${memory.dir} has no MEMORY.md, so there is nothing to fit.`);
    return;
  }
  const before = memory.loadOf(draft.text(memory.indexPath));
  if (fitsTarget(before)) {
    draft.note(`MEMORY.md already fits: ${budgetLabel(before)}.`);
    return;
  }
  const list = indexOf(draft, memory);
  requireResolved(list, list.path);
  const ranked = rank(draft.world, memory, list, keep);
  const layoutFor = layouts(draft, memory, list, ranked);

  // What a block costs depends on its headings, its neighbours and the links to what moves, so each try is measured.
  let [kept, tooMany] = [0, Math.min(ranked.length, ranked.filter(({ tier }) => tier === 'frame').length + 200) + 1];
  while (tooMany - kept > 1) {
    const middle = Math.floor((kept + tooMany) / 2);
    if (fitsTarget(memory.loadOf(layoutFor(middle).index))) kept = middle;
    else tooMany = middle;
  }
  const { index, files } = layoutFor(kept);
  for (const file of files) writeGroup(draft, list, file);
  draft.write(memory.indexPath, index);

  const names = inWords(files.map(({ path }) => draft.world.paths.basename(path)));
  draft.note(`MEMORY.md goes from ${budgetLabel(before)} to ${budgetLabel(memory.loadOf(index))}.`);
  if (files.length > 0) draft.note(`What does not fit moves, word for word, to ${names}.`);
  if (ranked.slice(0, kept).some(({ tier }) => tier === 'opened'))
    draft.note('Entries whose notes Claude has opened stay ahead of the others.');
  const pinned = ranked.slice(kept).filter(({ tier }) => tier === 'pinned').length;
  if (pinned > 0)
    draft.note(`Even the pinned entries do not all fit: ${count(pinned, 'of them moves', 'of them move')}.`);
}

/** The index and its files, for any number of the best blocks kept. Links go on top, where no growth can cut them. */
function layouts(draft: Draft, memory: Memory, list: EntryList, ranked: readonly Ranked[]): (kept: number) => Layout {
  const { world } = draft;
  const blocks = list.entries.map(({ block }) => block);
  const own = overflowNotes(world, memory).filter(({ content }) => typeof content !== 'string' && content.validUtf8);
  const ownPaths = new Set(own.map(({ path }) => path));
  const existing = new Set(own.map(({ name }) => name.slice(0, -'.md'.length)));
  const withDefinitions = definitionsIn(list);

  return (kept) => {
    const best = withWholeProcedures(list, ranked.slice(0, kept));
    const staying = [...best].map(({ entry }) => entry);
    const stayingBlocks = withDefinitions(staying.map(({ block }) => block));
    const held = new Set(stayingBlocks.flatMap((block) => [...ancestorsOf(block), block]));
    const moved = ranked.filter((other) => !best.has(other) && !held.has(other.entry.block));
    const paths = new Set<string>();
    const files = groupsOf(list, moved, existing).map((group) => {
      const path = reusedOrFree(draft, world.paths.join(memory.dir, `${group.stem}.md`), ownPaths, paths);
      paths.add(path);
      return { path, group, blocks: withDefinitions(group.entries.map(({ block }) => block)) };
    });
    const linked = new Set(
      staying.flatMap(({ references }) => references.filter(({ form }) => form === 'link').map(({ target }) => target)),
    );
    const links = files
      .filter(({ path }) => !linked.has(path))
      .map(({ path, group }) => entryLine(`More: ${group.label}`, world.paths.basename(path), hookFor(list, group)));

    const rest = bomOf(list.text) + joinBlocks(list.text, blocks, stayingBlocks, MAX_GAP_LINES);
    if (links.length === 0) return { index: rest, files };
    // A horizontal rule that has come to be first would be read as front matter, but for the links above it.
    const opensWithRule = list.entries[0]?.block.kind !== 'header' && findHeader(rest) !== undefined;
    const top = opensWithRule ? bomOf(rest).length : topOf(entryList(world, memory, list.path, rest));
    return { index: splice(rest, [insertLines(rest, top, withEol(`${links.join('\n')}\n`, eolOf(list.text)))]), files };
  };
}

/** A note of the user's may have the name that a group wants. */
function reusedOrFree(draft: Draft, wanted: string, own: ReadonlySet<string>, used: ReadonlySet<string>): string {
  const stem = wanted.slice(0, -'.md'.length);
  const reused = [wanted, `${stem}-2.md`].find((path) => own.has(path) && !used.has(path));
  return reused ?? freePath(draft, wanted, (path) => used.has(path));
}

function writeGroup(
  draft: Draft,
  list: EntryList,
  { path, group: { label }, blocks: chosen }: Layout['files'][number],
): void {
  const eol = eolOf(list.text);
  const name = draft.world.paths.basename(path).slice(0, -'.md'.length);
  const start =
    draft.read(path) ??
    withEol(noteHeader(name, `${OVERFLOW_DESCRIPTION} to keep it within budget - ${label}`, 'reference'), eol);
  const blocks = list.entries.map(({ block }) => block);
  const moved = joinBlocks(list.text, blocks, chosen);
  draft.write(path, ended(start, eol) + eol + ended(moved, eol), list.path);
}
