import { version } from '../../../package.json';
import { Lock } from '../../host/history/lock';
import { installProgram, isProgramOutdated } from '../../host/program';
import { journalOf } from '../history/recording';
import type { Snapshot } from '../snapshot';

/** After an update, connected apps get the new server without a change to their own files. */
export async function renewProgram(snapshot: Snapshot): Promise<void> {
  const { world } = snapshot;
  if (isProgramOutdated(world, version))
    await Lock.hold(journalOf(snapshot), async () => installProgram(world, version));
}
