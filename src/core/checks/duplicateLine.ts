import { count } from '../text/figures';
import type { Parser } from '../text/parser';
import { Lines, withLf } from '../text/spans';
import { gist, type Statement, statementsIn } from '../text/statements';
import { type Check, rangeOf } from './check';
import { type Loaded, loadedFiles, Said } from './together';

/** Shorter lines repeat by chance. */
const MIN_UNITS = 30;

export const duplicateLine: Check = {
  id: 'duplicate-line',
  severity: 'info',
  summary: 'A line is in two files that load together.',
  *run({ context, world }) {
    if (!context) return;
    const said = new Said<{ file: Loaded; start: number }>(world.paths);
    for (const file of loadedFiles(context)) {
      const repeats = new Map<Loaded, { statement: Statement; start: number; lines: number }>();
      const saidBefore = said.by(file);
      for (const [key, statement] of longLines(world.parser, file.source)) {
        const first = saidBefore(key, { file, start: statement.start });
        if (first)
          repeats.set(first.file, {
            statement,
            start: first.start,
            ...repeats.get(first.file),
            lines: (repeats.get(first.file)?.lines ?? 0) + 1,
          });
      }
      for (const [other, { statement, start, lines }] of repeats) {
        // A whole copy is reported as loaded-twice.
        if (withLf(other.text) === withLf(file.text)) continue;
        const where = `${context.label(other.path)}:${new Lines(other.source).position(start).line + 1}`;
        const more =
          lines > 1 ? `, and so ${lines > 2 ? 'are' : 'is'} ${count(lines - 1, 'more line')} of this file` : '';
        yield {
          path: file.path,
          range: rangeOf(file.source, statement),
          message: `This line is also in ${where}${more}. Claude reads both, and they can drift apart.`,
        };
      }
    }
  },
};

function longLines(parser: Parser, source: string): ReadonlyMap<string, Statement> {
  return parser.remember(longLines, source, () => {
    const statements = statementsIn(parser, source).filter(
      ({ text }) =>
        text.length >= MIN_UNITS &&
        !/^\||(?:^|\s)@\S+\.md/.test(text) &&
        /\p{L}.* .*\p{L}|\P{ASCII}/u.test(text.slice(0, 200)),
    );
    return new Map(statements.map((statement) => [gist(statement.text), statement]));
  });
}
