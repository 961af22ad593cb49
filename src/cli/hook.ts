/** A host writes its event at once. One that leaves the pipe open and says nothing is not waited for. */
const INPUT_MILLISECONDS = 300;
const MAX_INPUT_UNITS = 1_000_000;

/** Whatever goes wrong, the host gets an answer that it can read, and status 0. */
export async function runHook(app: string): Promise<void> {
  let answer: object = {};
  try {
    const input = process.stdin.isTTY ? '' : await eventText();
    answer = (await import('../app/agents/hook')).hookAnswer(app, input, process.cwd());
  } catch (error) {
    console.error(`memlens: ${(error as Error).message}`);
  }
  process.stdout.write(`${JSON.stringify(answer)}\n`, () => process.exit(0));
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
