import { Refusal } from '../../core/refusal';
import type { State } from '../../core/sharing/syncState';
import type { Lock } from '../../host/history/lock';
import type { Remote } from '../../host/sharing/remote';
import type { SyncStore } from '../../host/sharing/state';
import type { Writer } from '../../host/writing/writer';
import type { Summary } from '../../protocol/summary';
import { type Look, withWriter, write } from '../changes/writing';
import { alertsOn } from './alerts';
import { type Card, cardsIn, isLayoutFile, layoutFiles } from './layout';
import { type Exchange, planRound, type Round, summaryOfRound, type Terms } from './round';

/** For a remote that other machines keep pushing to. */
const MAX_ROUNDS = 5;

/**
 * Makes a sync. A folder's `base` moves on only after its files have, and again after the push. Each of those steps is
 * announced in the state first, so that the next run can tell whether a kill came before it or after.
 */
export class Carrier {
  readonly rounds: Round[] = [];
  /** The result of each round. */
  readonly summaries: Summary[] = [];
  /** In the history. */
  readonly ids: string[] = [];

  constructor(
    private readonly look: Look,
    private readonly lock: Lock,
    private readonly store: SyncStore,
    private readonly state: State,
    private readonly remote: Remote,
    private readonly start: string,
  ) {}

  /** Merges, commits and pushes. `cards` are the projects' cards that the remote lacks. */
  async carry(first: string | undefined, cards: ReadonlyMap<string, Card>, terms: Terms): Promise<void> {
    const { state, remote } = this;
    let head = first;
    for (let round = 1; ; round++) {
      const exchanges = await withWriter(this.look, (writer) => this.takeIn(writer, head, terms));
      const files = new Map([...layoutFiles(!head, cards), ...exchanges.flatMap(({ outgoing }) => [...outgoing])]);
      if (files.size === Number(!head)) return;
      const commit = await remote.commit(head, files);
      state.pushing = { commit, keys: exchanges.map(({ chosen }) => chosen.key) };
      await this.save();
      const failure = await remote.push(commit).catch((error: Refusal) => error);
      const waits = saying('What came in is merged, and your own changes wait here for the next sync.');
      const now = failure ? await remote.fetch().catch(() => waits(failure)) : commit;
      const hasLanded = await remote.leadsTo(commit, now);
      await this.settle(now);
      await this.save();
      if (hasLanded || !failure) return;
      if (now === head || round === MAX_ROUNDS) waits(failure);
      cardsIn(await remote.read(now, isLayoutFile), !now);
      head = now;
    }
  }

  /** Plans again under the writer's lock. Each folder is a change of its own, which can be reverted alone. */
  private async takeIn(writer: Writer, head: string | undefined, terms: Terms): Promise<readonly Exchange[]> {
    const { state, remote } = this;
    const snapshot = this.look();
    const round = await planRound(snapshot, remote, head, terms, () => writer.lock.check());
    const summary = summaryOfRound(snapshot, this.start, round);
    for (const exchange of round.exchanges) {
      const { chosen, merged, progress } = exchange;
      if (merged.plan.changes.length > 0) {
        state.writing = { key: chosen.key, afterChange: writer.journal.lastId(), progress };
        await this.save();
        const behalf = { author: 'sync', via: 'sync', alerts: alertsOn(exchange) } as const;
        const id = await write(writer, snapshot, { ...merged.plan, summary }, behalf);
        this.ids.push(id ?? '');
      }
      [chosen.progress, state.writing] = [progress, undefined];
    }
    this.rounds.push(round);
    this.summaries.push(summary);
    await this.save();
    return round.exchanges;
  }

  /** Finds out what became of a step that was announced. */
  async settle(head: string | undefined): Promise<void> {
    const { state, remote } = this;
    const { writing, pushing } = state;
    const wasWritten =
      writing &&
      this.lock.journal
        .entries('done', writing.afterChange)
        .some(({ via, title }) => via === 'sync' && !title.endsWith('(interrupted)'));
    const wasPushed = pushing && (await remote.leadsTo(pushing.commit, head));
    for (const chosen of state.folders) {
      if (wasWritten && chosen.key === writing.key) chosen.progress = writing.progress;
      if (wasPushed && chosen.progress && pushing.keys.includes(chosen.key))
        chosen.progress = { ...chosen.progress, base: pushing.commit, untold: undefined };
    }
    [state.writing, state.pushing] = [undefined, undefined];
  }

  private async save(): Promise<void> {
    await this.lock.check();
    this.store.save(this.state);
  }
}

export function saying(consequence: string): (error: Refusal) => never {
  return ({ code, message }) => {
    throw new Refusal(code, `${message} ${consequence}`);
  };
}
