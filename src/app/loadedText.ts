import type { Context } from '../core/model/context';
import type { Delivery } from '../core/model/delivery';
import { count } from '../core/text/figures';
import { described, sizeOf } from './rows/parts';

const RULE = '═'.repeat(8);

/** The text that the model gets, file by file. Only the lines that start with the rule are ours. */
export function loadedText(context: Context, reads: readonly string[]): string {
  const { launch, session } = context;
  const later = context.afterReads(reads);
  const total = described(count(launch.length, 'file'), sizeOf(...launch.map(({ text }) => text)));
  return [
    `${RULE} Claude Code, started in ${context.label(session.cwd)}, loads ${total}`,
    ...launch.map((delivery) => fileText(context, delivery)),
    ...later.map((delivery) => fileText(context, delivery, `after Claude reads ${context.label(delivery.after)}`)),
    '',
  ].join('\n\n');
}

function fileText(context: Context, { path, kind, text, truncated, parent }: Delivery, when?: string): string {
  const heading = described(
    context.label(path),
    kind,
    parent && `imported by ${context.label(parent)}`,
    when,
    sizeOf(text),
  );
  const lostLines = kind === 'auto' ? context.memory.index?.cut?.lostLines : undefined;
  const rest = lostLines ? count(lostLines, 'more line') : 'the rest';
  const notice = truncated ? `\n\n${RULE} Cut here. In place of ${rest}, Claude gets a one-line notice.` : '';
  return `${RULE} ${heading}\n\n${text}${notice}`;
}
