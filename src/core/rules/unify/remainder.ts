// What is left of a copy that has given up text.
import { isSequel } from '../importing/lineKinds';
import type { Comparison } from './comparison';
import type { Copy } from './copies';
import type { Folder } from './folder';
import { importLine, pointerLine } from './linking';
import { above, below, isStatement, type Passage } from './outline';
import { ownSentences } from './ownText';
import type { Setting } from './setting';

/** It opens with its way to the shared file. A file that has no more use is deleted, unless another file names it. */
export function leaveRemainder(
  folder: Folder,
  file: Copy,
  { copy, isImported, own, matches }: Comparison,
  setting: Setting,
  stays: ReadonlySet<Passage>,
): void {
  const isSpent = ![...stays].some((one) => isStatement(one) || one.kind === 'block' || one.kind === 'comment');
  const isSecondFile = file.kind === 'rule' || isImported;
  if (isSecondFile && !isSpent) folder.reduce(copy, stays);
  else if (isSecondFile && !setting.isNamed(file.path)) folder.draft.remove(file.path);
  else {
    const needsImport = file.kind === 'importer' && !setting.getsShared.now && !isImported;
    const shortened = [...matches].flatMap(([passage, { twin }]) =>
      own.has(passage) ? [[passage, ownSentences(passage, twin)] as const] : [],
    );
    const opening = needsImport ? importLine(folder, file, setting.hidesImport) : pointerLine(folder, file);
    folder.reduce(copy, stays, opening, new Map(shortened));
  }
}

/** Adds what these passages make no sense without: the other steps of a procedure, what a paragraph leads in to, and what it carries on from. */
export function withCompanions(stays: ReadonlySet<Passage>): Set<Passage> {
  const kept = new Set([...stays].flatMap((one) => [one, ...above(one)]));
  const lists = new Set([...kept].flatMap(({ kind, parent }) => (kind === 'step' && parent) || []));
  const steps = [...lists].flatMap(({ children }) => children.filter(({ kind }) => kind === 'step'));
  const bare = [...stays].filter(({ kind, children }) => kind === 'lead' && !children.some((one) => kept.has(one)));
  const continues = (one?: Passage): boolean => one?.kind === 'text' && stays.has(one) && isSequel(one.text);
  const openings = [...new Set([...stays].flatMap(({ parent }) => parent ?? []))].flatMap(({ children }) =>
    children.filter((one, at) => isStatement(one) && continues(children[at + 1])),
  );
  return new Set([...stays, ...[...steps, ...bare, ...openings].flatMap((one) => [one, ...below(one)])]);
}
