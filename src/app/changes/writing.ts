import { firstAlerts, secretAlerts } from '../../core/history/alerts';
import type { Behalf } from '../../host/history/formats';
import { recordBefore } from '../../host/history/recorder';
import { PRUNE_EVERY, prune } from '../../host/history/retention';
import { Writer } from '../../host/writing/writer';
import { journalOf } from '../history/recording';
import type { Snapshot } from '../snapshot';
import type { JudgedPlan } from './judging/judgedPlan';

/** A fresh look at the disk, in which git is waited for. */
export type Look = () => Snapshot;

/** Holds the lock for `work`, which has to look at the disk again. */
export async function withWriter<T>(look: Look, work: (writer: Writer) => Promise<T>): Promise<T> {
  const journal = journalOf(look());
  const round = (): number => Math.floor(journal.lastId() / PRUNE_EVERY);
  const before = round();
  const result = await Writer.use(journal, work);
  // The change is made, whatever becomes of the tidying.
  if (round() > before) await prune(journal).catch(() => {});
  return result;
}

/** Returns the change's id, or null if the plan is empty. */
export async function write(
  writer: Writer,
  { world }: Snapshot,
  plan: JudgedPlan,
  behalf?: Behalf,
): Promise<string | null> {
  await recordBefore(
    writer.lock,
    world,
    plan.changes.map(({ path }) => path),
  );
  const alerts = behalf && [...(firstAlerts(secretAlerts(world, plan.changes)) ?? []), ...(behalf.alerts ?? [])];
  return (await writer.apply(plan, behalf && alerts?.length ? { ...behalf, alerts } : behalf)) ?? null;
}
