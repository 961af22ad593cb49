import type { Command } from 'commander';
import { inert, warn } from './output';
import { printable, toJson } from './terminal';

/** A host writes its event at once. One that leaves the pipe open and says nothing is not waited for. */
const INPUT_MILLISECONDS = 300;
const MAX_INPUT_UNITS = 1_000_000;

/** Apps run it and people do not, so the help leaves it out. */
export function addHookCommand(program: Command): void {
  program
    .command('hook', { hidden: true })
    .description("answer an app's session-start event with memory; `connect --hook` registers it")
    .argument('[app]', 'whose shape the answer has', 'claude-code')
    .allowUnknownOption()
    .allowExcessArguments()
    .action(runHook);
}

/** Whatever goes wrong, the host gets an answer that it can read, and status 0. */
async function runHook(app: string): Promise<void> {
  let answer: object = {};
  try {
    const input = process.stdin.isTTY ? '' : await eventText();
    answer = (await import('../app/agents/hook')).hookAnswer(app, input, process.cwd());
  } catch (error) {
    warn(`memlens: ${printable((error as Error).message)}`);
  }
  process.stdout.write(`${inert(toJson(answer, 0))}\n`, () => process.exit(0));
}

function eventText(): Promise<string> {
  return new Promise((resolve) => {
    let text = '';
    const done = (): void => resolve(text);
    setTimeout(done, INPUT_MILLISECONDS);
    process.stdin.setEncoding('utf8').on('end', done).on('error', done);
    process.stdin.on('data', (part: string) => {
      text += part;
      if (text.length > MAX_INPUT_UNITS || /\}\n$/.test(text)) done();
    });
  });
}
