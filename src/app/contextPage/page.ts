import { MAX_INDEX_LINES, MAX_INDEX_UNITS } from '../../core/model/budget';
import type { Context } from '../../core/model/context';
import { displayPath } from '../../core/model/locations';
import type { MemoryIndex } from '../../core/model/memory';
import { INDEX_NAME, textOf } from '../../core/model/notes';
import { isFile } from '../../core/model/world';
import { count, estimateTokens, kilobytes } from '../../core/text/figures';
import type { ContextPage, IndexBudgets, MemoryPart } from '../../protocol/contextPage';
import type { Target } from '../../protocol/rows';
import { gaugesOf } from '../rows/memoryRows';
import { described, sizeOf, sum, tokensOf } from '../rows/parts';
import type { Snapshot } from '../snapshot';
import { graphOf } from './graph';
import { growthOf } from './growth';

/** `inEditor` spells a path as the editor does. */
export function contextPage(snapshot: Snapshot, context: Context, inEditor: (path: string) => string): ContextPage {
  const { world, memory, launch, autoMemory } = context;
  const { index, indexPath, notes } = memory;
  const targetOf = (path: string, line = 0): Target | undefined =>
    isFile(world, path) ? { path: inEditor(path), line } : undefined;
  const atCut = targetOf(indexPath, index?.cut?.range.start.line);

  const loaded = sum(
    launch.filter(({ path }) => world.paths.contains(memory.dir, path)),
    ({ text }) => text.length,
  );
  const part = (name: MemoryPart['part'], label: string, units: number, target?: Target): MemoryPart[] =>
    units > 0 ? [{ part: name, label, units, size: `${kilobytes(units)} KB`, target }] : [];
  const waiting = notes.filter(({ path }) => !launch.some((file) => file.path === path));
  const unloaded = context.loadedAs(indexPath) ? (context.importsIndex ? 0 : index?.cut?.lostUnits) : index?.units;
  const parts = [
    ...part('loaded', 'Loaded at start', loaded, targetOf(indexPath)),
    ...part('cut', index?.cut ? 'Cut from the index' : 'The index, not loaded', unloaded ?? 0, atCut),
    ...part(
      'notes',
      `${count(waiting.length, 'note')}, read on demand`,
      sum(waiting, (note) => textOf(note).length),
    ),
  ];
  const whole = sum(parts, ({ units }) => units);
  const share = (100 * loaded) / whole;

  return {
    label: displayPath(world, context.session.cwd),
    total: described(count(launch.length, 'file'), sizeOf(...launch.map(({ text }) => text))),
    sources: launch.map(({ path, kind, text }) => ({
      source: kind,
      label: kind === 'auto' ? INDEX_NAME : context.label(path),
      tokens: estimateTokens(text),
      size: tokensOf(text),
      target: targetOf(path),
    })),
    budgets: index && { ...budgetsOf(index), target: atCut },
    memory: parts,
    memorySummary: autoMemory.offBy
      ? `Auto memory is switched off by ${autoMemory.offBy}.`
      : whole === 0
        ? 'No memory yet. Claude writes it as you work.'
        : `${kilobytes(loaded)} KB of ${kilobytes(whole)} KB loads at start: ${share.toFixed(share < 1 && share > 0 ? 1 : 0)}%.`,
    growth: growthOf(snapshot, memory),
    index: targetOf(indexPath),
    notes: graphOf(world, memory).map((note) => ({ ...note, path: inEditor(note.path) })),
  };
}

function budgetsOf(index: MemoryIndex): IndexBudgets {
  const { lines, units, cut } = index;
  const kept = [(lines - (cut?.lostLines ?? 0)) / MAX_INDEX_LINES, (units - (cut?.lostUnits ?? 0)) / MAX_INDEX_UNITS];
  return {
    gauges: gaugesOf(index).map((gauge, at) => ({ ...gauge, kept: kept[at] ?? 0 })),
    summary: cut
      ? `The ${cut.limit === 'lines' ? 'line' : 'size'} limit cuts it at line ${cut.range.start.line + 1}: Claude never sees ${count(cut.lostLines, 'line')}.`
      : 'All of it loads.',
  };
}
