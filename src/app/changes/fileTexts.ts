import type { FileChange } from '../../core/plan/plan';
import type { FileText } from '../../protocol/changes';

/** What is edited or lost needs a closer look than what is added, so it is shown first. */
export function fileTexts(changes: readonly FileChange[]): FileText[] {
  return changes
    .toSorted((a, b) => Number(a.before === null) - Number(b.before === null))
    .map(({ path, before, after, binary, redacted, source, moved }) => ({
      path,
      before,
      after,
      binary,
      redacted,
      movedFrom: moved ? source : undefined,
    }));
}
