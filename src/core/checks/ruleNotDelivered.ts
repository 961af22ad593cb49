import { shortfalls } from '../rules/sync/outcome';
import { atLine, atRule, type Check, syncsOf } from './check';

export const ruleNotDelivered: Check = {
  id: 'rule-not-delivered',
  severity: 'error',
  summary: 'Even after a sync, an agent cuts a rule off or does not get it.',
  *run(subject) {
    for (const sync of syncsOf(subject)) {
      const { list } = sync;
      for (const { path, line, message } of shortfalls(sync)) {
        const rule = path === list.path ? list.rules.find((listed) => listed.line === line) : undefined;
        yield { ...(rule ? atRule(list, rule) : atLine(subject.world, path, line)), message };
      }
    }
  },
};
