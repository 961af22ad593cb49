import { hiddenBetween } from '../rules/sync/survey';
import { inWords } from '../text/figures';
import { type Check, syncsOf } from './check';

export const rulesHideFile: Check = {
  id: 'rules-hide-file',
  severity: 'warning',
  summary: 'A file that a sync made keeps an agent from reading one of yours.',
  *run(subject) {
    for (const { place, bare, before, after } of syncsOf(subject)) {
      const hidden = hiddenBetween(before.world, bare.reading, before.reading);
      const staying = hiddenBetween(after.world, bare.reading, after.reading);
      for (const path of new Set(hidden.map((one) => one.path))) {
        const agents = hidden.filter((one) => one.path === path).map(({ reader }) => reader.name);
        const stays = staying.some((one) => one.path === path);
        yield {
          path,
          message: `${inWords(agents)} would read this file, but for one that holds synced rules. ${stays ? 'Unsync and sync' : 'Sync again'} to move the rules out of its way.`,
          remedy: stays ? undefined : { op: 'syncRules', global: place.scope === 'global' },
        };
      }
    }
  },
};
