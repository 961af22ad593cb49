import type { ListedRule } from '../rules/list';
import { meet } from '../rules/rule';
import { leadOf } from '../rules/wording';
import { gist } from '../text/statements';
import { atRule, type Check } from './check';

export const duplicateRule: Check = {
  id: 'duplicate-rule',
  severity: 'warning',
  summary: 'A rule list says the same thing twice.',
  *run({ rules = [] }) {
    for (const { list } of rules) {
      const seen = new Map<string, ListedRule[]>();
      for (const rule of list.rules) {
        const earlier = seen.get(gist(rule.text)) ?? [];
        const overlaps = (other: ListedRule): boolean =>
          meet(other, rule) && new Set([leadOf(other), leadOf(rule)].filter(Boolean)).size < 2;
        const twin = earlier.find(overlaps);
        if (twin)
          yield { ...atRule(list, rule), message: `Line ${twin.line + 1} says this already. Keep one of the two.` };
        else seen.set(gist(rule.text), [...earlier, rule]);
      }
    }
  },
};
