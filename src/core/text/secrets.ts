import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { SecretLintRuleContext, SecretLintSourceCode } from '@secretlint/types';
import { shorten } from './figures';
import { oneLine } from './lines';
import type { Parser } from './parser';
import { replaceSpans, type Span } from './spans';

export interface Secret extends Span {
  /** What it looks like, with its article. */
  readonly kind: string;
  /** Only a label such as `password:` gives it away. */
  readonly labelled?: boolean;
}

export const MASK = '********';
/** Patterns take milliseconds on a text of this size, whatever it holds. */
const SAFE_UNITS = 5000;
/** A private key is a few thousand characters, and may start well before the line that is quoted. */
const QUOTE_MARGIN = 8000;
/** The label of a secret may be on the line above. */
const LABEL_MARGIN = 200;

// Each choice starts with plain letters, which a search skips to, and only then looks behind it.
const PASSWORD =
  'pass(?:word|wd|phrase|wort|(?<=_pass)|e(?<=mot de passe))|pwd|密码|密碼|口令|パスワード|비밀번호|пароль|contraseña';
const KEY =
  'secret|token|key(?<=(?:api|access|secret|signing|private|licen[cs]e|encryption|master)[ _-]?key)|密钥|秘钥|密鑰|令牌';
/** As in `password for staging`, `API key (prod)` and `SECRET_KEY_BASE`. */
const QUALIFIER =
  '(?: for(?: [\\w.@-]{1,30}){1,3}| \\([^()\\n]{1,30}\\)|_(?!file|path|name|id|url|hash|env|field)[a-z\\d]{1,12})?';
const LABELLED = new RegExp(
  `(?:(?:(${PASSWORD})|${KEY})${QUALIFIER}[*_"'\`]{0,3}(?:[ \\t]{0,8}[:=：]|( is))|bearer(?<=\\bbearer)(?= ))[*_]{0,2}[ \\t]{0,8}(["'\`]?)([!#-&(-_a-~]{6,2000})`,
  'dgi',
);
const URL_PASSWORD = /\b[a-z]{3,12}:\/\/[\w.-]{0,50}:([^\s:@/<>{}$*]{8,200})@/dg;
/** secretlint knows RSA keys, but not the much shorter elliptic ones. */
const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:\s|\\n){1,20}[A-Za-z\d+/]{40}[\sA-Za-z\d+/=\\]{0,8000}-----END [A-Z ]{0,20}PRIVATE KEY-----/g;
/** Whatever a pattern without a label finds holds one of these. Most texts have none, and need no closer look. */
const UNLABELLED_CUE =
  /:\/\/|PRIVATE KEY|AKIA|_[\w+/=-]{20}|xox[a-z]-|xapp-|sk-[\w-]{20}|SG\.|dapi\w{32}|hv[sbr]\.|glpat-|[Aa](?:ccess|CCESS)_?[Kk]/;
const AWS_KEY_ID = /\bAKIA(?!\w*EXAMPLE)[A-Z2-7\d]{16}\b/g;

const PLACEHOLDER =
  /^[%<{[(*~/.]|^@[a-z/-]+$|[<>{}]|\.\.\.|xxx|\*\*\*|your|example|placeholder|change-?me|change_me|redacted|dummy|sample|fake/i;
/** A variable, a call, a property, a selector, a path or an address: it says where the secret is. */
const REFERENCE =
  /^\$(?:[A-Z_\d]+$|[a-zA-Z_]+$|\()|^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$|^[\w.]+[([]|^(?:input|form|div)?#[a-z-]+$|^[A-Za-z_]+(?:\??\.[A-Za-z_]\w*)+!?$|:\/\/|^[A-Za-z]:[/\\]|\.(?:json|txt|env|pem|key|ya?ml|toml)$|^[a-z_-]+(?:\/[\w.-]+)+$/;
/** The well-known logins of a database on the developer's own machine, and stand-ins in documentation. */
const STOCK_LOGIN = /:\/\/(?:([^:@/]+):\1|[^:@/]*:(?:pass(?:word)?|pwd?|secret|test|dev|postgres|root))@/i;

/** Stock values, and words that tell where or how a password is kept. */
const STOCK_PASSWORD =
  /^(?:postgres(?:ql)?|password|mysql|mariadb|minioadmin|administrator|devpassword|testpassword|localdev|1password|argon2\w*|base64\S*|sha-?\d+\S*|pbkdf2\S*|aes-?\d+\S*|\d+-char\w*)$/i;

/** In order, and without overlaps. */
export function findSecrets(text: string): Secret[] {
  const found = UNLABELLED_CUE.test(text)
    ? [
        ...byVendor(text),
        ...byPattern(text, AWS_KEY_ID, 'an AWS key id'),
        ...byPattern(text, PRIVATE_KEY, 'a private key'),
        ...byLabel(text),
        ...inUrls(text),
      ]
    : byLabel(text);
  const secrets: Secret[] = [];
  for (const secret of found.sort((a, b) => a.start - b.start)) {
    const last = secrets.at(-1);
    if (!last || last.end <= secret.start) secrets.push(secret);
    else
      secrets[secrets.length - 1] = {
        ...(last.labelled ? secret : last),
        start: last.start,
        end: Math.max(last.end, secret.end),
      };
  }
  return secrets;
}

findSecrets.isQuick = (text: string): boolean => text.length <= SAFE_UNITS || !UNLABELLED_CUE.test(text);

/** For a whole file. Undefined if that takes too long. */
export function secretsIn(parser: Parser, text: string): Secret[] | undefined {
  return parser.run(findSecrets, text);
}

export function maskIn(text: string): string {
  return replaceSpans(text, findSecrets(text), () => MASK);
}

/** Secrets are sought around a part too, since half a secret is not recognised. */
export function maskedPart(text: string, { start, end }: Span): string {
  // Only a private key is longer than a line.
  const near = text.slice(Math.max(0, start - QUOTE_MARGIN), end + QUOTE_MARGIN);
  const [from, to] = near.includes('PRIVATE KEY')
    ? [0, Infinity]
    : [text.lastIndexOf('\n', start - LABEL_MARGIN), text.indexOf('\n', end) >>> 0];
  const first = Math.max(0, from, start - QUOTE_MARGIN);
  const inside = findSecrets(text.slice(first, Math.min(to, end + QUOTE_MARGIN)))
    .map((secret) => ({
      start: Math.max(0, secret.start + first - start),
      end: Math.min(secret.end + first, end) - start,
    }))
    .filter((span) => span.start < span.end);
  return replaceSpans(text.slice(start, end), inside, () => MASK);
}

/** Part of a file, in quotation marks. */
export function quote(text: string, { start, end }: Span, units: number): string {
  return `"${shorten(oneLine(maskedPart(text, { start, end: Math.min(end, start + QUOTE_MARGIN) })), units)}"`;
}

/**
 * Runs secretlint's rules without its engine, which is asynchronous and would let a comment in the file switch them off.
 * No rule waits for anything when it is given text.
 */
function byVendor(content: string): Secret[] {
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
        if (!STOCK_LOGIN.test(content.slice(span.start, span.end))) secrets.push({ ...span, kind });
      },
    };
    void rule.create(context, {}).file?.(source);
  }
  return secrets;
}

function byPattern(text: string, pattern: RegExp, kind: string): Secret[] {
  return [...text.matchAll(pattern)].map(({ 0: found, index }) => ({ start: index, end: index + found.length, kind }));
}

/** secretlint knows web and database addresses, but not Redis or message queues. */
function inUrls(text: string): Secret[] {
  return [...text.matchAll(URL_PASSWORD)].flatMap(({ 0: url, 1: value = '', indices }) => {
    const start = indices?.[1]?.[0] ?? 0;
    const likely = /\d/.test(value) && !PLACEHOLDER.test(value) && !STOCK_LOGIN.test(url);
    return likely ? [{ start, end: start + value.length, kind: 'a password', labelled: true }] : [];
  });
}

function byLabel(text: string): Secret[] {
  return [...text.matchAll(LABELLED)].flatMap(({ 1: password, 2: inProse, 3: quoted, 4: written = '', indices }) => {
    const start = indices?.[4]?.[0] ?? 0;
    const value = quoted ? written : written.replace(/;\w+=.*/, '').replace(/(?:\*\*|[.,;:)|])+$/, '');
    if (value.length < 6 || PLACEHOLDER.test(value) || REFERENCE.test(value) || STOCK_PASSWORD.test(value)) return [];
    const mixed = /\d/.test(value) && /[a-z]/i.test(value);
    const endsLine = /^["'`]?[ \t]*(?:\r?\n|$)/.test(text.slice(start + written.length, start + written.length + 20));
    const wordy = !inProse && endsLine && value.length >= 10 && !/^[a-z]+(?:[A-Z][a-z]+)+$/.test(value);
    const likely = password
      ? mixed || wordy || /^\d+$|[a-z][!#$%&*@^]|[!#$%&*@^][a-z]/i.test(value)
      : mixed && /[A-Za-z\d+/]{10}|\d\D+\d\D+\d/.test(value) && value.length >= 12;
    return likely
      ? [{ start, end: start + value.length, kind: password ? 'a password' : 'a key or token', labelled: true }]
      : [];
  });
}
