import { changeEdit } from '../rules/listEdits';
import { DATE } from '../rules/rule';
import { atRule, type Check } from './check';

const MAX_DAYS = 180;

export const unconfirmedRule: Check = {
  id: 'unconfirmed-rule',
  severity: 'info',
  summary: `A rule was last confirmed over ${MAX_DAYS} days ago.`,
  *run({ rules = [], facts }) {
    const oldest = rules.length > 0 ? facts.dateOf(-MAX_DAYS) : '';
    for (const { list } of rules) {
      for (const rule of list.rules) {
        const { off, confirmed = '' } = rule;
        if (off || !DATE.test(confirmed) || confirmed >= oldest) continue;
        yield {
          ...atRule(list, rule),
          message: `This rule was last confirmed on ${confirmed}. Confirm it if it still holds, or switch it off.`,
          fix: {
            title: 'Confirm this rule',
            manual: true,
            edits: [changeEdit(list, rule, { confirmed: facts.dateOf(0) })],
          },
        };
      }
    }
  },
};
