// A transcript names a note by the path that it had when it was opened. This follows each open to where that note is now.
import { remember } from '../../core/lists';
import type { World } from '../../core/model/world';
import { bodyOf } from '../../core/ops/noteText';
import { likeness, REPEAT_SHARE, type Wording, wordingOf } from '../../core/search/likeness';
import type { OpenTimes } from '../../core/transcripts/opens';
import { type FileEvent, movesIn } from '../../host/transcripts/noteMoves';

/** An agent renames a note by writing the new file and deleting the old, in either order and with a pause between. */
const MAX_PAUSE_MILLISECONDS = 10 * 60_000;

interface Traits {
  readonly body: string;
  readonly wording: Wording;
}

/** Moves the opens in `opened` along with their notes. `dir` has no symlinks, and no open is older than `since`. */
export function followRenames(world: World, dir: string, opened: OpenTimes, since: number): void {
  const { files, paths } = world;
  const moves = movesIn(world);
  const traits = new Map<FileEvent, Traits>();
  const traitsOf = (event: FileEvent): Traits =>
    remember(traits, event, () => {
      const text = event.text() ?? '';
      return { body: bodyOf(text), wording: wordingOf(text) };
    });

  /** A sync, and a rename that also changes the note, show only as one file gone and a like one new. */
  const successorOf = (old: FileEvent, born: readonly FileEvent[]): string | undefined => {
    const near = born.filter(
      ({ path, time }) =>
        Math.abs(time - old.time) <= MAX_PAUSE_MILLISECONDS && path !== old.path && paths.isBelow(dir, path),
    );
    const scored = near.map((event) => ({ path: event.path, score: sameness(traitsOf(old), traitsOf(event)) }));
    return scored.filter(({ score }) => score >= REPEAT_SHARE).sort((a, b) => b.score - a.score)[0]?.path;
  };
  const follow = (gone: readonly FileEvent[], born: readonly FileEvent[]): void => {
    for (const event of gone) {
      const own = opened.get(paths.key(event.path))?.times ?? new Set();
      // A later open is of another note, which has taken the name.
      const earlier = [...own].filter((time) => time <= event.time);
      const path = earlier.length > 0 ? (event.to ?? successorOf(event, born)) : undefined;
      if (path === undefined) continue;
      for (const time of earlier) own.delete(time);
      const { times } = remember(opened, paths.key(path), () => ({ path, times: new Set<number>() }));
      for (const time of earlier) times.add(time);
    }
  };

  const recorded = moves.recorded(since);
  follow(recorded.gone, recorded.born);
  const missing = [...opened.values()].filter(({ path, times }) => times.size > 0 && !files.stat(path));
  const unrecorded = moves.unrecorded(
    dir,
    missing.map(({ path }) => path),
  );
  follow(unrecorded.gone, [...recorded.born, ...unrecorded.born]);
}

/** From 0 to 1, and more for the very same text. A note that has only grown is still the same note. */
function sameness(old: Traits, fresh: Traits): number {
  if (old.body === '') return 0;
  if (old.body === fresh.body) return 2;
  return `\n${fresh.body}\n`.includes(`\n${old.body}\n`) ? 1 : likeness(old.wording, fresh.wording);
}
