import * as v from 'valibot';

/** What tells a repository on any machine, wherever it is cloned. */
export const Identity = v.object({ origin: v.optional(v.string()), firstCommit: v.optional(v.string()) });
export type Identity = v.InferOutput<typeof Identity>;

/** Host and path, the same over SSH and HTTPS, and with no credentials. A folder on one machine has none. */
export function originOf(url: string): string | undefined {
  const address =
    /^(?!file:)[a-z+]+:\/\/(?:[^/]*@)?([^/:]+)(?::\d*)?\/([^?#]+)|^(?:[^/]*@)?([^/:\\]{2,}):(?!\/\/)(.+)/i;
  const [, host, path, shortHost, shortPath] = address.exec(url.trim()) ?? [];
  const name = (path ?? shortPath)?.replace(/^\/+|(?:\.git)?\/*$/g, '');
  return name && `${host ?? shortHost}/${name}`.toLowerCase();
}

/**
 * How two are known to be one project. A fork, or a copy of a template, has the same first commit and another
 * origin, so the first commit counts only where there are no origins to compare.
 */
export function evidenceOfMatch(a: Identity, b: Identity): string | undefined {
  if (a.origin && b.origin) return a.origin === b.origin ? `its origin, ${a.origin}` : undefined;
  return sharesHistory(a, b) ? 'its first commit' : undefined;
}

export function sharesHistory(a: Identity, b: Identity): boolean {
  return b.firstCommit !== undefined && a.firstCommit === b.firstCommit;
}

/** For messages. */
export function withoutCredentials(text: string): string {
  return text.replace(/(https?:\/\/)[^/\s]*@/gi, '$1').replace(/(:\/\/[^/\s:@]*):[^/\s]*@/g, '$1@');
}
