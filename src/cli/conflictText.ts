import { resolve } from 'node:path';
import { lookOnce } from '../app/lens';
import { conflictDifferences } from '../app/sharing/conflictDifferences';
import { type SharingOperations, versionLabels } from '../protocol/sharing';
import type { ChangeOptions } from './change';
import { print } from './output';
import { colors, printable } from './terminal';

/** Prints the places where a conflict copy and its note differ, numbered as `--keep` takes them. */
export function showDifferences(merge: SharingOperations['merge'], { project = '.', managedDir }: ChangeOptions): void {
  const conflict = conflictDifferences(lookOnce(managedDir), resolve(project), merge);
  if (!conflict?.differences.length) return;
  const labels = versionLabels(conflict);
  const version = (side: 'note' | 'copy', lines: readonly string[]): string[] => [
    colors.dim(`  ${side} (${labels[side]})${lines.length > 0 ? ':' : ' has nothing here.'}`),
    ...lines.map((line) => `    ${printable(line)}`),
  ];
  const places = conflict.differences.flatMap(({ line, note, copy }, at) => [
    colors.bold(`${at + 1}. At line ${line}`),
    ...version('note', note),
    ...version('copy', copy),
    '',
  ]);
  const example = conflict.differences.map(() => 'note').join(',');
  print([...places, `Add --keep with note, copy or both for each, such as: --keep ${example}`].join('\n'));
}
