import { remember } from '../lists';
import { type ListedRule, readList } from '../rules/list';
import { globalPlace } from '../rules/place';
import { meet } from '../rules/rule';
import { leadOf } from '../rules/wording';
import { gist } from '../text/statements';
import { atRule, type Check } from './check';

export const duplicateRule: Check = {
  id: 'duplicate-rule',
  severity: 'warning',
  summary: 'A rule list says the same thing twice.',
  *run({ world, rules = [] }) {
    for (const { place, list } of rules) {
      const global = place.scope === 'project' ? readList(globalPlace(world)).rules : [];
      const everywhere = new Map(global.map((rule) => [gist(rule.text), rule]));
      const seen = new Map<string, ListedRule[]>();
      for (const rule of list.rules) {
        const earlier = remember(seen, gist(rule.text), () => []);
        const overlaps = (other: ListedRule): boolean =>
          meet(other, rule) && new Set([leadOf(other), leadOf(rule)].filter(Boolean)).size < 2;
        const twin = earlier.find(overlaps);
        if (twin)
          yield { ...atRule(list, rule), message: `Line ${twin.line + 1} says this already. Keep one of the two.` };
        else earlier.push(rule);
        const own = everywhere.get(gist(rule.text));
        // The team may well need the project's copy.
        if (own && overlaps(own))
          yield {
            ...atRule(list, rule),
            severity: 'info',
            message: `Your list for everywhere says this too, on line ${own.line + 1}, so your agents get it twice.`,
          };
      }
    }
  },
};
