/** A store shows the README away from the repository, so its links need these bases. A login in `remote` is left out. */
export function repositoryLinks({ GITHUB_SERVER_URL, GITHUB_REPOSITORY }, remote, commit) {
  const [, host, path] =
    /^(?:\w+:\/\/)?(?:[^/]*@)?(git(?:hub|lab)\.com)(?::\d+\/|[:/])(.+?)(?:\.git)?\/?$/.exec(remote) ?? [];
  const url =
    GITHUB_SERVER_URL && GITHUB_REPOSITORY
      ? `${GITHUB_SERVER_URL}/${GITHUB_REPOSITORY}`
      : host && `https://${host}/${path}`;
  if (!url || !commit) return undefined;
  const base = url.startsWith('https://gitlab.com/') ? `${url}/-` : url;
  return { baseContentUrl: `${base}/blob/${commit}`, baseImagesUrl: `${base}/raw/${commit}` };
}
