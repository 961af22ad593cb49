import { fileURLToPath } from 'node:url';
import { displayPath, findCheckout } from '../../core/model/locations';
import { isFile, readText, realOf, type World } from '../../core/model/world';
import { Refusal } from '../../core/refusal';
import { isSameAddress, originOf, withoutCredentials } from '../../core/sharing/identity';
import { addressesOf, spelledOut } from '../../host/sharing/gitRemotes';
import { BRANCH } from '../../host/sharing/remote';
import { expandHome } from '../../protocol/paths';
import { MARK } from './layout';

interface Projects {
  /** Those that travel, and the one at hand. */
  readonly chosen: readonly string[];
  /** All that Claude Code has run in. */
  readonly known: readonly string[];
}

/** Refuses a remote that holds the code of a project here, since all who read that code would read the memory. */
export function requireNoProjectsOwn(world: World, remote: string, { chosen, known }: Projects): void {
  const { files, paths } = world;
  const address = spelledOut(remote);
  const folder = folderOf(world, address, world.env.home);
  const isTheRemote = (other: string, root: string): boolean => {
    const otherFolder = folder && folderOf(world, other, root);
    return otherFolder ? paths.same(otherFolder, folder) : isSameAddress(other, address);
  };
  // Starting git in hundreds of projects takes seconds, so it is asked only where the configuration has the name.
  const names = [address, folder ?? address].map(lastNameOf);
  const mayHaveIt = (root: string): boolean => {
    const config = readText(world, paths.join(root, '.git', 'config'));
    const lines = config?.match(/url\s*=.*/gi) ?? [];
    return config === undefined || lines.some((line) => names.includes(lastNameOf(line.replace(/["\s]+$/, ''))));
  };
  // Someone may have cloned the branch of memory to look at it.
  const isProject = (root: string): boolean =>
    files.stat(paths.join(root, '.git')) !== undefined && !isFile(world, paths.join(root, MARK));
  const owner = [...new Set([...chosen, ...known])]
    .filter(isProject)
    .find(
      (root) =>
        isTheRemote(root, root) ||
        ((chosen.includes(root) || mayHaveIt(root)) && addressesOf(root).some((other) => isTheRemote(other, root))),
    );
  if (owner === undefined) return;
  throw new Refusal(
    'bad-input',
    `${withoutCredentials(remote)} is the own repository of ${displayPath(world, owner)}, where all who read the code would read your memory. Nothing was sent. Name a private one with --remote. If an earlier sync has sent memory there, delete the branch "${BRANCH}".`,
  );
}

/** One spelling for each repository on this machine, or undefined for an address on a network. */
function folderOf(world: World, address: string, from: string): string | undefined {
  const { env, files, paths } = world;
  if (originOf(address) !== undefined) return undefined;
  const path = paths.resolveWritten(from, pathInUrl(address) ?? expandHome(address, env.home));
  // git finds `shop.git` under the name `shop` too, and a worktree leads to its main checkout.
  const real = withoutSuffix(realOf(world, files.stat(path) ? path : `${path}.git`));
  return files.stat(paths.join(real, '.git')) ? findCheckout(world, real).projectRoot : real;
}

/** Undefined for anything but a well-formed `file:` address. */
function pathInUrl(address: string): string | undefined {
  try {
    return /^file:/i.test(address) ? fileURLToPath(address) : undefined;
  } catch {
    return undefined;
  }
}

function lastNameOf(address: string): string {
  const names = withoutSuffix(address)
    .toLowerCase()
    .split(/[/\\:]/);
  return names.findLast((name) => name !== '') ?? '';
}

function withoutSuffix(address: string): string {
  return address.replace(/[/\\]?\.git[/\\]*$/i, '');
}
