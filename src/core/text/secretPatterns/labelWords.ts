// The words that announce a secret, and what each of them makes us expect.
import { isHex, isUuid, randomLength } from './randomness';
import { KEY, lineBefore, PASSWORD } from './secret';
import { couldBeKey, couldBePassword, isStandIn, isStrongPassword, type Position } from './values';

interface Expectation {
  readonly kind: string;
  /** Matches a value of several words that has no quotes. */
  readonly phrase?: RegExp;
  /** A user's name may stand between the label and the password. */
  readonly isLogin?: boolean;
  accepts(value: string, position: Position): boolean;
}

export interface Label extends Expectation {
  readonly start: number;
  readonly end: number;
}

const PHRASES = 'mnemonic|(?:seed|recovery) (?:phrase|word)';
const CODES = 'pin|(?:recovery|backup|access|door|unlock) code';
const PASSWORDS =
  'pass(?:word|wd|phrase|wort|code|e(?<=mot de passe))?|pwd?|psk|mdp|kennwort|wachtwoord|contraseña|senha|lösenord|hasło|heslo|şifre|parola|mật khẩu|пароль|密码|密碼|口令|パスワード|비밀번호|كلمة المرور|पासवर्ड';
const KEYS =
  'secret|token|key|bearer|cred(?:ential)?|pat|schlüssel|chave|clave|clé|ключ|токен|секрет|密钥|秘钥|密鑰|令牌|トークン|キー|토큰';
const LOGINS = 'log ?in|logon|sign[ -]in|account|user(?:name)?|connection|securestring|wi-?fi|账号|帳號|логин';
const VAGUE = 'auth(?:orization)?|cookie|sess(?:ion)?id|sid|salt|pepper|dsn|licen[cs]e|hmac|appid|totp|2fa|community';
const LABEL = new RegExp(`(?:(${PHRASES})|(${CODES})|(${PASSWORDS})|(${KEYS})|(${LOGINS})|${VAGUE})s?`, 'gi');

/** A label this short is often the end of another word, unless that is one of these, as in `apikey` and `storepass`. */
const MAX_SHORT_UNITS = 4;
const JOINED = /(?:api|access|secret|private|auth|app|db|store|key|root|admin|user|master|ssh|wifi)$/i;
const OF_SECRET_KEY =
  /(?:api|access|secret|signing|private|licen[cs]e|product|encryption|master|auth|account|app(?:lication)?|client|service|role|admin|deploy|subscription|shared|stream|wi-?fi|wpa2?|recovery)[ _-]?$/i;
const OF_OPEN_KEY =
  /(?:public|pub|publishable|site|cache|idempotency|primary|foreign|partition|sort|object|row|file|storage|i18n|translation|lock|dedupe?|host|gpg|pgp|design|colou?r|css|max|input|output|page|next|cursor|cancellation)[ _-]?$/i;
/** People make these up themselves, so they may be words. */
const OF_CHOSEN_KEY = /(?:secret|signing|encryption|master|wi-?fi|wpa2?)[ _-]?$/i;
/** In a cluster, a "secret" is the name of one. */
const OF_NAMED_SECRET = /(?:k8s|kube\w*|tls|pull|existing)[ _-]?$/i;
/** The whole name is that of something about the secret, as in `PASSWORD_FILE`. */
const ABOUT_IT =
  /^[_.-]?(?:file|path|dir|name|id|url|uri|hash|env|field|type|ttl|len|min|max|exp|count|limit|prefix|header|policy|reset|ref|arn|version|endpoint|address|label|input)/i;

const RECOVERY_PHRASE: Expectation = {
  kind: 'a recovery phrase',
  phrase: /^[a-z]{3,8}(?:,? [a-z]{3,8}){11,23}/,
  accepts: () => false,
};
const CODE: Expectation = {
  kind: 'a code',
  accepts: (value, position) => position !== 'near' && /^(?=.*\d)[A-Za-z\d]{4,}(?:-[A-Za-z\d]{4,})*$/.test(value),
};
const PIN: Expectation = {
  kind: 'a code',
  accepts: (value, position) => position !== 'near' && /^\d{4,8}$/.test(value),
};
const LOGIN: Expectation = {
  kind: PASSWORD,
  isLogin: true,
  accepts: (value) => isStrongPassword(value) && !isStandIn(value),
};
const ANY_PASSWORD: Expectation = {
  kind: PASSWORD,
  isLogin: true,
  // Google gives a password for apps as four groups of four letters.
  phrase: /^[a-z]{4}(?: [a-z]{4}){3}(?! ?\w)/,
  accepts: couldBePassword,
};
/** `pass` is also what a test does. */
const MIXED_PASSWORD: Expectation = {
  kind: PASSWORD,
  accepts: (value, position) =>
    position !== 'near' &&
    (couldBePassword(value, position === 'given' ? 'bare' : 'near') || /^[a-z]{4,}\d+$/.test(value)),
};
const ANY_KEY: Expectation = { kind: KEY, accepts: couldBeKey };
const CHOSEN_KEY: Expectation = {
  kind: KEY,
  accepts: (value, position) =>
    couldBeKey(value, position) || (position === 'given' && value.length >= 10 && couldBePassword(value, position)),
};
/** After a word such as `key` or `cookie`, only a value that nobody would type is a secret. */
const LONG_KEY: Expectation = {
  kind: KEY,
  accepts(value, position) {
    if (value.length < 14 || /\s/.test(value) || isUuid(value) || isStandIn(value)) return false;
    if (isHex(value)) return value.length >= 32 && position !== 'near';
    return randomLength(value) >= (position === 'near' ? 20 : 14);
  },
};

export function* labelsIn(text: string): Generator<Label> {
  for (const match of text.matchAll(LABEL)) {
    const { 0: word, index: start } = match;
    const end = start + word.length;
    const goesOn = /^\w[a-z]|^[A-Z]{2}/.test(text.slice(end - 1, end + 1));
    if (goesOn || (!/^sess/i.test(word) && ABOUT_IT.test(text.slice(end, end + 12)))) continue;
    const isVerdict = word === 'PASS' && !/^_|^\W?[=:]/.test(text.slice(end, end + 2)) && text[start - 1] !== '_';
    if (isVerdict) continue;
    const expectation = expectationOf(match, lineBefore(text, start, 20));
    if (expectation) yield { ...expectation, start, end };
  }
}

function expectationOf(match: RegExpExecArray, before: string): Expectation | undefined {
  const { 0: word, 1: phrase, 2: code, 3: password, 4: key, 5: login } = match;
  const isInWord = /[a-z]$/i.test(before) && !/[a-z][A-Z]$/.test(before + word.charAt(0));
  const isShort = /^\w+$/.test(word) && word.replace(/(?<!s)s$/i, '').length <= MAX_SHORT_UNITS;
  if (isInWord && isShort && !JOINED.test(before)) return undefined;
  if (phrase) return RECOVERY_PHRASE;
  // A dependency is pinned too, and so is a wire.
  if (code) return code.length > 'pin'.length ? CODE : code.startsWith('P') ? PIN : undefined;
  if (login) return LOGIN;
  if (password) return /^pass$/i.test(word) && !/[\w.-]$/.test(before) ? MIXED_PASSWORD : ANY_PASSWORD;
  if (!key) return /^auth$/i.test(word) ? { ...LONG_KEY, isLogin: true } : LONG_KEY;
  if (OF_OPEN_KEY.test(before)) return undefined;
  if (/^cred/i.test(key)) return { ...ANY_KEY, isLogin: true };
  if (/^secret$/i.test(key)) return OF_NAMED_SECRET.test(before) ? ANY_KEY : CHOSEN_KEY;
  if (!/^key$/i.test(key)) return ANY_KEY;
  return OF_CHOSEN_KEY.test(before) ? CHOSEN_KEY : OF_SECRET_KEY.test(before) ? ANY_KEY : LONG_KEY;
}
