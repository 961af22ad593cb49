// The words that announce a secret, and what each of them makes us expect.
import { isStrong, isWordsAndNumber } from './passwordShapes';
import { isHex, isUuid, randomLength } from './randomness';
import { KEY, lineBefore, PASSWORD } from './secret';
import { couldBeKey, couldBePassword, isStandIn, type Position } from './values';

interface Expectation {
  readonly kind: string;
  /** Matches a value of several words that has no quotes. */
  readonly phrase?: RegExp;
  /** A user's name may stand between the label and the password. */
  readonly isLogin?: boolean;
  /** What follows it directly is no secret. */
  readonly namesUser?: boolean;
  accepts(value: string, position: Position): boolean;
}

export interface Label extends Expectation {
  readonly start: number;
  readonly end: number;
}

type Meaning = 'phrase' | 'code' | 'pin' | 'password' | 'key' | 'login' | 'vague';

const WORDS: Readonly<Record<Meaning, string>> = {
  phrase: 'mnemonic, seed, seed phrase, seed word, recovery phrase, recovery word',
  code: 'recovery code, backup code, access code, door code, unlock code',
  pin: 'pin',
  password: `password, passwd, passphrase, passcode, pass, pwd, pw, psk, psw, pswd, p/w, ww, securestring, passwort, kennwort, wachtwoord, mot de passe, mdp,
    contraseña, contrasena, clave, senha, salasana, adgangskode, passord, jelszó, 비번, 암호, 授权码, 暗証番号, lösenord, hasło, heslo, şifre, parola, mật khẩu, 密码, 密碼, 口令, パスワード, パスフレーズ, 合言葉, kata sandi, sifre, haslo, парол, סיסמה, รหัสผ่าน, 비밀번호,
    كلمة المرور, पासवर्ड`,
  key: `secret, token, key, bearer, credential, cred, pat, schlüssel, secreto, segredo, segreto, シークレット, chave, llave, chiave, sleutel, nyckel, klucz, klíč, anahtar, bitlocker, 秘密鍵, 시크릿, clé, ключ, токен, секрет, 密钥, 秘钥, 密鑰,
    令牌, トークン, キー, 토큰`,
  login:
    'login, log in, logon, sign in, sign-in, account, username, user, usuario, benutzer, utilisateur, zugangsdaten, identifiants, ssh, ftp, sftp, rdp, vpn, ssid, unlock, 계정, アカウント, 認証, 认证, 登录, ログイン, 로그인, inloggen, authenticate, учётка, учетка, acesso, utente, kullanıcı, użytkownik, пользователь, 用户, acceso, connection, connect, wifi, wi-fi, 账号, 帳號, логин',
  vague: 'authorization, auth, cookie, sessionid, sessid, sid, salt, pepper, dsn, licence, license, hmac, totp, 2fa',
};
const MEANINGS = new Map(
  Object.entries(WORDS).flatMap(([meaning, words]) => words.split(/,\s+/).map((word) => [word, meaning as Meaning])),
);
/** These take endings, as in `şifresi` and `пароля`. */
const INFLECTED = /^(?:[şs]ifre|anahtar|parola|salasana|jelszó|парол|ключ|токен|секрет|логин)$/i;
const OTHER_LETTER = /[\u00C0-\u1EFF\u3040-\uD7AF]/;
/** The search for plain words alone is twice as quick, and does for most texts. */
const PLAIN_LABEL = patternOf([...MEANINGS.keys()].filter((word) => !OTHER_LETTER.test(word)));
const ANY_LABEL = patternOf([...MEANINGS.keys()]);

/** A label this short is often the end of another word, unless that is one of these, as in `apikey` and `storepass`. */
const MAX_SHORT_UNITS = 4;
const JOINED = /(?:api|access|secret|private|priv|auth|app|db|store|key|root|admin|user|master|ssh|wifi)$/i;
const OF_SECRET_KEY =
  /(?:api|access|secret|signing|priv(?:ate)?|aes|licen[cs]e|product|encryption|master|auth|account|app(?:lication)?|client|service|role|admin|deploy|salt|merchant|integration|routing|write|ingest|subscription|shared|stream|wi-?fi|wpa2?|recovery)[ _-]?$/i;
const OF_OPEN_KEY =
  /(?:public(?:key)?|pub|publishable|site|cache|idempotency|primary|foreign|partition|sort|object|row|file|storage|i18n|translation|lock|dedupe?|host|gpg|pgp|design|colou?r|css|max|input|output|page|next|cursor|cancellation)[ _-]?$/i;
/** People make these up themselves, so they may be words. */
const OF_CHOSEN_KEY = /(?:secret|signing|encryption|master|wi-?fi|wpa2?)[ _-]?$/i;
/** In a cluster, a "secret" is the name of one. */
const OF_NAMED_SECRET = /(?:k8s|kube\w*|tls|pull|existing| -)[ _-]?$/i;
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
  accepts: (value, position) =>
    (position !== 'near' || /^\w{4,6}(?:-\w{4,6})+$/.test(value)) &&
    /^(?=.*\d)[A-Za-z\d]{4,}(?:-[A-Za-z\d]{4,})*$/.test(value),
};
const PIN: Expectation = {
  kind: 'a code',
  accepts: (value, position) => position !== 'near' && /^\d{4,8}$/.test(value),
};
const LOGIN: Expectation = {
  kind: PASSWORD,
  isLogin: true,
  namesUser: true,
  accepts: (value) => isStrong(value) && !isStandIn(value),
};
const ANY_PASSWORD: Expectation = {
  kind: PASSWORD,
  isLogin: true,
  phrase: /^[a-z]{3,10}(?: [a-z]{3,10}){3,7}(?=["'`]?\s*$)/,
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
    couldBeKey(value, position) ||
    (position === 'near' && isWordsAndNumber(value)) ||
    (position === 'given' && value.length >= 10 && couldBePassword(value, position)),
};
/** After a word such as `key` or `cookie`, only a value that nobody would type is a secret. */
const LONG_KEY: Expectation = {
  kind: KEY,
  accepts(value, position) {
    if (value.length < 14 || /\s/.test(value) || isStandIn(value)) return false;
    if (isUuid(value)) return position === 'given';
    if (isHex(value)) return value.length >= 32 && position !== 'near';
    return randomLength(value) >= (position === 'near' ? 20 : 14);
  },
};

export function labelsIn(text: string): Label[] {
  const labels: Label[] = [];
  for (const { 0: word, index: start } of text.matchAll(OTHER_LETTER.test(text) ? ANY_LABEL : PLAIN_LABEL)) {
    const wordEnd = start + word.length;
    const isPlural = /^(?:s|S(?![a-z]))/.test(text.slice(wordEnd, wordEnd + 2));
    const ending = INFLECTED.test(word) ? (/^\p{Ll}{0,6}/u.exec(text.slice(wordEnd, wordEnd + 6))?.[0] ?? '') : '';
    const end = wordEnd + Math.max(ending.length, Number(isPlural));
    const goesOn = /^\w[a-z]|^[A-Z]{2}/.test(text.slice(end - 1, end + 1));
    if (goesOn) continue;
    const after = text.slice(end, end + 12);
    const expectation = ABOUT_IT.test(after) ? undefined : expectationOf(word, lineBefore(text, start, 20), after);
    if (expectation) labels.push({ ...expectation, start, end });
  }
  return labels;
}

function patternOf(words: readonly string[]): RegExp {
  return new RegExp(words.toSorted((a, b) => b.length - a.length).join('|'), 'gi');
}

function expectationOf(word: string, before: string, after: string): Expectation | undefined {
  const lower = word.toLowerCase();
  const isShort = word.length <= MAX_SHORT_UNITS && !OTHER_LETTER.test(word);
  const isInWord = /[a-z]$/i.test(before) && !/[a-z][A-Z]$/.test(before + word.charAt(0));
  if (isShort && isInWord && (lower === 'sid' || !JOINED.test(before))) return undefined;
  switch (MEANINGS.get(lower)) {
    case 'phrase':
      return RECOVERY_PHRASE;
    case 'code':
      return CODE;
    case 'pin':
      // A dependency is pinned too, and so is a wire.
      return word.startsWith('P') ? PIN : undefined;
    case 'login':
      if (/^[-/]/.test(after)) return undefined;
      return LOGIN;
    case 'password': {
      if (lower !== 'pass' || /[\w.-]$/.test(before)) return ANY_PASSWORD;
      const isVerdict = word === 'PASS' && !/^_|^\W?[=:]/.test(after);
      return isVerdict ? undefined : MIXED_PASSWORD;
    }
    case 'key':
      return expectationOfKey(lower, before);
    default:
      return lower === 'auth' ? { ...LONG_KEY, isLogin: true } : LONG_KEY;
  }
}

/** The word before it says what kind of key it is. */
function expectationOfKey(word: string, before: string): Expectation | undefined {
  if (OF_OPEN_KEY.test(before)) return undefined;
  if (word.startsWith('cred')) return { ...ANY_KEY, isLogin: true };
  // This is a part of an address at AWS.
  if (/\d{12}:$/.test(before)) return undefined;
  if (word === 'secret') return OF_NAMED_SECRET.test(before) ? ANY_KEY : CHOSEN_KEY;
  if (word !== 'key') return ANY_KEY;
  if (OF_CHOSEN_KEY.test(before)) return CHOSEN_KEY;
  return OF_SECRET_KEY.test(before) ? ANY_KEY : LONG_KEY;
}
