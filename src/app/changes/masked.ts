import { maskIn } from '../../core/text/secrets';
import type { FileText } from '../../protocol/changes';

/** For output that may end up in a build log. */
export function masked(changes: readonly FileText[]): FileText[] {
  return changes.map((change) => {
    const { before, after, binary } = change;
    return binary ? change : { ...change, before: before && maskIn(before), after: after && maskIn(after) };
  });
}
