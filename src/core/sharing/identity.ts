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
 * Why two seem to be one project. A fork, or a clone of a starter, has the same first commit and another origin, so the
 * first commit counts only where there are no origins to compare. Even then it is a hint, and no proof.
 */
export function evidenceOfMatch(a: Identity, b: Identity): string | undefined {
  if (a.origin && b.origin) return a.origin === b.origin ? `its origin, ${a.origin}` : undefined;
  return sharesHistory(a, b) ? 'its first commit' : undefined;
}

export function sharesOrigin(a: Identity, b: Identity): boolean {
  return a.origin !== undefined && a.origin === b.origin;
}

export function sharesHistory(a: Identity, b: Identity): boolean {
  return b.firstCommit !== undefined && a.firstCommit === b.firstCommit;
}

/**
 * Whether two addresses may be one repository. The host is left aside where the path has an owner in it, since an SSH
 * alias or a mirror gives one repository another host.
 */
export function isSameAddress(a: string, b: string): boolean {
  const [one, other] = [originOf(a), originOf(b)];
  if (one === undefined || other === undefined) return false;
  const pathOf = (origin: string): string => origin.slice(origin.indexOf('/') + 1);
  return one === other || (pathOf(one).includes('/') && pathOf(one) === pathOf(other));
}

/** For messages. */
export function withoutCredentials(text: string): string {
  return text
    .replace(/(https?:\/\/)[^/\s]*@/gi, '$1')
    .replace(/(:\/\/[^/\s:@]*):[^/\s]*@/g, '$1@')
    .replace(/(https?:\/\/[^\s?]*)\?[^\s'"]*/gi, '$1');
}
