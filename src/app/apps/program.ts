import { version } from '../../../package.json';
import { isProgramOutdated, workingLauncher } from '../../core/connect/programCopy';
import type { Snapshot } from '../snapshot';

/** After an update, connected apps get the new server, and with it the new guards, without a change to their files. */
export async function renewProgram(snapshot: Snapshot): Promise<void> {
  const { world } = snapshot;
  if (!isProgramOutdated(world, version)) return;
  // Every command comes by here, so what writes is loaded only now.
  const { Lock } = await import('../../host/history/lock');
  const { installProgram } = await import('../../host/program');
  const { journalOf } = await import('../history/recording');
  await Lock.hold(journalOf(snapshot), async () => installProgram(world, version, workingLauncher(world)));
}
