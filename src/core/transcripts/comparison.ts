import { remember } from '../lists';
import type { Context } from '../model/context';
import type { Delivery } from '../model/delivery';
import { MANAGED_SETTINGS_PATH } from '../model/launch';
import { explain } from '../model/skips';
import { Refusal } from '../refusal';
import { grouped } from '../text/figures';
import type { Loaded, LoadedFile } from './loaded';

export interface Compared {
  readonly path: string;
  readonly when: 'start' | 'on demand';
  readonly verdict: 'same' | 'edited' | 'different';
  readonly reason: string;
  readonly loaded: string | null;
  readonly predicted: string | null;
}

/** When a path last changed, or 0. A file that is moved, restored or linked anew keeps its own time. */
type RecordedAt = (path: string) => number;

interface Pair {
  readonly path: string;
  readonly when: Compared['when'];
  readonly ours?: Delivery;
  readonly theirs?: LoadedFile;
  /** When Claude Code read the file, or would have. */
  readonly time: number;
}

const DECIDES_ON_AGENTS = /CLAUDE(?:\.local)?\.md$/;
const MAX_FILES = 2000;

/** Sets what we predict for the conversation's start and Reads beside what its transcript has. */
export function compare(context: Context, loaded: Loaded, recordedAt: RecordedAt): Compared[] {
  const { world, session, memory } = context;
  const { files, paths } = world;
  if ((loaded.launch?.length ?? 0) + loaded.onDemand.size > MAX_FILES)
    throw new Refusal(
      'bad-input',
      `That conversation loaded more than ${grouped(MAX_FILES)} files, too many to compare.`,
    );
  const pairs = [...launchPairs(context, loaded), ...onDemandPairs(context, loaded)];
  const changedSince = (path: string, time: number): boolean =>
    Math.max(files.stat(path)?.modified ?? 0, recordedAt(path)) > time;
  const isGone = ({ path, theirs }: Pair): boolean => !!theirs && paths.isAbsolute(path) && !files.stat(path);
  const importersOf = (path: string): string[] => {
    const parent =
      context.instructions.find((file) => file.path === path)?.parent?.path ??
      context.skipped.find((skip) => skip.path === path)?.parent;
    return parent ? [parent, ...importersOf(parent)] : [];
  };
  const settings = session.settings.layers.map(({ path }) => path);
  const differing = pairs.filter(({ ours, theirs }) => ours?.text !== theirs?.text);

  const mentions = new Map<Pair, string>();
  const mentionsOf = (pair: Pair): string =>
    remember(mentions, pair, () => pair.theirs?.text.match(/@\S+/g)?.join(' ') ?? '');
  /** Of the pairs so far. */
  const explained = new Set<Pair>();

  /** The change since the conversation that accounts for a pair's difference. */
  const editOf = (pair: Pair): string | undefined => {
    const { path, ours, theirs, time } = pair;
    const isRebuilt = path === memory.indexPath && memory.index?.rebuilt;
    if (isGone(pair) && (!ours || isRebuilt)) return 'It has been deleted since.';
    if (changedSince(path, time)) return `It has been ${theirs ? 'edited' : 'written'} since.`;
    if (ours && theirs && path !== MANAGED_SETTINGS_PATH) return undefined;
    const name = paths.basename(path);
    const mayHaveLedHere = (other: Pair): boolean =>
      (!ours && mentionsOf(other).includes(name)) || (name === 'AGENTS.md' && DECIDES_ON_AGENTS.test(other.path));
    const isShadowed = context.skipped.some((skip) => skip.path === path && skip.code === 'shadowed');
    const others = differing.filter((other) => other !== pair && mayHaveLedHere(other));
    const needsApproval =
      paths.isAbsolute(path) && !paths.contains(session.cwd, path) && ours?.parent && ours.kind !== 'user';
    const deciders = [
      ...importersOf(path),
      ...settings,
      // A settings file that has been deleted shows only in the time of its folder.
      ...(theirs ? [] : [paths.join(session.cwd, '.claude')]),
      ...(isRebuilt ? memory.noteFiles.map((note) => note.path) : []),
      ...(isShadowed
        ? context.instructions.map((file) => file.path).filter((other) => DECIDES_ON_AGENTS.test(other))
        : []),
      ...(needsApproval ? [session.projectList.path] : []),
    ];
    const cause =
      deciders.find((other) => changedSince(other, time)) ??
      others.find((other) => isGone(other) || changedSince(other.path, time) || (!other.ours && explained.has(other)))
        ?.path;
    return cause && `${context.label(cause)}, which decides whether it loads, has changed since.`;
  };

  const misplaced = outOfOrder(context, loaded);
  return pairs.map((pair): Compared => {
    const { path, when, ours, theirs } = pair;
    const texts = { path, when, loaded: theirs?.text ?? null, predicted: ours?.text ?? null };
    const difference = differenceOf(context, pair);
    if (difference) {
      const edit = editOf(pair);
      if (edit) explained.add(pair);
      return { ...texts, verdict: edit ? 'edited' : 'different', reason: edit ?? difference };
    }
    if (when !== 'start' || path !== misplaced) return { ...texts, verdict: 'same', reason: '' };
    // Rules come in the order of the file system, which a rewrite can change, and imports in that of their lines.
    const edited = pairs.some((other) => changedSince(other.path, other.time));
    const reason = `It was loaded at another place in the order${edited ? ', and files have been edited since' : ''}.`;
    return { ...texts, verdict: edited ? 'edited' : 'different', reason };
  });
}

function launchPairs({ launch }: Context, loaded: Loaded): Pair[] {
  return paired('start', launch, loaded.launch ?? [], () => loaded.time ?? 0);
}

/** An edit, a mention or an open file in the editor also loads nested files, so any that could load is accepted. */
function onDemandPairs(context: Context, loaded: Loaded): Pair[] {
  const reads = [...loaded.reads.values()].filter(({ path }) => context.world.paths.isAbsolute(path));
  const triggered = context.afterReads(reads.map(({ path }) => path));
  const possible = context.deferred.map(({ delivery }) => delivery).filter(({ path }) => loaded.onDemand.has(path));
  const timeOf = (path: string): number =>
    reads.find((read) => read.path === triggered.find((file) => file.path === path)?.after)?.time ?? 0;
  return paired('on demand', [...triggered, ...possible], [...loaded.onDemand.values()], timeOf);
}

function paired(
  when: Pair['when'],
  predicted: readonly Delivery[],
  logged: readonly LoadedFile[],
  timeOf: (path: string) => number,
): Pair[] {
  return [...new Set([...logged, ...predicted].map(({ path }) => path))].map((path) => {
    const [ours, theirs] = [predicted.find((file) => file.path === path), logged.find((file) => file.path === path)];
    return { path, when, ours, theirs, time: theirs?.time ?? timeOf(path) };
  });
}

function differenceOf({ skipped }: Context, { path, when, ours, theirs }: Pair): string | undefined {
  if (!theirs) return 'We predict it, but Claude Code did not load it.';
  const skip = skipped.find((other) => other.path === path);
  if (!ours)
    return `Claude Code loaded it, but we ${skip ? `say that it does not load: ${explain(skip)}` : 'do not predict it'}.`;
  // The transcript has a hook's whole output, though only the start of a very long one arrives.
  if (
    when === 'on demand' &&
    ours.truncated &&
    !theirs.truncated &&
    /AGENTS\.md$/.test(path) &&
    theirs.text.startsWith(ours.text)
  )
    return undefined;
  if (ours.text === theirs.text)
    return ours.truncated === theirs.truncated
      ? undefined
      : `Claude Code ${theirs.truncated ? 'cut it, and we do not' : 'did not cut it, and we do'}.`;
  const lines = theirs.text.split('\n');
  const at = ours.text.split('\n').findIndex((line, index) => line !== lines[index]);
  return `The texts differ from line ${at < 0 ? ours.text.split('\n').length + 1 : at + 1} of what was loaded.`;
}

/** The first file that both have, but not at the same place among those. */
function outOfOrder({ launch }: Context, loaded: Loaded): string | undefined {
  const [ours, theirs] = [launch, loaded.launch ?? []].map((list) => [...new Set(list.map(({ path }) => path))]) as [
    string[],
    string[],
  ];
  const shared = ours.filter((path) => theirs.includes(path));
  return theirs.filter((path) => ours.includes(path)).find((path, at) => path !== shared[at]);
}
