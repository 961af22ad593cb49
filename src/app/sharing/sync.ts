import { shrinkAlerts } from '../../core/history/alerts';
import { dataDir } from '../../core/model/ownData';
import { Refusal } from '../../core/refusal';
import { withoutCredentials } from '../../core/sharing/identity';
import { hashOf } from '../../host/hash';
import { Lock } from '../../host/history/lock';
import { Remote } from '../../host/sharing/remote';
import { type State, SyncStore } from '../../host/sharing/state';
import type { Writer } from '../../host/writing/writer';
import type { FolderReport, SharingReport, SyncChoices } from '../../protocol/sharing';
import { recover } from '../changes/changes';
import { fileTexts } from '../changes/fileTexts';
import { type Look, withWriter, write } from '../changes/writing';
import { journalOf } from '../history/recording';
import { Choosing } from './choosing';
import { type Card, cardsIn, isLayoutFile, layoutFiles, PERSONAL } from './layout';
import { LocalProjects } from './projects';
import { type Exchange, planRound } from './round';

/** For a remote that other machines keep pushing to. */
const MAX_ROUNDS = 5;
const MAX_ALERTS = 10;

export interface SyncRequest extends SyncChoices {
  readonly start: string;
  readonly write?: boolean;
  /** The token of a preview. */
  readonly expect?: string;
}

/** Fetches, merges into the local folders, and pushes. A folder's first push is only shown, unless it has been before. */
export function syncMemory(look: Look, request: SyncRequest): Promise<SharingReport> {
  const snapshot = look();
  const store = new SyncStore(dataDir(snapshot.world));
  return Lock.hold(journalOf(snapshot), (lock) => new Sync(look, store, lock).run(request), store.dir);
}

/**
 * A folder's `base` moves on only after its files have, and again after the push. Each of those steps is announced in
 * the state first, so that the next run can tell whether a kill came before it or after.
 */
class Sync {
  private readonly state: State;
  private readonly done: Exchange[] = [];
  private readonly ids: string[] = [];

  constructor(
    private readonly look: Look,
    private readonly store: SyncStore,
    private readonly lock: Lock,
  ) {
    this.state = store.read();
  }

  async run(request: SyncRequest): Promise<SharingReport> {
    const { state, store } = this;
    const recovered = request.write ? await recover(this.look()) : [];
    const snapshot = this.look();
    const local = new LocalProjects(snapshot, request.start);
    const choosing = new Choosing(snapshot, local, state);
    choosing.remove(request);
    // Stopping a folder must work offline too.
    if (request.write && state.folders.length < store.read().folders.length) store.save(state);
    if (request.remote !== undefined) choosing.setRemote(request.remote, request.start);
    if (!state.remote)
      throw new Refusal(
        'bad-input',
        'Name a private git remote first, and what travels: memlens sync --remote URL --personal --add DIR',
      );
    const remote = new Remote(store.repository, state.remote);
    const head = await remote.fetch().catch(saying('No note was changed.'));
    await this.settle(remote, head);
    const cards = cardsIn(snapshot.world, await remote.read(head, isLayoutFile), !head);
    choosing.add(request, cards);

    const { exchanges, notes } = await planRound(this.look(), remote, head, state.folders, () => this.lock.check());
    const unseen = exchanges.filter((exchange) => !state.previewed.includes(this.previewMark(exchange)));
    const firstPush = unseen.some(({ outgoing }) => outgoing.size > 0);
    state.previewed.push(...unseen.map((exchange) => this.previewMark(exchange)));
    const isFirst = exchanges.some(({ chosen, outgoing }) => outgoing.size > 0 && !chosen.progress?.base);
    const token = tokenOf(exchanges);
    const written = request.write === true && !firstPush;
    if (written && request.expect !== undefined && request.expect !== token)
      throw new Refusal(
        'stale',
        'Memory has changed since this preview, here or on the remote, so nothing was synced. Preview it again.',
      );
    if (written) {
      const newCards = new Map(
        state.folders.flatMap(({ key, root }): [string, Card][] =>
          root && !cards.has(key)
            ? [[key, { format: 1, name: snapshot.world.paths.basename(root), ...local.identityOf(root) }]]
            : [],
        ),
      );
      await this.exchange(remote, head, newCards);
    } else if (firstPush) store.save({ ...store.read(), previewed: state.previewed });

    const shown = written ? this.done : exchanges;
    const hasPersonal = !state.folders.some(({ key }) => key === PERSONAL) && (await remote.has(head, PERSONAL));
    return {
      title: `Sync with ${withoutCredentials(state.remote)}`,
      folders: state.folders.flatMap(({ key }) => reportOf(shown, key, choosing.matches.get(key))),
      changes: fileTexts(shown.flatMap(({ merged }) => merged.plan.changes)),
      notes: [...new Set([...recovered, ...choosing.notes, ...notes])],
      unmatched: written
        ? []
        : [...(hasPersonal ? [{ name: PERSONAL, project: null, matchedBy: null }] : []), ...choosing.unmatched(cards)],
      firstPush: firstPush || isFirst,
      token,
      written,
      ids: this.ids,
    };
  }

  private async exchange(remote: Remote, first: string | undefined, cards: ReadonlyMap<string, Card>): Promise<void> {
    const { state } = this;
    let head = first;
    for (let round = 1; ; round++) {
      const exchanges = await withWriter(this.look, (writer) => this.takeIn(writer, remote, head));
      const files = new Map([...layoutFiles(!head, cards), ...exchanges.flatMap(({ outgoing }) => [...outgoing])]);
      if (files.size === Number(!head)) return;
      const commit = await remote.commit(head, files);
      state.pushing = { commit, keys: exchanges.map(({ chosen }) => chosen.key) };
      await this.save();
      const failure = await remote.push(commit).catch((error: Refusal) => error);
      const waits = saying('What came in is merged, and your own changes wait here for the next sync.');
      const now = failure ? await remote.fetch().catch(() => waits(failure)) : commit;
      const hasLanded = await remote.leadsTo(commit, now);
      await this.settle(remote, now);
      await this.save();
      if (hasLanded || !failure) return;
      if (now === head || round === MAX_ROUNDS) waits(failure);
      cardsIn(this.look().world, await remote.read(now, isLayoutFile), !now);
      head = now;
    }
  }

  /** Plans again under the writer's lock. Each folder is a change of its own, which can be reverted alone. */
  private async takeIn(writer: Writer, remote: Remote, head: string | undefined): Promise<Exchange[]> {
    const { state } = this;
    const snapshot = this.look();
    const { exchanges } = await planRound(snapshot, remote, head, state.folders, () => writer.lock.check());
    for (const exchange of exchanges) {
      const { chosen, merged, progress } = exchange;
      if (merged.plan.changes.length > 0) {
        state.writing = { key: chosen.key, afterChange: writer.journal.lastId(), progress };
        await this.save();
        const id = await write(writer, snapshot, merged.plan, {
          author: 'sync',
          via: 'sync',
          alerts: alertsOn(exchange),
        });
        this.ids.push(id ?? '');
      }
      [chosen.progress, state.writing] = [progress, undefined];
      this.done.push(exchange);
    }
    await this.save();
    return exchanges;
  }

  /** Finds out what became of a step that was announced. */
  private async settle(remote: Remote, head: string | undefined): Promise<void> {
    const { state } = this;
    const { writing, pushing } = state;
    const wasWritten =
      writing &&
      this.lock.journal
        .entries('done', writing.afterChange)
        .some(({ via, title }) => via === 'sync' && !title.endsWith('(interrupted)'));
    const wasPushed = pushing && (await remote.leadsTo(pushing.commit, head));
    for (const chosen of state.folders) {
      if (wasWritten && chosen.key === writing.key) chosen.progress = writing.progress;
      if (wasPushed && chosen.progress && pushing.keys.includes(chosen.key)) chosen.progress.base = pushing.commit;
    }
    [state.writing, state.pushing] = [undefined, undefined];
  }

  private async save(): Promise<void> {
    await this.lock.check();
    this.store.save(this.state);
  }

  private previewMark({ chosen, progress }: Exchange): string {
    return hashOf(JSON.stringify([this.state.remote, chosen.key, progress.dir]));
  }
}

function saying(consequence: string): (error: Refusal) => never {
  return ({ code, message }) => {
    throw new Refusal(code, `${message} ${consequence}`);
  };
}

function tokenOf(exchanges: readonly Exchange[]): string {
  return hashOf(JSON.stringify(exchanges.map(({ merged, outgoing }) => [merged.plan.changes, [...outgoing]]))).slice(
    0,
    12,
  );
}

/** Over all rounds. Only the last one's files went out. */
function reportOf(exchanges: readonly Exchange[], key: string, matchedBy?: string): FolderReport[] {
  const reports = exchanges.filter(({ chosen }) => chosen.key === key).map(({ report }) => report);
  return reports.slice(-1).map((last) => ({
    ...last,
    matchedBy: matchedBy ?? null,
    incoming: [...new Set(reports.flatMap(({ incoming }) => incoming))],
    deleted: reports.flatMap(({ deleted }) => deleted),
    conflicts: reports.flatMap(({ conflicts }) => conflicts),
  }));
}

function alertsOn({ merged: { conflicts, plan }, report: { incoming } }: Exchange): string[] | undefined {
  const alerts = [
    ...conflicts.map(
      ({ name, copy }) =>
        `Both machines changed ${name}. ${copy ? `The other version is ${copy}.` : 'Both lines are kept.'}`,
    ),
    ...plan.changes.flatMap(({ before, after }, at) =>
      before === null
        ? []
        : after === null
          ? `${incoming[at]} was deleted or moved.`
          : shrinkAlerts(incoming[at] ?? '', before, after),
    ),
  ];
  return alerts.length > 0 ? alerts.slice(0, MAX_ALERTS) : undefined;
}
