import { labelIn } from '../rules/sync/outcome';
import { inWords } from '../text/figures';
import { atLine, type Check } from './check';

const MAX_NAMED = 3;

export const rulesOutOfSync: Check = {
  id: 'rules-out-of-sync',
  severity: 'warning',
  summary: 'A block of synced rules is behind its list, was edited by hand, or is broken.',
  *run({ world, rules = [] }) {
    for (const { place, list, sync } of rules) {
      if (!sync || list.fault) continue;
      if (!('plan' in sync)) {
        yield { path: place.recordPath, severity: 'error', message: `The rules cannot be synced. ${sync.why}` };
        continue;
      }
      const global = place.scope === 'global';
      for (const { path, state, holder: { fault, block } = {} } of sync.targets) {
        if (fault)
          yield {
            ...atLine(world, path, fault.line),
            severity: 'error',
            message: `No rule is synced, because this file ${fault.cause}.`,
          };
        if (state !== 'edited') continue;
        yield {
          ...atLine(world, path, block?.line),
          message: `These rules were edited by hand, so no sync touches them and other agents lack the edit. Adopt it into ${labelIn(sync, list.path)}.`,
          remedy: { op: 'adoptRules', global },
        };
      }
      const behind = sync.targets.filter(({ state }) => state === 'behind').map(({ path }) => labelIn(sync, path));
      if (behind.length === 0) continue;
      const names =
        behind.length > MAX_NAMED
          ? [...behind.slice(0, MAX_NAMED - 1), `${behind.length - MAX_NAMED + 1} more files`]
          : behind;
      yield {
        path: list.path,
        severity: 'info',
        message: `${inWords(names)} ${behind.length > 1 ? 'are' : 'is'} behind this list. Sync the rules.`,
        remedy: { op: 'syncRules', global },
      };
    }
  },
};
