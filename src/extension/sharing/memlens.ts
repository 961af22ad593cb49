import { type ChildProcess, execFile } from 'node:child_process';
import { homedir } from 'node:os';
import { expandHome } from '../../protocol/paths';
import { configDir } from '../client';
import type { StartFolders } from '../startFolders';
import { fail } from '../ui/notices';
import { cancellable, uninterrupted } from '../ui/progress';

const MAX_OUTPUT_BYTES = 500 * 1024 * 1024;

/** The variables with which the editor's own Node.js runs our command. */
export function commandVariables(): Record<string, string> {
  const folder = configDir();
  return { ELECTRON_RUN_AS_NODE: '1', ...(folder && { CLAUDE_CONFIG_DIR: expandHome(folder, homedir()) }) };
}

/**
 * Runs the `memlens` command, for work that waits on a network or takes hundreds of megabytes. In a process of its
 * own it holds up no view. The result is the JSON that it prints, or undefined once the user has cancelled or been
 * told why there is none.
 */
export class Memlens {
  constructor(
    readonly script: string,
    private readonly starts: StartFolders,
  ) {}

  /** Cancelling ends the process, with the git that it runs. */
  read<T>(title: string, args: readonly string[], passphrase?: string): Promise<T | undefined> {
    return cancellable(title, (signal) => this.run<T>(args, passphrase, signal));
  }

  write<T>(title: string, args: readonly string[], passphrase?: string): Promise<T | undefined> {
    return uninterrupted(title, this.run<T>([...args, '--write'], passphrase));
  }

  private run<T>(args: readonly string[], passphrase?: string, signal?: AbortSignal): Promise<T | undefined> {
    const options = {
      cwd: this.starts.any,
      env: { ...process.env, ...commandVariables(), MEMLENS_PASSPHRASE: undefined },
      maxBuffer: MAX_OUTPUT_BYTES,
      windowsHide: true,
    };
    return new Promise((resolve) => {
      const child = execFile(process.execPath, [this.script, ...args, '--json'], options, (error, stdout, stderr) => {
        if (!error || (error.code === 1 && stdout.startsWith('{'))) resolve(JSON.parse(stdout) as T);
        else resolve(signal?.aborted ? undefined : fail(stderr.replace(/^memlens: /, '').trim() || error.message));
      });
      signal?.addEventListener('abort', () => end(child));
      child.stdin?.on('error', () => {}).end(passphrase);
    });
  }
}

/** The command ends what it has started when it is terminated. Windows would give it no chance to. */
function end(child: ChildProcess): void {
  if (process.platform !== 'win32') child.kill();
  else if (child.exitCode === null)
    execFile('taskkill', ['/pid', String(child.pid), '/t', '/f'], { windowsHide: true });
}
