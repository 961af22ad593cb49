// The blocks of an index with their clues, as Fit reads them. `learn.mjs` bundles this file.
import { Definitions } from '../../src/core/ops/fit/definitions';
import { observe } from '../../src/core/ops/fit/ranking';
import { cluesAmong } from '../../src/core/ops/fit/worth/clues';
import { indexOf, titleEntry } from '../../src/core/ops/listEdits';
import { Draft } from '../../src/core/plan/draft';
import { splitLines } from '../../src/core/text/lines';
import { lookAt, PROJECT } from '../../test/support/memoryDisk';

/** `tree` has the text of each file under `memory/`. Headings follow their lines, and so are left out. */
export function blocksOf(tree: Record<string, string>) {
  const snapshot = lookAt(tree);
  const { memory } = snapshot.context(PROJECT);
  const list = indexOf(new Draft(snapshot.world), memory);
  const clues = cluesAmong(observe(memory, list, new Definitions(list)), titleEntry(list)?.block);
  return [...clues]
    .filter(([{ traits }]) => traits.entry.block.kind !== 'heading')
    .map(([{ traits }, groups]) => ({
      firstLine: list.text.slice(0, traits.entry.block.start).split('\n').length - 1,
      lines: splitLines(traits.entry.text),
      clues: groups.flatMap((group) => [...group]),
    }));
}
