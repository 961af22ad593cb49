import { spawnSync } from 'node:child_process';
import { homedir } from 'node:os';
import { SAFE, SAFE_ENV } from '../git';

/** Every address that a repository fetches from or pushes to, with git's abbreviations spelled out. */
export function addressesOf(root: string): string[] {
  const listing = askGit(['-C', root, 'remote', '--verbose']);
  return [...listing.matchAll(/\t(.*) \((?:fetch|push)\)/g)].map(([, address = '']) => address);
}

/** What the user's git configuration turns an address into. The remote is not contacted. */
export function spelledOut(address: string): string {
  return askGit(['ls-remote', '--get-url', '--', address]).trim() || address;
}

function askGit(args: readonly string[]): string {
  const env = { ...process.env, ...SAFE_ENV };
  const options = { cwd: homedir(), env, timeout: 10_000, windowsHide: true, encoding: 'utf8' } as const;
  return spawnSync('git', [...SAFE, ...args], options).stdout ?? '';
}
