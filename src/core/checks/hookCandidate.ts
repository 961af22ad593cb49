import { statementsIn } from '../text/statements';
import { type Check, markdownOf, rangeOf } from './check';

/** A ban on a command or on touching a file, which a program can tell as well as a model. */
const BAN =
  /\b(?:never|must not|under no circumstances)\W{1,4}(?:ever )?(?:force[- ]push|(?:push|commit|merge) (?:directly )?(?:to|on|into) `?(?:main|master|prod)|(?:run|execute) `?(?:rm|git|sudo|terraform|kubectl|drop)\b|use `?(?:--no-verify|--force|git |rm -rf|sudo)|(?:run|execute) `|(?:edit|modify|touch|delete|commit|read|overwrite) (?:the |any |files in )?(?:`[^`]*[./][^`]*`|\.env|[\w.-]+\/))/i;
const MAX_FINDINGS = 3;

export const hookCandidate: Check = {
  id: 'hook-candidate',
  severity: 'hint',
  summary: 'A rule that must never be broken would be safer as a hook.',
  *run(subject) {
    const { parser } = subject.world;
    for (const { role, path, content } of markdownOf(subject)) {
      if (role !== 'instructions') continue;
      const { text } = content;
      const bans = parser.remember(BAN, text, () =>
        statementsIn(parser, text).filter((statement) => BAN.test(statement.text.slice(0, 2000))),
      );
      for (const ban of bans.slice(0, MAX_FINDINGS)) {
        yield {
          path,
          range: rangeOf(text, ban),
          message: 'Claude can overlook an instruction. A PreToolUse hook, or a "deny" permission, enforces this one.',
        };
      }
    }
  },
};
