import { findConfig } from '../../core/model/config';
import { findCheckout, slugOf } from '../../core/model/locations';
import { isFolder, realOf } from '../../core/model/world';
import { Refusal } from '../../core/refusal';
import { count } from '../../core/text/figures';
import { type Compared, compare } from '../../core/transcripts/comparison';
import { foldersOfProject } from '../../core/transcripts/folders';
import { Loaded } from '../../core/transcripts/loaded';
import { listChanges } from '../../host/history/undo';
import { movedSince } from '../../host/moves';
import { inTurns, type Steps } from '../../host/steps';
import { conversationsIn, type TranscriptFile } from '../../host/transcripts/conversations';
import { Tail } from '../../host/transcripts/tail';
import type { ComparisonReport } from '../../protocol/transcripts';
import { journalOf } from '../history/recording';
import { summaryOf } from '../history/reports';
import type { Snapshot } from '../snapshot';

const MAX_CANDIDATES = 200;

/** `args` are those that `claude` was started with, as far as its transcript does not show them. */
export async function comparisonReport(
  snapshot: Snapshot,
  start: string,
  args: readonly string[] = [],
): Promise<ComparisonReport> {
  const { world } = snapshot;
  for (const file of candidates(snapshot, start, args)) {
    const loaded = await inTurns(read(file));
    if (!loaded.start || !(loaded.answered || loaded.launch) || !isFolder(world, loaded.start)) continue;
    const context = snapshot.context(loaded.start, [...loaded.flags, ...args]);
    const recorded = new Map(
      listChanges(journalOf(snapshot))
        .map(summaryOf)
        .reverse()
        .flatMap(({ paths, written }) => paths.map((path) => [path, Date.parse(written)])),
    );
    const files = compare(context, loaded, (path) =>
      Math.max(recorded.get(realOf(world, path)) ?? 0, movedSince(path, file.path)),
    );
    return {
      transcript: file.path,
      conversation: file.conversation,
      start: loaded.start,
      time: new Date(loaded.time ?? file.modified).toISOString(),
      version: loaded.version ?? null,
      summary: summarise(files),
      advice: files.some(({ verdict }) => verdict === 'different') ? adviceOn(loaded) : null,
      files: files.map((compared) => ({ ...compared, label: context.label(compared.path) })),
    };
  }
  throw new Refusal(
    'bad-path',
    `No conversation of ${start} has left a transcript in ${findConfig(world).projectsDir}. Send Claude Code one message there, and compare again.`,
  );
}

/** Newest first: those that started in this very folder, and then the project's others. */
function candidates(snapshot: Snapshot, start: string, args: readonly string[]): TranscriptFile[] {
  const { world, sources } = snapshot;
  const { cwd, projectRoot, config } = snapshot.context(snapshot.requireFolder(start), args).session;
  const own = world.paths.child(config.projectsDir, slugOf(cwd));
  const files = [...new Set([own, ...foldersOfProject(world, sources.startIn, slugOf(projectRoot))])]
    .flatMap(conversationsIn)
    .sort((a, b) => b.modified - a.modified);
  // Two paths can share a slug, so a folder may hold another project's transcripts.
  const rankOf = ({ path }: TranscriptFile): number => {
    const from = sources.startOf(path);
    if (from === undefined || !world.paths.isAbsolute(from)) return 2;
    return world.paths.same(from, cwd) ? 0 : findCheckout(world, from).projectRoot === projectRoot ? 1 : 2;
  };
  const ranked = files.slice(0, MAX_CANDIDATES).map((file) => ({ file, rank: rankOf(file) }));
  return ranked
    .filter(({ rank }) => rank < 2)
    .sort((a, b) => a.rank - b.rank)
    .map(({ file }) => file);
}

function* read({ path }: TranscriptFile): Steps<Loaded> {
  const [tail, loaded] = [new Tail(path), new Loaded()];
  for (let lines = tail.next(); lines; lines = tail.next()) {
    loaded.take(lines);
    yield;
  }
  return loaded;
}

function summarise(files: readonly Compared[]): string {
  const [same, edited, different] = (['same', 'edited', 'different'] as const).map(
    (wanted) => files.filter(({ verdict }) => verdict === wanted).length,
  ) as [number, number, number];
  const rest = `${count(same, 'file is', 'files are')} the same${edited > 0 ? `, and ${count(edited, 'has', 'have')} been edited since` : ''}.`;
  if (different === 0)
    return files.length === 0 ? 'No difference: nothing was loaded, as we predict.' : `No difference: ${rest}`;
  return `${count(different, 'real difference')}; ${rest}`;
}

function adviceOn({ launch }: Loaded): string {
  const unlogged = launch
    ? ''
    : 'This transcript lists no file at all, so its version of Claude Code may not log them. ';
  return `${unlogged}A transcript shows neither variables nor flags such as --setting-sources. If the conversation had none, Claude Code loads in a way that Memory Lens does not know.`;
}
