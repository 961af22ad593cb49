import { version } from '../../../package.json';
import { dataDir } from '../../core/model/ownData';
import type { World } from '../../core/model/world';
import { Journal } from '../../host/history/journal';
import { Lock } from '../../host/history/lock';
import { installProgram, isProgramOutdated } from '../../host/program';

/** After an update, connected apps get the new server without a change to their own files. */
export async function renewProgram(world: World): Promise<void> {
  if (isProgramOutdated(world, version))
    await Lock.hold(new Journal(dataDir(world)), async () => installProgram(world, version));
}
