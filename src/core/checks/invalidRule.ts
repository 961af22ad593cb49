import { FIELD_KEY } from '../rules/listSyntax';
import { DATE, isHostId, noSuchHost } from '../rules/rule';
import { atLine, atRule, type Check, lineAround } from './check';

const BARE_FIELD = new RegExp(`\\n[ \\t]*${FIELD_KEY}:`, 'i');
/** In lower case only, so that a rule such as "Tools: use rg" is none. */
const LONE_FIELD = new RegExp(`^(?:${FIELD_KEY}: |off$)`);

export const invalidRule: Check = {
  id: 'invalid-rule',
  severity: 'error',
  summary: 'A rule list cannot be read, or has a line that does not do what it seems to.',
  *run({ world, rules = [] }) {
    for (const { list } of rules) {
      const { path, source = '', fault } = list;
      if (fault)
        yield { ...atLine(world, path, fault.line), message: `No rule is synced, because this file ${fault.cause}.` };
      for (const { start } of list.strays) {
        const message = 'Only list items are rules, so no agent gets this. Start it with "- ", or put it in a comment.';
        yield { path, range: lineAround(source, start), severity: 'info', message };
      }
      for (const rule of list.rules) {
        const at = atRule(list, rule);
        const unknown = rule.tools?.find((id) => !isHostId(id));
        const bare = rule.text.includes('```') ? undefined : BARE_FIELD.exec(rule.text)?.[1];
        if (unknown) yield { ...at, message: noSuchHost(unknown) };
        if (bare)
          yield {
            ...at,
            severity: 'warning',
            message: `"${bare}:" counts as part of this rule's text. Start its line with "- " to make it a field.`,
          };
        if (LONE_FIELD.test(rule.text))
          yield {
            ...at,
            severity: 'warning',
            message: 'This counts as a rule of its own. Indent it by two spaces to make it a field of the rule above.',
          };
        if (rule.confirmed !== undefined && !DATE.test(rule.confirmed))
          yield { ...at, severity: 'warning', message: `"${rule.confirmed}" is no date. Write it as 2027-01-31.` };
      }
    }
  },
};
