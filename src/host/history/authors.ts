import { basename } from 'node:path';
import { byTranscript, type Evidence } from '../../core/history/authorship';
import { realOf, type World } from '../../core/model/world';
import { digestOf } from '../../core/transcripts/activity';
import { allFolders, foldersOfWriters, type StartIn } from '../../core/transcripts/folders';
import { hashOf } from '../hash';
import { inTurns } from '../steps';
import type { Activities } from '../transcripts/activities';
import { type Entry, FORMAT, isHandMade, type RecordedFile, USER } from './formats';
import type { Journal } from './journal';
import { Lock } from './lock';

/** Claude Code writes a file first, and its transcript a moment later, so a change stays open to evidence this long. */
const OPEN_MILLISECONDS = 10 * 60_000;
const CLOCK_SLACK_MILLISECONDS = 5000;
const AUTHORS = 'authors';

export function claudeIn(
  evidence: Evidence,
  shownBy: NonNullable<Entry['claude']>['shownBy'],
): Pick<Entry, 'author' | 'claude'> {
  return { author: 'claude', claude: { ...evidence, time: new Date(evidence.time).toISOString(), shownBy } };
}

/**
 * Names Claude as the author of each outside change that a transcript shows. Returns how many stay open. With
 * `likelyBy`, only the transcripts of the likely writers are looked at again, and no change is closed.
 */
export async function nameAuthors(
  journal: Journal,
  world: World,
  activities: Activities,
  likelyBy?: StartIn,
): Promise<number> {
  const open = journal
    .entries('done', journal.progress.get(AUTHORS)?.upTo)
    .filter((entry) => isHandMade(entry) && entry.author !== USER && entry.claude?.shownBy !== 'transcript')
    .filter(({ files }) => files.length > 0);
  const closing = !likelyBy && open.find(({ time }) => Date.now() - Date.parse(time) > OPEN_MILLISECONDS);
  if (open.length === 0) return 0;
  const earliest = open
    .flatMap(({ files, since = 0 }) => files.map(({ written = since }) => Math.max(written, since)))
    .reduce((least, time) => Math.min(least, time));
  const folders = allFolders(world);
  const changed = open.flatMap(({ files }) => files.map(({ path }) => path));
  const renewed = likelyBy ? foldersOfWriters(world, likelyBy, changed) : folders;
  await inTurns(activities.catchUp(renewed, earliest - CLOCK_SLACK_MILLISECONDS));

  const names = new Set(changed.map((path) => basename(path)));
  const deeds = activities
    .known(folders)
    .flatMap(({ deeds: own, conversation }) =>
      [...own]
        .filter(
          ({ action, path }) =>
            action === 'remove' ||
            (action === 'write' && (names.has(basename(path)) || /(?:CLAUDE|AGENTS)\.md$/.test(path))),
        )
        .map((deed) => ({ ...deed, conversation, path: realOf(world, deed.path) })),
    );
  const digest = (hash: string | null): string | undefined => {
    const text = hash === null ? undefined : journal.texts.get(hash);
    return text === undefined ? undefined : digestOf({ hash: hashOf }, text);
  };
  const evidenceFor = (
    { time, since = 0 }: Entry,
    { path, before, after, modified = 0, written }: RecordedFile,
  ): Evidence | undefined =>
    byTranscript(
      world.paths,
      {
        path,
        written,
        since: written === undefined ? since - CLOCK_SLACK_MILLISECONDS : modified,
        found: Date.parse(time) + CLOCK_SLACK_MILLISECONDS,
        digests: () => ({ before: digest(before), after: digest(after) }),
      },
      deeds,
    );
  const shown = open.flatMap((entry) => {
    // A move keeps the file's time, so its old name has to tell.
    const all = entry.files.filter(({ moved }) => !moved).map((file) => evidenceFor(entry, file));
    const [first] = all;
    return first && all.every((other) => other?.conversation === first.conversation) ? { id: entry.id, first } : [];
  });
  if (shown.length > 0 || closing) {
    await Lock.hold(journal, async () => {
      for (const { id, first } of shown) {
        const entry = journal.in('done').get(id);
        if (entry?.files.length && entry.author !== USER)
          journal.save('done', { ...entry, ...claudeIn(first, 'transcript') });
      }
      if (closing) journal.progress.put(AUTHORS, { format: FORMAT, upTo: Number(closing.id) });
    });
  }
  return open.length - shown.length;
}
