// What stands where a secret would, and is none: a placeholder, a stock value, or a pointer to where the secret is.
import { anyOf, oneOf } from '../patterns';
import { isScrambled, looksChosen } from './passwordShapes';
import { randomLength } from './randomness';

const PLACEHOLDER = anyOf(
  [
    /^(?:<.*>|\{.*\}|\[.*\]|\(.*\)|%.*%|%[sd]|__\w+__)$/,
    // This is the first word of a remark in brackets.
    /^[<[({][a-z_ -]*$/,
    /[$#]\{|\{\{|\.\.\.|…|xxx|\*\*\*|•/,
    /(?:^|[^a-z])your|[-_]here$|change[-_]?(?:me|this|it)|replace[-_]?(?:me|with|this)/,
    oneOf('example placeholder redacted dummy sample fake'),
  ],
  'i',
);

const REFERENCE = anyOf([
  // These are variables, and a command in a shell.
  /^\$(?:[A-Z_\d]+|[a-zA-Z_]+|env:\w+)$|^\$\(/,
  /^_*[A-Z][A-Z\d]*(?:_+[A-Z\d]+)+(?:[=*].*)?$/,
  // These are a selector or a tag, a flag, a regular expression and a link.
  /^(?:input|form|div)?[#@!][a-z/-]+$/,
  /^--?[a-z-]+(?:=.*)?$/,
  /^\/\^/,
  /\]\([#.]/,
  // These are addresses: on the web, in a store of secrets, on a drive, of mail, of a wallet and of an OAuth client.
  /:\/\//,
  `^${oneOf('arn vault ssm secretsmanager env file keychain')}:`,
  /^[A-Za-z]:[/\\]/,
  /^[\w.+-]+@[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}$/,
  /^0x[\da-fA-F]{40}$/,
  /\.apps\.googleusercontent\.com/,
]);

const STOCK_VALUES = oneOf(`
  (?:my|dev|test|db|root|admin|user|new|old|the|some|app)?[-_]?(?:pass(?:word|wd)?|pwd?|secret|token|key)
  postgres(?:ql)? mysql mariadb mongo redis minioadmin admin(?:istrator)? root test dev guest user localdev`);
/** These tell where or how a password is kept. */
const METHODS = oneOf(String.raw`
  1password argon2\w* b?crypt\w* base64(?:url)?(?:[-_][a-z]+)* (?:hmac-?|scram-)?sha-?\d+\S* pbkdf2\S* aes-?\d+\S*
  [ehr]s\d{3} oauth2?\S* \d+\+?-?(?:char|byte|bit|digit)\S*`);
const STOCK = new RegExp(`^(?:${STOCK_VALUES}|${METHODS})$`, 'i');

const EXTENSIONS =
  oneOf(`jsonl? txt env pem key p8 p12 pub ya?ml toml xml md [cm]?[jt]sx? py sh cs go rs rb php java kt sql
  css html png jpe?g svg pdf mp[34] zip gz log csv`);
const FILE_NAME = new RegExp(String.raw`\.${EXTENSIONS}(?::[\d:,-]+)?$`);
const FOLDER_NAME = /^[.~]+$|^[._$]*[A-Za-z][a-z]{2,}(?:[._-][A-Z]?[a-z\d]{2,})*\d?$/;

/** Its group is the name before a bracket, or a whole chain of properties. */
const CODE = anyOf([/^[!&*@]?([\w$.?:>-]+)[([<]/, /^[$@]?(\w+(?:(?:[?!]?\.|::|->)[A-Za-z_]\w*)+)!?$/]);
const USUAL_OBJECTS = oneOf('config cfg settings env process this self req data var secrets user app');
const DOTTED_PASSPHRASE = new RegExp(String.raw`^(?!${USUAL_OBJECTS}\.)[a-z]{3,}(?:\.[a-z]{3,}){3,}$`);

export function isStandIn(value: string): boolean {
  // Three letters such as `xxx` turn up in a long key by chance.
  const isGenerated = /^[\w+/=-]{24,}$/.test(value) && !/x{6}|example/i.test(value) && randomLength(value) >= 24;
  if (isGenerated) return isPath(value) || REFERENCE.test(value);
  if (isScrambled(value)) return false;
  return PLACEHOLDER.test(value) || REFERENCE.test(value) || STOCK.test(value) || isPath(value) || isCode(value);
}

/** Base64 and passwords have slashes too, but no words between them. */
export function isPath(value: string): boolean {
  if (!/^[\w.~@$*{}<>:[\]/\\%-]+$/.test(value)) return false;
  if (FILE_NAME.test(value)) return true;
  const names = value.split(/[/\\]/);
  const words = names.filter((name) => FOLDER_NAME.test(name) && randomLength(name) < 6);
  return names.length > 1 && (words.length > 1 || words.some(({ length }) => length > 3) || randomLength(value) < 8);
}

/** A password may have dots and brackets too, but between them it has no names. */
function isCode(value: string): boolean {
  const names = CODE.exec(value)?.slice(1).find(Boolean);
  if (names === undefined || DOTTED_PASSPHRASE.test(value) || /^[A-Z][a-z]+\d{3,4}\.[a-z]+$/.test(value)) return false;
  const isOpenEnded = /[([<][^()[\]<>]*$/.test(value) && /\d/.test(value) && !/["'`]|[([<]\d*$/.test(value);
  return isOpenEnded ? !looksChosen(value.replace(/[([<]/g, '')) : randomLength(names) < 6;
}
