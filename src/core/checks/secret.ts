import { projectDataDir } from '../model/ownData';
import { secretsIn } from '../model/secrets';
import { withSecrets } from '../rules/sync/wanted';
import type { Parser } from '../text/parser';
import { proseOf } from '../text/prose';
import type { Secret } from '../text/secrets';
import { type Check, rangeOf } from './check';

const MAX_FINDINGS = 20;
const IF_NONE = 'If it is no secret, `memlens allow` lets it travel.';

/** It has no fix: taking the value out could delete its only copy, and would not make it secret again. */
export const secret: Check = {
  id: 'secret',
  severity: 'error',
  summary: 'A password, key or token is in a file that is sent to the model.',
  brief: 'has a secret',
  *run({ world, documents, projectRoot, rules = [], isExhaustive }) {
    for (const { list } of rules) {
      for (const { secret: found } of withSecrets(world, list)) {
        const message = `This rule holds what looks like ${found.kind}, so it is not synced. Say only where the value is kept. ${IF_NONE}`;
        yield { path: list.path, range: rangeOf(list.source ?? '', found), message };
      }
    }
    for (const { role, path, content } of documents) {
      // A synced rule is in the project's instructions too, which CI checks without anyone's own list.
      const shared = role === 'instructions' && projectRoot ? projectDataDir(world, projectRoot) : undefined;
      const secrets = secretsIn(world, content.text, shared) ?? [];
      for (const found of isExhaustive ? secrets : secrets.slice(0, MAX_FINDINGS)) {
        yield {
          path,
          range: rangeOf(content.text, found),
          severity: found.inferred
            ? looksInvented(world.parser, content.text, found)
              ? 'info'
              : 'warning'
            : undefined,
          message: `This looks like ${found.kind}. It goes to the model, and into transcripts. Replace it, and note only where it is kept. ${IF_NONE}`,
        };
      }
    }
  },
};

/** In public repositories, a readable password in a code block is nearly always a fixture's. */
function looksInvented(parser: Parser, text: string, { start, end }: Secret): boolean {
  const value = text.slice(start, end);
  const isWordy = /^[a-z-]+$|^[A-Za-z]+\d{1,4}!?$/.test(value);
  return /^(?:test|demo|dev)/i.test(value) || (isWordy && parser.run(proseOf, text)?.without('block')[start] === '\0');
}
