import { remember } from '../lists';
import type { ListedRule, RuleList } from '../rules/list';
import { meet, quoted } from '../rules/rule';
import { leadOf } from '../rules/wording';
import type { Parser } from '../text/parser';
import { quote } from '../text/secrets';
import { Lines } from '../text/spans';
import { gist, type Statement, statementsIn } from '../text/statements';
import { atRule, type Check, type Issue, rangeOf } from './check';
import { type Loaded, loadedFiles } from './together';

const MANAGER = '(npm|pnpm|yarn|bun)';
const FOR_ALL =
  '(?: (?:only|exclusively|everywhere|here|for (?:everything|all .*|package management|(?:installing )?(?:packages|dependencies)|installs|indentation)|as (?:the|our|your) package manager|to install (?:packages|dependencies)|(?:in|for) this (?:repo|repository|project)))?';
const NOT_OTHERS = '(?: \\(?v?\\d[\\d.x+]*\\)?)?(?:,? \\(?(?:not|never|instead of|rather than) .*)?';

/** Choices of which a project makes one. A sentence with any other condition may well be an exception. */
const CHOICES: readonly [topic: string, sentence: RegExp][] = [
  [
    'package manager',
    new RegExp(
      `^(?:(?:always |only |we |this (?:repo|repository|project) )?uses? |(?:the )?package manager(?::| is) |install (?:dependencies|packages) with )${MANAGER}(?: install)?${FOR_ALL}${NOT_OTHERS}$`,
    ),
  ],
  [
    'indentation',
    new RegExp(
      `^(?:always )?(?:use|indent with) (?:(?:\\d|two|four)[ -])?(tab|space)s?(?: indentation)?${FOR_ALL}${NOT_OTHERS}$`,
    ),
  ],
];
const COMMAND = /^(?:you )?(?:must |should )?(?:(always)|never|do not|don't|must not) (.{3,120})$/;
/** Each of those sentences holds one of these. */
const CUE = /always|never|not|n['’]t|use|manager|install|indent/i;

interface Claim {
  readonly topic: string;
  readonly value: string;
  readonly statement: Statement;
}

export const contradiction: Check = {
  id: 'contradiction',
  severity: 'warning',
  summary: 'Two instructions that load together say opposite things.',
  brief: 'contradiction',
  *run({ context, world, rules = [] }) {
    for (const { list } of rules) yield* amongRules(world.parser, list);
    if (!context) return;
    const files = loadedFiles(context);
    // A nested file or a scoped rule may overrule the rest on purpose, so it is only compared with itself.
    for (const group of [
      files.filter(({ folder }) => !folder),
      ...files.filter(({ folder }) => folder).map((file) => [file]),
    ]) {
      const first = new Map<string, Claim & { file: Loaded }>();
      for (const file of group) {
        for (const claim of claimsIn(world.parser, file.source)) {
          const other = first.get(claim.topic);
          if (!other) first.set(claim.topic, { ...claim, file });
          if (!other || other.value === claim.value) continue;
          const where = `${context.label(other.file.path)}:${new Lines(other.file.source).position(other.statement.start).line + 1}`;
          // A heading, or a line that leads in, may be the condition that sets the two apart.
          const [a, b] = [other.statement, claim.statement];
          const bySection = a.leadIn !== b.leadIn || (other.file === file && a.heading !== b.heading);
          yield {
            path: file.path,
            range: rangeOf(file.source, claim.statement),
            severity: bySection ? 'info' : undefined,
            message: `This contradicts ${where}: ${quote(other.file.source, other.statement, 80)}. Claude gets both, and may follow either.`,
          };
        }
      }
    }
  },
};

/** A rule for some files or situations may overrule the rest on purpose. */
function* amongRules(parser: Parser, list: RuleList): Generator<Issue> {
  const claims = new Map<string, { rule: ListedRule; value: string }[]>();
  for (const rule of list.rules) {
    for (const { topic, value } of claimsIn(parser, rule.text)) {
      const key = `${leadOf(rule)} ${topic}`;
      const earlier = remember(claims, key, () => []);
      const other = earlier.find((claim) => claim.value !== value && meet(claim.rule, rule))?.rule;
      earlier.push({ rule, value });
      if (!other || other === rule) continue;
      const message = `This contradicts line ${other.line + 1}: ${quoted(other)}. An agent gets both, and may follow either.`;
      yield { ...atRule(list, rule), message };
    }
  }
}

function claimsIn(parser: Parser, source: string): Claim[] {
  return parser.remember(claimsIn, source, () =>
    statementsIn(parser, source)
      .filter(({ text }) => CUE.test(text))
      .flatMap((statement) =>
        statement.text
          .slice(0, 1000)
          .replaceAll('’', "'")
          .split(/[.;!] | — |,? because |, (?=they |it |since )/)
          .flatMap((sentence) =>
            claimsOf(gist(sentence).replace(/^(?:important|note|rule): /, '')).map((claim) => ({
              ...claim,
              statement,
            })),
          ),
      ),
  );
}

function claimsOf(sentence: string): Omit<Claim, 'statement'>[] {
  const [, always, action] = COMMAND.exec(sentence) ?? [];
  const choices = CHOICES.flatMap(([topic, shape]) => {
    const value = shape.exec(sentence)?.[1];
    return value
      ? [
          { topic, value },
          { topic: `use ${value}`, value: 'always' },
        ]
      : [];
  });
  // "Never do this" points at something else each time.
  const stated =
    action && !/\b(?:this|that|these|it|them|following)$/.test(action)
      ? [{ topic: action, value: always ?? 'never' }]
      : [];
  return [...choices, ...stated];
}
