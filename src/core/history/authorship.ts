import { isRecord, readFrontMatter } from '../text/frontMatter';
import type { Parser } from '../text/parser';
import type { Paths } from '../text/paths';
import type { Deed } from '../transcripts/activity';
import { stringOf, timeIn } from '../transcripts/rows';

/** What shows that Claude made a change. */
export interface Evidence {
  /** In milliseconds. */
  readonly time: number;
  readonly conversation?: string;
  /** Claude made the last write, and someone else's may be in the same change. */
  readonly shared?: boolean;
}

/** One file's part in an outside change. */
export interface Outside {
  readonly path: string;
  /** The change was made between these times. */
  readonly since: number;
  readonly found: number;
  /** The file's own time, unless it is gone. */
  readonly written?: number;
  digests(): { readonly before?: string; readonly after?: string };
}

/** A file's time comes from a coarser clock than a transcript's. */
const SLACK_MILLISECONDS = 50;
/** A tool that asks for permission may wait for minutes, but it writes just before it reports. */
const WRITING_MILLISECONDS = 2000;
const STAMP_MILLISECONDS = 60_000;

/** Claude Code stamps a note at each write. A stamp that was there before says nothing of this change. */
export function byFrontMatter(parser: Parser, before: string, after: string, written: number): Evidence | undefined {
  const [was, is] = [stampOf(parser, before), stampOf(parser, after)];
  const isNewer = was.conversation === undefined || (is.time ?? 0) > (was.time ?? 0);
  if (is.conversation === undefined || !isNewer) return undefined;
  const time = is.time ?? written;
  return {
    time,
    // The stamp names the conversation that the note began in, which need not be the one that changed it.
    conversation: is.conversation === was.conversation ? undefined : is.conversation,
    shared: written - time > STAMP_MILLISECONDS || undefined,
  };
}

/** The deed that left a file as it was found. Each of `deeds` has its real path. */
export function byTranscript(
  paths: Paths,
  { path, since, found, written, digests }: Outside,
  deeds: readonly (Deed & Pick<Evidence, 'conversation'>)[],
): Evidence | undefined {
  const timeOfDeed = ({ done, asked }: Deed): number => done ?? asked;
  const inTime = deeds
    .filter((deed) => timeOfDeed(deed) >= since && deed.asked <= found)
    .sort((a, b) => timeOfDeed(a) - timeOfDeed(b));
  if (written === undefined) {
    const last = inTime.findLast((deed) => deed.action !== 'open' && paths.contains(deed.path, path));
    return last?.action === 'remove' && last.done ? { time: last.done, conversation: last.conversation } : undefined;
  }
  const writes = inTime.filter((deed) => deed.action === 'write' && paths.same(deed.path, path));
  if (writes.length === 0) return undefined;
  const { before, after } = digests();
  const wroteThen = ({ asked, done, to }: Deed): boolean =>
    done !== undefined &&
    written <= done + SLACK_MILLISECONDS &&
    written >= Math.max(asked - SLACK_MILLISECONDS, to === undefined ? 0 : done - WRITING_MILLISECONDS);
  const last = writes.findLast(({ to }) => to !== undefined && to === after) ?? writes.findLast(wroteThen);
  if (!last) return undefined;
  const starts = writes.flatMap(({ from }) => from ?? []);
  // The shell does not say what it started from.
  const shared = before !== undefined && (starts.length > 0 ? !starts.includes(before) : last.byShell);
  return { time: timeOfDeed(last), conversation: last.conversation, shared: shared || undefined };
}

function stampOf(parser: Parser, text: string): Partial<Evidence> {
  const data = readFrontMatter(parser, text)?.data ?? {};
  const { originSessionId, modified } = { ...data, ...(isRecord(data.metadata) && data.metadata) };
  const conversation = stringOf(originSessionId);
  return {
    conversation: /^[\w-]{1,64}$/.test(conversation ?? '') ? conversation : undefined,
    time: timeIn(modified),
  };
}
