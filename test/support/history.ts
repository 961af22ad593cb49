import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { apply } from '../../src/app/changes/changes';
import { catchUp, journalOf } from '../../src/app/history/recording';
import { historyReport } from '../../src/app/history/reports';
import { Lens } from '../../src/app/lens';
import { Disk } from '../../src/host/disk';
import { CLOCK_TICK_MILLISECONDS } from '../../src/host/files';
import { NO_GIT } from '../../src/host/git';
import { withProject } from './cli';
import { writeTree } from './scratch';

export const read = (path) => readFileSync(path, 'utf8');

/** A project with memory on a scratch disk, worked on in this process. Its history has had its first look. */
export const withHistory = (files, use, tree = {}) =>
  withProject(tree, async (place) => {
    const { home, project, memory } = place;
    writeTree(memory, files);
    const look = () => new Lens().look(new Disk(), { home, variables: {}, managedDir: join(home, 'managed') }, NO_GIT);
    /** Oldest first. */
    const changes = async () => {
      await catchUp(look(), [project]);
      return historyReport(look()).changes.toReversed();
    };
    const store = join(home, '.memlens');
    await changes();
    // A folder that is made in the same tick as the first look counts as part of the starting state.
    await setTimeout(CLOCK_TICK_MILLISECONDS);
    return use({
      ...place,
      look,
      changes,
      store,
      journal: journalOf(look()),
      at: (name) => join(memory, name),
      titles: async () => (await changes()).map(({ author, title }) => `${author}: ${title}`),
      write: (operation) => apply(look, { start: project, operation }),
      stored: () =>
        readdirSync(store, { recursive: true, withFileTypes: true })
          .flatMap((entry) => (entry.isFile() ? read(join(entry.parentPath, entry.name)) : []))
          .join('\n'),
    });
  });
