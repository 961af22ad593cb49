import type { Place } from '../place';
import { claudeCode } from './claudeCode';
import { cline } from './cline';
import { codex } from './codex';
import { commandCode } from './commandCode';
import { copilot } from './copilot';
import { cursor } from './cursor';
import { geminiCli } from './geminiCli';
import type { Host } from './host';
import { openCode } from './openCode';
import { windsurf } from './windsurf';

export const HOSTS: readonly Host[] = [
  claudeCode,
  codex,
  openCode,
  commandCode,
  geminiCli,
  cursor,
  copilot,
  windsurf,
  cline,
];

/** Those that are used on this machine or in the project, and have a file in this scope. */
export function foundHosts({ world, scope, root }: Place): string[] {
  return HOSTS.filter((host) => {
    const signs = scope === 'project' ? host.signs.map((name) => world.paths.join(root, name)) : [];
    return host[scope].length > 0 && [...host.homes(world), ...signs].some((path) => world.files.stat(path));
  }).map(({ id }) => id);
}
