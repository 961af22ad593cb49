// Formats that only credentials have: secretlint's rules, and those that it lacks.
import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { SecretLintRuleContext, SecretLintSourceCode } from '@secretlint/types';
import type { Run } from './runs';
import type { Secret } from './secret';
import { isStandIn } from './standIns';

/** Each token that these rules find is a long run with one of these in it. */
const TOKEN_CUE =
  /A[KS]IA|eyJ|_[A-Za-z\d+/]{16}|figd_|dckr_|xox[a-z]-|xapp-|sk-[\w-]{20}|SG\.|dapi\w{32}|hv[sbr]\.|glpat-|[Aa](?:ccess|CCESS)_?[Kk]/;
const ADDRESS_CUE = /:\/\/(?:hooks\.slack|[^\s@]{1,600}@)/;

const OWN_RULES: readonly (readonly [kind: string, pattern: RegExp])[] = [
  ['an AWS key id', /\bA[KS]IA(?!\w*EXAMPLE)[A-Z\d]{16}\b/g],
  ['a JSON web token', /(?<![\w-])eyJ[\w-]{8,2000}\.[\w-]{8,8000}\.[\w-]{16,2000}/g],
  // secretlint knows RSA keys, but not the much shorter elliptic ones, nor those with header lines.
  [
    'a private key',
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?=.{0,200}?[A-Za-z\d+/]{40})(?:(?!-----).){0,8000}-----END [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----/gs,
  ],
];

/** Most texts have nothing that a rule could find, and need no closer look. */
export function hasVendorCue(text: string, runs: readonly Run[]): boolean {
  return runs.some((run) => TOKEN_CUE.test(run.text)) || ADDRESS_CUE.test(text) || text.includes('PRIVATE KEY');
}

export function byVendor(text: string, runs: readonly Run[]): Secret[] {
  if (!hasVendorCue(text, runs)) return [];
  const own = OWN_RULES.flatMap(([kind, pattern]) =>
    [...text.matchAll(pattern)].map(({ 0: found, index }) => ({ start: index, end: index + found.length, kind })),
  );
  return [...bySecretlint(text), ...own];
}

/** Whether an address has a stand-in for its password, or the well-known login of a local database. */
export function hasStockLogin(address: string): boolean {
  const [, user, password] = /:\/\/([^:@/\s]*):(\S+)@/.exec(address) ?? [];
  return password !== undefined && (password === user || isStandIn(password));
}

/**
 * Runs secretlint's rules without its engine, which is asynchronous and would let a comment in the file switch them off.
 * No rule waits for anything when it is given text.
 */
function bySecretlint(content: string): Secret[] {
  const secrets: Secret[] = [];
  const source = { content, filePath: 'note.md', ext: '.md' } as SecretLintSourceCode;
  for (const rule of rules.filter(({ meta }) => meta.type === 'scanner')) {
    const context: SecretLintRuleContext = {
      sharedOptions: {},
      ignore(): void {},
      createTranslator: () => (messageId, data) => ({ message: '', messageId: String(messageId), data }),
      report({ message, range: [start, end] }): void {
        // Some rules report a secret's length from the start of its label, so the end is that of the value itself.
        const values = Object.values(message.data ?? {}).filter((value) => typeof value === 'string');
        const ends = values.map((value) => content.indexOf(value, start) + value.length);
        const span = { start, end: Math.max(end, ...ends) };
        const kind = `a credential (${rule.meta.id.replace('@secretlint/secretlint-rule-', '')})`;
        const found = content.slice(span.start, span.end);
        if (!hasStockLogin(found) && !/x{8}|X{8}/.test(found)) secrets.push({ ...span, kind });
      },
    };
    void rule.create(context, {}).file?.(source);
  }
  return secrets;
}
