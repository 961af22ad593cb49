import * as v from 'valibot';

/** A machine that has missed more notices than this asks about deletions that it would otherwise have taken. */
const MAX_NOTICES = 200;
const MAX_NAMES = 10_000;

/**
 * What one machine tells the others about files of a folder, since they cannot see it from the files:
 * - `deleted`: the user has meant or confirmed it.
 * - `clashed`: a line of the list was rewritten in two ways.
 * - `revived`: the note was deleted on one machine and edited on another.
 * - `fitted`: a sync has moved lines of the index to this overflow list.
 */
export const Notice = v.object({ kind: v.string(), names: v.array(v.string()) });
export type Notice = v.InferOutput<typeof Notice>;
export type NoticeKind = 'deleted' | 'clashed' | 'revived' | 'fitted';

/** The file on the remote. The numbers tell two notices with the same content apart. */
export const Notices = v.object({
  format: v.literal(1),
  notices: v.array(v.object({ number: v.number(), ...Notice.entries })),
});
export type NumberedNotice = v.InferOutput<typeof Notices>['notices'][number];

export function notice(kind: NoticeKind, names: Iterable<string>): Notice[] {
  const distinct = [...new Set(names)];
  return distinct.length > 0 ? [{ kind, names: distinct }] : [];
}

export function namesIn(notices: readonly Notice[], kind: NoticeKind): Set<string> {
  return new Set(notices.flatMap((one) => (one.kind === kind ? one.names : [])));
}

export function noticesSince(before: readonly NumberedNotice[], now: readonly NumberedNotice[]): Notice[] {
  const known = new Set(before.map((one) => JSON.stringify(one)));
  return now.filter((one) => !known.has(JSON.stringify(one)));
}

/** The new notices after as many of the latest ones as there is room for. */
export function withNotices(known: readonly NumberedNotice[], added: readonly Notice[]): NumberedNotice[] {
  const last = known.at(-1)?.number ?? 0;
  const latest = known.slice(-MAX_NOTICES);
  let names = latest.reduce((sum, one) => sum + one.names.length, 0);
  while (names > MAX_NAMES) names -= latest.shift()?.names.length ?? 0;
  return [...latest, ...added.map((one, at) => ({ number: last + at + 1, ...one }))];
}
