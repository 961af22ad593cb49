import { Refusal } from '../../core/refusal';
import { withoutCredentials } from '../../core/sharing/identity';
import { PERSONAL } from '../../core/sharing/names';
import { syncDir } from '../../core/sharing/syncState';
import { maskIn } from '../../core/text/secrets';
import { hashOf } from '../../host/hash';
import { Lock } from '../../host/history/lock';
import { Remote } from '../../host/sharing/remote';
import { SyncStore } from '../../host/sharing/state';
import type { FileText } from '../../protocol/changes';
import type { DeletionAnswers, FolderReport, SharingReport, SyncChoices } from '../../protocol/sharing';
import { recover } from '../changes/changes';
import { fileTexts } from '../changes/fileTexts';
import { joinedSummary } from '../changes/judging/judgedPlan';
import { masked } from '../changes/masked';
import { requireAsPreviewed, tokenOf } from '../changes/tokens';
import type { Look } from '../changes/writing';
import { journalOf } from '../history/recording';
import { Carrier, saying } from './carrier';
import { Choosing } from './choosing';
import { cardsIn, damagedCards, isLayoutFile, nameOf } from './layout';
import { requireNoProjectsOwn } from './ownRepository';
import { LocalProjects } from './projects';
import { type Exchange, planRound, type Round, summaryOfRound } from './round';

const NO_REMOTE = 'Name a private git remote first, and what travels: memlens sync --remote URL --personal --add DIR';
const NOTHING_CHOSEN =
  'Nothing is chosen to travel yet. Add --personal for personal memory, or --add DIR for a project.';

interface SyncRequest extends SyncChoices, DeletionAnswers {
  readonly start: string;
  readonly write?: boolean;
  /** The token of a preview. */
  readonly expect?: string;
}

/** Fetches, merges into the local folders, and pushes. A folder's first push is only shown, unless it has been before. */
export function syncMemory(look: Look, request: SyncRequest): Promise<SharingReport> {
  const snapshot = look();
  const store = new SyncStore(syncDir(snapshot.world));
  return Lock.hold(journalOf(snapshot), (lock) => sync(look, store, lock, request), store.dir);
}

async function sync(look: Look, store: SyncStore, lock: Lock, request: SyncRequest): Promise<SharingReport> {
  const state = store.read();
  const chosenBefore = state.folders.length;
  const recovered = request.write ? await recover(look()) : [];
  const snapshot = look();
  const local = new LocalProjects(snapshot, request.start);
  const choosing = new Choosing(snapshot, local, state);
  choosing.remove(request);
  // Stopping a folder must work offline too.
  if (request.write && state.folders.length < chosenBefore) store.save(state);
  if (request.remote !== undefined) choosing.setRemote(request.remote, request.start);
  if (!state.remote) throw new Refusal('bad-input', NO_REMOTE);
  const added = (request.add ?? []).map(({ dir }) => local.rootOf(snapshot.requireFolder(dir)));
  requireNoProjectsOwn(snapshot.world, state.remote, {
    chosen: [...added, ...state.folders.flatMap(({ root }) => root ?? []), local.rootOf(request.start)],
    known: local.roots,
  });

  const remote = new Remote(store.repository, state.remote);
  const carrier = new Carrier(look, lock, store, state, remote, request.start);
  const head = await remote.fetch().catch(saying('No note was changed.'));
  await carrier.settle(head);
  const layout = await remote.read(head, isLayoutFile);
  const cards = cardsIn(layout, !head);
  choosing.add(request, cards);
  const doubts = choosing.doubts(cards);
  const doubted = state.folders.filter(({ key }) => doubts.some(({ name }) => name === nameOf(key)));
  const folders = state.folders.filter((chosen) => !doubted.includes(chosen));
  const answer = request.confirmDeletions ? 'confirm' : request.cancelDeletions ? 'cancel' : undefined;
  const terms = { folders, doubted, answer } as const;

  const planned = await planRound(look(), remote, head, terms, () => lock.check());
  const { exchanges } = planned;
  const markOf = ({ chosen, progress }: Exchange): string =>
    hashOf(JSON.stringify([state.remote, chosen.key, progress.dir]));
  const sending = exchanges.filter(({ outgoing }) => outgoing.size > 0);
  const isUnseen = sending.some((exchange) => !state.previewed.includes(markOf(exchange)));
  const firstPush = isUnseen || sending.some(({ chosen }) => !chosen.progress?.base);
  state.previewed = [...new Set([...state.previewed, ...exchanges.map(markOf)])];
  const token = tokenOf(exchanges.map(({ merged, outgoing }) => [merged.plan.changes, [...outgoing]]));
  const written = request.write === true && !isUnseen;
  if (written) requireAsPreviewed(token, request.expect, 'here or on the remote, so nothing was synced');
  if (written) await carrier.carry(head, choosing.newCards(cards, folders), terms);
  else if (isUnseen) store.save({ ...store.read(), previewed: state.previewed });

  const rounds = written ? carrier.rounds : [planned];
  const incoming = rounds.flatMap((round) => round.exchanges).flatMap(({ merged }) => merged.plan.changes);
  let changes: FileText[] | undefined;
  const notes = rounds.flatMap((round) => round.notes);
  // Someone who is setting a machine up wants to know what else there is. A daily sync does not repeat it.
  const isSettingUp = !written || request.remote !== undefined || state.folders.length === 0;
  const unmatched = isSettingUp ? choosing.unmatched(cards, await remote.has(head, PERSONAL)) : [];
  if (state.folders.length + unmatched.length === 0) notes.push(NOTHING_CHOSEN);
  return {
    title: `Sync with ${maskIn(withoutCredentials(state.remote))}`,
    folders: state.folders.flatMap(({ key }) => reportOf(rounds, key, choosing.matches.get(key))),
    // Masking takes long, and the text of a sync that is made shows no file.
    get changes(): FileText[] {
      changes ??= masked(fileTexts(incoming));
      return changes;
    },
    summary: written ? joinedSummary(carrier.summaries) : summaryOfRound(snapshot, request.start, planned),
    notes: [...new Set([...recovered, ...damagedCards(layout, cards), ...choosing.notes, ...notes])].map((note) =>
      maskIn(note),
    ),
    unmatched,
    doubts,
    skipped: rounds.at(-1)?.skipped,
    firstPush,
    token,
    written,
    ids: carrier.ids,
  };
}

/** Over all rounds. Only the last one's files went out. */
function reportOf(rounds: readonly Round[], key: string, matchedBy?: string): FolderReport[] {
  const reports = rounds.flatMap((round) => round.reports.get(key) ?? []);
  return reports.slice(-1).map((last) => ({
    ...last,
    matchedBy: matchedBy ?? null,
    incoming: [...new Set(reports.flatMap(({ incoming }) => incoming))],
    deleted: reports.flatMap(({ deleted }) => deleted),
    conflicts: reports.flatMap(({ conflicts }) => conflicts),
    movedOutOfView: reports.flatMap(({ movedOutOfView }) => movedOutOfView),
  }));
}
