import { asPattern, splitAtCommas } from '../model/rulePaths';
import type { Draft } from '../plan/draft';
import { type Edit, replace } from '../plan/edits';
import { Refusal } from '../refusal';
import { appendBlock, ended, eolOf, oneLine, withEol } from '../text/lines';
import { withLf } from '../text/spans';
import { asItem } from './chunks';
import { LIMITS, type ListedRule, MAX_LIST_UNITS, MAX_RULES, type RuleList } from './list';
import { escapeComments } from './listComments';
import { escapeText, FIELD_NAMES, fieldLine } from './listSyntax';
import { hostIds, quoted, type Rule } from './rule';

const NEW_LIST = `# Rules

<!-- Each list item is a rule. \`memlens rules sync\` gives it to your coding agents. Under a rule may stand:
  - when: editing JavaScript
  - paths: \`src/**/*.js\`, \`test/**\`
  - tools: claude-code, codex
  - off
-->
`;

/** Its number or some of its words. An editor gives the text that it expects at that number too. */
export interface RuleAddress {
  readonly rule: string;
  readonly text?: string;
}

export function findRule({ rules, path }: RuleList, { rule: name, text }: RuleAddress): ListedRule {
  const matching = /^\d+$/.test(name)
    ? rules.filter((rule) => rule.number === Number(name) && (text ?? rule.text) === rule.text)
    : rules.filter((rule) => name.trim() !== '' && rule.text.toLowerCase().includes(name.toLowerCase()));
  const exact = matching.filter((rule) => rule.text === name);
  const [found, other] = exact.length > 0 ? exact : matching;
  if (!found) throw new Refusal('bad-input', `${path} has no rule ${quoted({ text: text ?? name })}.`);
  if (other)
    throw new Refusal('bad-input', `"${name}" fits rules ${found.number} and ${other.number}. Give the number.`);
  return found;
}

/** Fields as a user gives them, in the form that the list keeps. */
export function tidied<Given extends Partial<Rule>>(given: Given): Given {
  const { text, when, paths, tools } = given;
  const lines = text === undefined ? undefined : withLf(text.replaceAll('\uFEFF', '')).split('\n');
  const tidy = lines
    ?.map((line) => line.trimEnd())
    .join('\n')
    .trim();
  if (tidy === '') throw new Refusal('bad-input', 'A rule needs some text.');
  const odd = paths?.find((glob) => /[`"'\p{Cc}]/u.test(glob));
  if (odd)
    throw new Refusal('bad-input', `${JSON.stringify(odd)} cannot be a glob: write ? for a quote or a backtick.`);
  return {
    ...given,
    ...(tidy !== undefined && { text: tidy }),
    ...(when !== undefined && { when: oneLine(when) }),
    ...(paths && { paths: paths.flatMap(splitAtCommas).filter(Boolean).map(asPattern) }),
    ...(tools && { tools: hostIds(tools) }),
  };
}

/** `source` is the file that the text comes from. */
export function addRules(draft: Draft, list: RuleList, rules: readonly Rule[], source?: string): void {
  if (rules.length === 0) return;
  const text = list.source ?? NEW_LIST;
  const last = list.rules.at(-1)?.chunk;
  const follows = last && text.slice(last.end) === '' && /^[-*+] $/.test(last.bullet);
  const items = rules.map((rule) => `${asItem(itemText(rule, []), follows ? last.bullet : '- ')}\n`).join('');
  if (list.rules.length + rules.length > MAX_RULES || text.length + items.length >= MAX_LIST_UNITS)
    throw new Refusal('bad-input', `A list holds at most ${LIMITS}.`);
  const eol = eolOf(text);
  draft.write(list.path, follows ? ended(text, eol) + withEol(items, eol) : appendBlock(text, items), source);
}

/** The fields that are not given stay as they are written. */
export function changeEdit({ source = '' }: RuleList, rule: ListedRule, change: Partial<Rule>): Edit {
  const given = Object.fromEntries(Object.entries(change).filter(([, value]) => value !== undefined));
  const kept = rule.fields.filter(({ name }) => !(name in given)).map((field) => field.source.trimStart());
  const { chunk } = rule;
  const item = asItem(
    [itemText({ text: rule.text, ...given }, kept), ...rule.comments].join('\n'),
    `${chunk.bullet.trimEnd()} `,
  );
  const lineEnd = /\r?\n?$/.exec(source.slice(chunk.start, chunk.end))?.[0] ?? '';
  return replace(chunk, withEol(item, eolOf(source)) + lineEnd);
}

function itemText(rule: Rule, keptFields: readonly string[]): string {
  const fields = [...keptFields, ...FIELD_NAMES.flatMap((name) => fieldLine(name, rule) ?? [])];
  return escapeComments([escapeText(rule.text), ...fields].join('\n'));
}
