import { originalOf } from '../model/notes';
import { mergeNotes } from '../ops/mergeNotes';
import type { Draft } from '../plan/draft';
import type { Check } from './check';

export const syncConflict: Check = {
  id: 'sync-conflict',
  severity: 'warning',
  summary: 'Two machines changed the same line of a note, and both versions wait for review.',
  brief: 'sync conflict',
  *run({ memories }) {
    for (const memory of memories) {
      for (const { name, path } of memory.noteFiles) {
        const original = originalOf(name);
        if (!original) continue;
        const merge = (draft: Draft): void => {
          const drafted = memory.in(draft.world);
          const [copy, into] = [name, original].map((wanted) => drafted.notes.find((note) => note.name === wanted));
          if (copy && into) mergeNotes(draft, drafted, copy, into);
        };
        const hasOriginal = memory.noteFiles.some((other) => other.name === original);
        yield {
          path,
          message: `This is another machine's version of ${original}, and no entry leads to it. Take over what you want of it, and then delete it.`,
          fix: hasOriginal ? { title: `Merge into ${original}`, manual: true, apply: merge } : undefined,
        };
      }
    }
  },
};
