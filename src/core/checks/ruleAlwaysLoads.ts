import type { Instruction } from '../model/loader';
import { strayHeaderCause } from '../text/strayHeader';
import { type Check, lineAround } from './check';

/** What other tools, and slips of the hand, put in place of `paths`. */
const OTHER_KEYS = /^(?:globs?|applyTo|paths?)$/i;

export const ruleAlwaysLoads: Check = {
  id: 'rule-always-loads',
  severity: 'warning',
  summary: 'A rule that is meant for some files loads for all of them.',
  *run({ context }) {
    for (const file of context?.instructions ?? []) {
      const fault = scopeFault(file);
      if (!fault) continue;
      yield {
        path: file.path,
        range: lineAround(file.content.text, fault.offset),
        message: `This rule loads whichever files Claude works on: ${fault.cause}`,
      };
    }
  },
};

export function scopeFault({
  rule,
  parent,
  content,
  frontMatter,
}: Instruction): { offset: number; cause: string } | undefined {
  if (!rule || rule.scope || parent) return undefined;
  if (!frontMatter) {
    const cause = strayHeaderCause(content.text, 'paths');
    return cause ? { offset: 0, cause: `${cause}.` } : undefined;
  }
  const { data, error, repaired, yaml } = frontMatter;
  const header = content.text.slice(yaml.start, yaml.end);
  if (error && !repaired) {
    const cause = `its front matter is not valid YAML, so "paths" is ignored. ${error.cause}.`;
    return /^\s*(?:paths|globs):/m.test(header) ? { offset: error.offset, cause } : undefined;
  }
  const key = Object.keys(data).find((name) => name !== 'paths' && OTHER_KEYS.test(name) && isNarrow(data[name]));
  if (!key || data.alwaysApply === true) return undefined;
  return {
    offset: yaml.start + Math.max(0, header.indexOf(`${key}:`)),
    cause: `Claude Code reads "paths", not "${key}".`,
  };
}

function isNarrow(value: unknown): boolean {
  return [value].flat().some((pattern) => typeof pattern === 'string' && !/^[*/]*$/.test(pattern));
}
