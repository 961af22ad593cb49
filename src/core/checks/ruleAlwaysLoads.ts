import type { Instruction } from '../model/loader';
import { scopeOf } from '../model/rulePaths';
import type { World } from '../model/world';
import { headerOnTop, quotingEdits } from '../ops/mendHeader';
import { editBetween, replace, splice } from '../plan/edits';
import { readFrontMatter } from '../text/frontMatter';
import { strayHeaderCause } from '../text/strayHeader';
import { type Check, type Fix, lineAround } from './check';

/** What other tools, and slips of the hand, put in place of `paths`. */
const OTHER_KEYS = /^(?:globs?|applyTo|paths?)$/i;

export const ruleAlwaysLoads: Check = {
  id: 'rule-always-loads',
  severity: 'warning',
  summary: 'A rule that is meant for some files loads for all of them.',
  brief: 'loads always',
  *run({ context, world }) {
    for (const file of context?.instructions ?? []) {
      const fault = scopeFault(file);
      if (!fault) continue;
      yield {
        path: file.path,
        range: lineAround(file.content.text, fault.offset),
        message: `This rule loads whichever files Claude works on: ${fault.cause}`,
        fix: scopeFix(world, file.content.text),
      };
    }
  },
};

/** Mends each fault in turn, and is offered only if the rule is then scoped. */
function scopeFix(world: World, source: string): Fix | undefined {
  let text = headerOnTop(source);
  text = splice(text, quotingEdits(world.parser, text) ?? []);
  const { data = {}, yaml } = readFrontMatter(world.parser, text) ?? {};
  const key = 'paths' in data ? undefined : strayKey(data);
  const at = key && yaml && new RegExp(`^${key}(?=\\s*:)`, 'm').exec(text.slice(yaml.start, yaml.end));
  if (at)
    text = splice(text, [replace({ start: yaml.start + at.index, end: yaml.start + at.index + key.length }, 'paths')]);
  if (!scopeOf(world, readFrontMatter(world.parser, text)?.data.paths)) return undefined;
  return { title: at ? `Change "${key}" to "paths"` : 'Mend the front matter', edits: [editBetween(source, text)] };
}

function strayKey(data: Readonly<Record<string, unknown>>): string | undefined {
  return Object.keys(data).find((name) => name !== 'paths' && OTHER_KEYS.test(name) && isNarrow(data[name]));
}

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
    return /^\s*(?:paths?|globs?|applyTo):/im.test(header) ? { offset: error.offset, cause } : undefined;
  }
  const key = strayKey(data);
  if (!key || data.alwaysApply === true) return undefined;
  return {
    offset: yaml.start + Math.max(0, header.indexOf(`${key}:`)),
    cause: `Claude Code reads "paths", not "${key}".`,
  };
}

function isNarrow(value: unknown): boolean {
  return [value].flat().some((pattern) => typeof pattern === 'string' && !/^[*/]*$/.test(pattern));
}
