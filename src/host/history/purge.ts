import { basename, dirname } from 'node:path';
import { INDEX_NAME } from '../../core/model/notes';
import { count } from '../../core/text/figures';
import type { Entry } from './formats';
import type { Journal } from './journal';
import type { Lock } from './lock';
import { expectedIn, settleSeen } from './seen';
import { listChanges } from './undo';
import { latestName, namesOf } from './versions';

/** What a purge takes out of the history. The user's own files are never touched. */
export interface Purge {
  readonly summary: string;
  /** The files whose versions it reaches. */
  readonly paths: readonly string[];
  readonly notes: readonly string[];
  run(lock: Lock): Promise<void>;
}

export function purgeOfFile(journal: Journal, given: string): Purge {
  const changes = listChanges(journal);
  const path = latestName(changes, given);
  const names = namesOf(changes, path);
  const isHit = ({ id }: Entry, other: string): boolean => Number(id) <= (names.get(other) ?? 0);
  const pathsOf = ({ dropped, files }: Entry): string[] => dropped ?? files.map((file) => file.path);
  const hit = changes.filter((change) => pathsOf(change).some((other) => isHit(change, other)));
  const [folder] = expectedIn(journal, [], [dirname(path)]);
  const isThere = folder?.files.has(basename(path));
  return {
    summary: `Purge ${count(hit.length, 'change')} to ${basename(path)} from the history`,
    paths: hit.length > 0 ? [...names.keys()] : [],
    notes:
      hit.length === 0
        ? []
        : [
            ...(path === given ? [] : [`It has since been moved to ${path}.`]),
            isThere
              ? 'The file stays as it is, and its history starts again from there.'
              : 'The file is gone, so this deletes its last copy.',
            ...(folder?.memory && basename(path) !== INDEX_NAME
              ? [`What its entry said stays in the versions of ${INDEX_NAME}, until you purge that too.`]
              : []),
          ],
    async run(lock) {
      settleSeen(journal);
      for (const { undone: _, ...entry } of hit) {
        await lock.check();
        const files = entry.files.filter((file) => !isHit(entry, file.path));
        if (files.length === 0) journal.forget(entry);
        else journal.save('done', { ...entry, files, alerts: undefined, partial: true });
      }
      journal.collect();
    },
  };
}
