import { type Entry, entryList, isListed, listFiles } from '../model/entries';
import { removeLines } from '../plan/edits';
import { Lines } from '../text/spans';
import { type Check, lineAround } from './check';

const MIN_FACT_UNITS = 30;
const MAX_FINDINGS = 20;

export const duplicateEntry: Check = {
  id: 'duplicate-entry',
  severity: 'warning',
  summary: 'An index has the same entry twice, which uses up its budget.',
  *run({ world, memories, isExhaustive }) {
    const lists = memories.flatMap((memory) =>
      listFiles(world, memory)
        .filter(({ text }) => world.parser.remember(hasRepeats, text, () => hasRepeats(text)))
        .map(({ path, text }) => entryList(world, memory, path, text)),
    );
    for (const { path, text, entries } of lists) {
      const parents = new Set(entries.map(({ block }) => block.parent));
      const seen = new Map<string, Entry>();
      let found = 0;
      for (const entry of entries.filter(isListed)) {
        const { block, references } = entry;
        const own = entry.text.trim();
        const target = references.length === 1 && /^\W*\[/.test(own) ? references[0]?.target : undefined;
        if (references.length === 0 && own.length < MIN_FACT_UNITS) continue;
        // One note may well be listed in two sections.
        const keys = [own, ...(target ? [target] : [])].map((key) => `${block.parent?.start} ${key}`);
        const first = keys.map((key) => seen.get(key)).find(Boolean);
        for (const key of keys) if (!seen.has(key)) seen.set(key, entry);
        if (!first || (++found > MAX_FINDINGS && !isExhaustive)) continue;
        const line = new Lines(text).position(first.block.start).line + 1;
        const range = lineAround(text, block.start);
        if (first.text.trim() !== own)
          yield { path, range, severity: 'info', message: `Line ${line} already links this note, with another hook.` };
        else {
          // A step of a procedure can be meant twice.
          const isSure = references.length > 0 || first.block.end === block.start;
          const fix = parents.has(block)
            ? undefined
            : { title: 'Remove the repeated entry', manual: !isSure, edits: [removeLines(text, block)] };
          yield {
            path,
            range,
            message: `This entry repeats line ${line}, and uses up the index's budget for nothing.`,
            severity: isSure ? undefined : 'info',
            fix,
          };
        }
      }
    }
  },
};

/** A quick test that spares most indexes a second parse at each keystroke. */
function hasRepeats(text: string): boolean {
  const lines = text.split('\n').map((line) => line.trim());
  const keys = [
    ...lines.filter((line) => line.length >= MIN_FACT_UNITS || /\.md|\[\[/.test(line)),
    ...(text.match(/(?<=[(/])[^\s/(]{1,200}\.md(?=[)#])/g) ?? []),
  ];
  return new Set(keys).size < keys.length;
}
