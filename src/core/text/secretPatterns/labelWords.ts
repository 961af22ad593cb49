// Finds the words that announce a secret.
import { oneOf } from '../patterns';
import { WordSearch } from '../wordSearch';
import {
  ANY_KEY,
  ANY_PASSWORD,
  CHOSEN_KEY,
  CODE,
  type Expectation,
  LOGIN,
  LONG_KEY,
  MIXED_PASSWORD,
  PIN,
  RECOVERY_PHRASE,
} from './expectations';
import { lineBefore } from './secret';

export interface Label extends Expectation {
  readonly start: number;
  readonly end: number;
}

type Meaning = 'phrase' | 'code' | 'pin' | 'password' | 'key' | 'login' | 'vague';

const WORDS: Readonly<Record<Meaning, string>> = {
  phrase: 'mnemonic, seed, seed phrase, seed word, recovery phrase, recovery word',
  code: 'recovery code, backup code, access code, door code, unlock code',
  pin: 'pin',
  password: `password, passwd, passphrase, passcode, pass, pwd, pw, psk, psw, pswd, p/w, ww, securestring, passwort,
    kennwort, wachtwoord, mot de passe, mdp, contrasena, clave, senha, salasana, adgangskode, passord,
    heslo, parola, kata sandi, sifre, haslo, contraseña, jelszó, lösenord, hasło, şifre, mật khẩu,
    비번, 암호, 授权码, 暗証番号, 密码, 密碼, 口令, パスワード, パスフレーズ, 合言葉, парол, סיסמה,
    รหัสผ่าน, 비밀번호, كلمة المرور, पासवर्ड`,
  key: `secret, token, key, bearer, credential, cred, pat, secreto, segredo, segreto, chave, llave, chiave,
    sleutel, nyckel, klucz, anahtar, bitlocker, schlüssel, klíč, clé,
    シークレット, 秘密鍵, 시크릿, ключ, токен, секрет, 密钥, 秘钥, 密鑰, 令牌, トークン, キー, 토큰`,
  login: `login, log in, logon, sign in, sign-in, account, username, user, usuario, benutzer, utilisateur,
    zugangsdaten, identifiants, ssh, ftp, sftp, rdp, vpn, ssid, unlock, inloggen, authenticate, acesso,
    utente, acceso, connection, connect, wifi, wi-fi, kullanıcı, użytkownik,
    계정, アカウント, 認証, 认证, 登录, ログイン, 로그인, учётка, учетка, пользователь, 用户,
    账号, 帳號, логин`,
  vague: `authorization, auth, cookie, sessionid, sessid, sid, salt, pepper, dsn, licence, license, hmac, totp,
    2fa`,
};
const MEANINGS = new Map(
  Object.entries(WORDS).flatMap(([meaning, words]) => words.split(/,\s+/).map((word) => [word, meaning as Meaning])),
);
/** These take endings, as in `şifresi` and `пароля`. */
const INFLECTED = /^(?:[şs]ifre|anahtar|parola|salasana|jelszó|парол|ключ|токен|секрет|логин)$/i;
const ANY_ENDING = /^\p{Ll}+/u;
const PLURAL = /^(?:s|S(?![a-z]))/;
const OTHER_LETTER = /[\u00C0-\u1EFF\u3040-\uD7AF]/;
/** It is built when first needed, since most commands look for no secret. */
let labelWords: WordSearch | undefined;

/** A label this short is often the end of another word, unless that is one of these, as in `apikey` and `storepass`. */
const MAX_SHORT_UNITS = 4;
const JOINED = new RegExp(
  `${oneOf('api access secret private priv auth app db store key root admin user master ssh wifi')}$`,
  'i',
);
const OF_CHOSEN_KEY = wordBefore('secret signing encryption master wi-?fi wpa2?');
const OF_SECRET_KEY =
  wordBefore(`api access priv(?:ate)? aes licen[cs]e product auth account app(?:lication)? client service role
  admin deploy salt merchant integration routing write ingest subscription shared stream recovery`);
const OF_OPEN_KEY =
  wordBefore(`public(?:key)? pub publishable site cache idempotency primary foreign partition sort object row file
  storage i18n translation lock dedupe? host gpg pgp design colou?r css max input output page next cursor cancellation`);
/** In a cluster, and as a command's flag, a "secret" is the name of one. */
const OF_NAMED_SECRET = wordBefore(String.raw`k8s kube\w* tls pull existing \s-`);
/** The whole name is that of something about the secret, as in `PASSWORD_FILE`. */
const ABOUT_IT = new RegExp(
  `^[_.-]?${oneOf(`file path dir name id url uri hash env field type ttl len min max exp count limit prefix header policy reset
    ref arn version endpoint address label input`)}`,
  'i',
);

export function labelsIn(text: string): Label[] {
  const labels: Label[] = [];
  labelWords ??= new WordSearch([...MEANINGS.keys()]);
  for (const { word, start } of labelWords.wordsIn(text)) {
    const wordEnd = start + word.length;
    const ending = (INFLECTED.test(word) ? ANY_ENDING : PLURAL).exec(text.slice(wordEnd, wordEnd + 6))?.[0] ?? '';
    const end = wordEnd + ending.length;
    const goesOn = /^\w[a-z]|^[A-Z]{2}/.test(text.slice(end - 1, end + 1));
    if (goesOn) continue;
    const after = text.slice(end, end + 12);
    // Vault calls the password of a role its `secret_id`.
    const isAboutIt = ABOUT_IT.test(after) && !/^secret[_-]id/i.test(word + after);
    const expectation = isAboutIt ? undefined : expectationOf(word, lineBefore(text, start, 20), after);
    if (expectation) labels.push({ start, end, ...expectation });
  }
  return labels;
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
      return /^[-/]/.test(after) ? undefined : LOGIN;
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

function wordBefore(words: string): RegExp {
  return new RegExp(`${oneOf(words)}[ ._-]?$`, 'i');
}
