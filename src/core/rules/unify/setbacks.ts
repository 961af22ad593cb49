// Whether a folder's new files serve each agent as well as the old ones. The judge of all plans cannot tell Unify to keep a
// copy's extra text where it is, so these causes are looked for here first.
import { readText, realOf, type World } from '../../model/world';
import { ADVISED_LINES, lineCount, shorten } from '../../text/figures';
import { oneLine } from '../../text/lines';
import { maskIn } from '../../text/secrets';
import { arrivingText } from '../arrivingText';
import type { Read } from '../hosts/host';
import type { Reading } from '../sync/survey';
import { SHARED_NAME } from './copies';
import { readDocument, statementsOf } from './document';
import type { Folder } from './folder';
import { STANDS_ALONE_UNITS } from './matching';
import { below, isBanned, isToolsBlock, outlineOf, type Passage } from './outline';
import { compareWords, REWORDED } from './rewording';

const MAX_QUOTED = 60;
/** Each of them is compared with each new block. */
const MAX_BLOCKS = 100;

/** The files, and what the repository's agents read of them. */
export interface State {
  readonly world: World;
  readonly reading: Reading;
}

/** The first way in which an agent is worse off, as a clause. `changed` are the copies that gave up text. */
export function setback(folder: Folder, before: State, after: State, changed: readonly string[]): string | undefined {
  const shared = realOf(after.world, folder.sharedPath);
  const isHere = ({ scoped, later }: Read): boolean => !scoped && (!later || folder.dir !== folder.root);
  const known = new Set(
    [...before.reading.values()]
      .flat()
      .filter(isHere)
      .map(({ path }) => realOf(before.world, path)),
  );
  const oldCode = new Set(codeIn(before.world, shared).map(({ key }) => key));
  const newCode = codeIn(after.world, shared).filter(({ key }) => !oldCode.has(key));
  for (const [reader, all] of after.reading) {
    const earlier = before.reading.get(reader) ?? [];
    const [old, now] = [earlier.filter(isHere), all.filter(isHere)];
    const [had, has] = [old, now].map((reads) => new Set(reads.map(({ path }) => realOf(after.world, path))));
    const lost = [...(had ?? [])].find((path) => (changed.includes(path) ? !has?.has(shared) : !has?.has(path)));
    if (lost) return `${reader.name} would no longer get the text of ${folder.label(lost)}`;

    const cut = all.find((read) => read.cut && (read.later || realOf(after.world, read.path) === shared));
    const gaveWhole = old.some((read) => changed.includes(realOf(after.world, read.path)) && !read.cut);
    if (cut && (cutOff(after.world, all) > cutOff(before.world, earlier) || (gaveWhole && !cut.later)))
      return `${folder.label(cut.path)} would be cut off for ${reader.name}, which reads only ${cut.cut?.limit}`;

    const fresh = [...(has ?? [])].find(
      (path) => !known.has(path) && path !== shared && readText(before.world, path) !== undefined,
    );
    if (fresh)
      return `${reader.name} would load ${folder.label(fresh)} in every conversation, since ${SHARED_NAME} names it with an @`;

    const repeatedBefore = repeats(before.world, old);
    const twice = [...repeats(after.world, now)].find(
      ([key, { times }]) => times > (repeatedBefore.get(key)?.times ?? 0),
    );
    if (twice) return `${reader.name} would get "${shorten(oneLine(maskIn(twice[1].passage.text)), MAX_QUOTED)}" twice`;

    const seen = new Set(
      newCode.length > 0 ? old.flatMap(({ path }) => codeIn(before.world, path)).map(({ key }) => key) : [],
    );
    const unseen = newCode.filter(({ key }) => !seen.has(key));
    const rival = [...(has ?? [])].find(
      (path) => has?.has(shared) && path !== shared && !changed.includes(path) && hasRival(after.world, path, unseen),
    );
    if (rival)
      return `${reader.name} would get two versions of a code block, from ${SHARED_NAME} and ${folder.label(rival)}`;

    if (reader.host.id === 'claude-code' && isLonger(longFiles(after.world, now), longFiles(before.world, old)))
      return `Claude Code would load more than the advised ${ADVISED_LINES} lines from ${SHARED_NAME}`;
  }
  return undefined;
}

function codeIn(world: World, path: string): Passage[] {
  return readDocument(world, path).passages.filter(({ kind }) => kind === 'code');
}

/** Whether the file has another version of one of these blocks. */
function hasRival(world: World, path: string, blocks: readonly Passage[]): boolean {
  const own = blocks.length > 0 ? codeIn(world, path).slice(0, MAX_BLOCKS) : [];
  return own.some((one) => blocks.some((block) => compareWords(one, block, REWORDED.nearby)?.relation === 'reworded'));
}

/** In lines, so that backticks around a word are no loss. */
function cutOff(world: World, reads: readonly Read[]): number {
  return reads.reduce(
    (sum, { path, cut }) => sum + (cut ? lineCount(readText(world, path)?.slice(cut.at) ?? '') : 0),
    0,
  );
}

/** The lines of each file that is past the advice. */
function longFiles(world: World, reads: readonly Read[]): number[] {
  return reads
    .map((read) => lineCount(arrivingText(world, 'claude-code', read)))
    .filter((lines) => lines > ADVISED_LINES);
}

/** A long file may take the place of another, but not of one that is far shorter. */
function isLonger(now: readonly number[], old: readonly number[]): boolean {
  return now.length > old.length || Math.max(0, ...now) > Math.max(0, ...old) + ADVISED_LINES;
}

/** The passages that come from several files, and how often each comes again. */
function repeats(world: World, reads: readonly Read[]): Map<string, { passage: Passage; times: number }> {
  const seen = new Map<string, { passage: Passage; times: number }>();
  for (const { path } of reads) {
    const document = readDocument(world, path);
    const blocks = document.passages.filter(isToolsBlock);
    const inBlocks = blocks.flatMap(({ text }) =>
      below(world.parser.run(outlineOf, text.replace(/^.*\n/, '')) ?? document.top),
    );
    const long = [...statementsOf(document), ...inBlocks].filter(
      ({ key, kind }) => key.length >= STANDS_ALONE_UNITS && kind !== 'comment' && !key.includes('agents.md'),
    );
    // A lead stands in both files if each has a part of its list, so it counts only with the same list.
    const keyOf = (one: Passage): string => [isBanned(one), one.key, ...one.children.map(({ key }) => key)].join('\n');
    for (const [key, passage] of new Map(long.map((one) => [keyOf(one), one])))
      seen.set(key, { passage, times: (seen.get(key)?.times ?? -1) + 1 });
  }
  return new Map([...seen].filter(([, { times }]) => times > 0));
}
