import type { ExecFileException } from 'node:child_process';
import { withoutCredentials } from '../../core/sharing/identity';
import { TOO_LARGE } from '../../core/sharing/limits';
import { shorten } from '../../core/text/figures';
import { oneLine } from '../../core/text/lines';
import { anyOf } from '../../core/text/patterns';

/** What git and ssh say around the cause. */
const CHATTER = anyOf(
  [
    /^(?:hint:|To \S|error: failed to push some refs|fatal: Could not read from remote repository).*/,
    /^(?:Please make sure|IT IS POSSIBLE THAT)[\s\S]*/,
    /^fatal: |^@+| @\r?$|[\da-f]{40,} -> /,
  ],
  'gm',
);

/** What to do about the failures that git and ssh only name. The first that fits counts. */
const ADVICE: readonly (readonly [said: RegExp, advice: string])[] = [
  [
    /HOST IDENTIFICATION HAS CHANGED/,
    "The server's key is not the one that ssh knows for it. Find out why before you connect again.",
  ],
  [
    /Host key verification failed/,
    "ssh does not know this server yet. Connect to it once in a terminal, and check its key's fingerprint.",
  ],
  [/Permission denied \(/, 'The server takes none of your SSH keys. Check that ssh can log in without a question.'],
  [/Authentication failed|returned error: 401/, 'Check the user name, and the password or token, that git has for it.'],
  [
    /could not read (?:Username|Password)/,
    'The remote wants a password. Set up a credential helper for git, or sync in a terminal.',
  ],
  [/returned error: 403/, 'Check that your account has access to that repository.'],
];

/** Whole sentences on why a step of git failed, without any credential of the remote's address. */
export function causeOf(command: string | undefined, { code }: ExecFileException, stderr: string, url: string): string {
  if (code === 'ENOENT') return 'The git program is not installed.';
  if (code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER') return `The remote is ${TOO_LARGE}.`;
  // git repeats an address that it cannot take apart, such as one whose password has a bare slash.
  const [login = ''] = /(?<=:\/\/)[^/]*:.*@/s.exec(url) ?? [];
  const [query = ''] = /\?.+/s.exec(url) ?? [];
  const told = withoutCredentials(stderr.replaceAll(login, '').replaceAll(query, '').replace(CHATTER, ''));
  const said = shorten(oneLine(told), 400).replace(/[.!]$/, '');
  const advice = ADVICE.find(([pattern]) => pattern.test(stderr))?.[1];
  return `git ${command} failed: ${said || (code ?? 'it was ended')}.${advice ? ` ${advice}` : ''}`;
}
