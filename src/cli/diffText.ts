import { hunksOf } from '../app/changes/hunks';
import { masked } from '../app/changes/masked';
import { type FileText, withOrigins } from '../protocol/changes';
import { colors, localPath, printable } from './terminal';

/** A unified diff, with secrets masked. */
export function diffText(changes: readonly FileText[]): string {
  return withOrigins(changes)
    .flatMap(({ change, origin }) => fileLines(change, origin))
    .join('\n');
}

function fileLines({ path, after, binary }: FileText, { path: from, before }: FileText): string[] {
  const name = (file: string, text: string | null): string =>
    text === null ? '/dev/null' : printable(localPath(file) ?? file);
  const header = [`--- ${name(from, before)}`, `+++ ${name(path, after)}`].map(colors.bold);
  if (binary) return [...header, colors.dim('It is not UTF-8 text, so it is not shown.')];
  if (before === after) return header;
  const [shown] = masked([{ path, before, after }]);
  const hunks = hunksOf(shown?.before ?? '', shown?.after ?? '');
  const place = (start: number, lines: number): string => `${lines === 0 ? start - 1 : start},${lines}`;
  return [
    ...header,
    ...hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      colors.cyan(`@@ -${place(oldStart, oldLines)} +${place(newStart, newLines)} @@`),
      ...lines.map((line) => {
        const text = line.replace(/\r$/, '').split('\t').map(printable).join('\t');
        return line.startsWith('+') ? colors.green(text) : line.startsWith('-') ? colors.red(text) : text;
      }),
    ]),
  ];
}
