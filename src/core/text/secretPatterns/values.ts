// Judges a value by how sure its surroundings make us that it is one.
import { isScrambled, looksChosen } from './passwordShapes';
import { isHex, isUuid, isWordy, randomLength } from './randomness';

/**
 * `given`: a command, an address or an assignment takes it as the value. `quoted` and `bare`: it follows a label, where
 * a remark could stand too. `near`: it is only in the label's sentence.
 */
export type Position = 'given' | 'quoted' | 'bare' | 'near';

const PLACEHOLDER =
  /^(?:<.*>|\{.*\}|\[.*\]|\(.*\)|%.*%|%[sd]|__\w+__)$|^[<[({][A-Za-z_ -]*$|[$#]\{|\{\{|\.\.\.|…|xxx|\*\*\*|•|(?:^|[^a-z])your|example|placeholder|change[-_]?(?:me|this|it)|replace[-_]?(?:me|with|this)|redacted|dummy|sample|fake|[-_]here$/i;
/** A variable, a call, a property, a selector, a flag or an address: each says where the secret is. */
const REFERENCE =
  /^\$(?:[A-Z_\d]+|[a-zA-Z_]+|env:\w+)$|^\$\(|^_*[A-Z][A-Z\d]*(?:_+[A-Z\d]+)+(?:[=*].*)?$|^(?:input|form|div)?[#@!][a-z/-]+$|^--?[a-z-]+(?:=.*)?$|:\/\/|^(?:arn|vault|ssm|secretsmanager|env|file|keychain):|\.apps\.googleusercontent\.com|^\/\^|\]\([#.]|^0x[\da-fA-F]{40}$|^[A-Za-z]:[/\\]|^[\w.+-]+@[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}$/;
const FILE_NAME =
  /\.(?:jsonl?|txt|env|pem|key|p8|p12|pub|ya?ml|toml|xml|md|[cm]?[jt]sx?|py|sh|cs|go|rs|rb|php|java|kt|sql|css|html|png|jpe?g|svg|pdf|mp[34]|zip|gz|log|csv)(?::[\d:,-]+)?$/;
/** A call, an element, a generic type or a property, if its names are words. */
const CODE = /^[!&*@]?([\w$.?:>-]+)[([<]|^[$@]?(\w+(?:(?:[?!]?\.|::|->)[A-Za-z_]\w*)+)!?$/;
/** Stock values of a database on the developer's own machine, and words that tell where or how a password is kept. */
const STOCK =
  /^(?:(?:my|dev|test|db|root|admin|user|new|old|the|some|app)?[-_]?(?:pass(?:word|wd)?|pwd?|secret|token|key)|postgres(?:ql)?|mysql|mariadb|mongo|redis|minioadmin|admin(?:istrator)?|root|test|dev|guest|user|localdev|1password|argon2\w*|b?crypt\w*|base64(?:url)?(?:[-_][a-z]+)*|(?:hmac-?|scram-)?sha-?\d+\S*|pbkdf2\S*|aes-?\d+\S*|[ehr]s\d{3}|oauth2?\S*|\d+\+?-?(?:char|byte|bit|digit)\S*)$/i;
/** Words that say something about a secret, and are not chosen as a part of one. */
const REMARK =
  /[a-z]{2}(?:ed|ing|tion|ly)$|warden$|^(?:a|an|the|in|on|by|of|to|for|from|as|at|is|not?|and|or|with|via|per|see|ask|use|set|same|none|null|nil|true|false|yes|empty|blank|unknown|hidden|auto|random|default|string|str|text|value|env|var|vault|file|field|hash|name|prompt|reset|login|min(?:imum)?|max(?:imum)?|char(?:acter)?s?|never|always|must|only|any|new|tbd|todo|pass(?:word)?|secret|token|key)$/i;
/** By itself after a label, an adjective is a remark too. */
const ADJECTIVE =
  /^(?:un|non|re)[a-z]{5,}$|[a-z]{2}(?:[ao]ry|al|[ai]ble|less|sion|ive|[ae]nt|ic|ous|ful|case|text|where|ever|lete|rect|ate|wise)$/i;
const NUMBER_OR_VERSION = /^[v~^<>=#]*\d[\d.,:/_+-]*(?:T[\d:.]+Z?|[a-z%]{0,7})$/i;
const SYMBOL = /[!#$%&*@^?+=~]/;

/** Whether it stands in for a secret, or says where that is. */
export function isStandIn(value: string): boolean {
  // Three letters such as `xxx` turn up in a long key by chance.
  const isGenerated = /^[\w+/=-]{24,}$/.test(value) && !/x{6}|example/i.test(value) && randomLength(value) >= 24;
  if (isGenerated) return isPath(value) || REFERENCE.test(value);
  if (isScrambled(value)) return false;
  if (PLACEHOLDER.test(value) || REFERENCE.test(value) || STOCK.test(value) || isPath(value)) return true;
  if (
    /^(?!(?:config|cfg|settings|env|process|this|self|req|data|var|secrets|user|app)\.)[a-z]{3,}(?:\.[a-z]{3,}){3,}$/.test(
      value,
    )
  )
    return false;
  const names = CODE.exec(value)?.slice(1).find(Boolean);
  return names !== undefined && isNames(names, value);
}

/** Base64 and passwords have slashes too, but no words between them. */
export function isPath(value: string): boolean {
  if (!/^[\w.~@$*{}<>:[\]/\\%-]+$/.test(value)) return false;
  if (FILE_NAME.test(value)) return true;
  const names = value.split(/[/\\]/);
  const words = names.filter(
    (name) => /^[.~]+$|^[._$]*[A-Za-z][a-z]{2,}(?:[._-][A-Z]?[a-z\d]{2,})*\d?$/.test(name) && randomLength(name) < 6,
  );
  return names.length > 1 && (words.length > 1 || words.some(({ length }) => length > 3) || randomLength(value) < 8);
}

export function couldBePassword(value: string, position: Position): boolean {
  if (value.length < (position === 'near' ? 8 : position === 'given' ? 4 : 6) || isStandIn(value)) return false;
  if (isScrambled(value)) return true;
  const words = value.split(/[-_. ]|(?<=[a-z])(?=[A-Z])/);
  if (words.every((word) => /^\p{L}+$/u.test(word) && (isWordy(word) || word.length < 8 || !/^\w+$/.test(word))))
    return randomLength(value) >= 8 && !/[-_. ]/.test(value) ? true : isChosenPhrase(value, words, position);
  if (value.includes(' '))
    return position !== 'near' && !value.split(' ').some((word) => REMARK.test(word) || ADJECTIVE.test(word));
  if (position === 'given') return true;
  if (NUMBER_OR_VERSION.test(value)) return position !== 'near' && /^\d+$/.test(value);
  if (position === 'near') return looksChosen(value);
  const isRemarkWithFigure = /^[a-z\d]+(?:-[a-z\d]+)+$/.test(value) && REMARK.test(words[0] ?? '');
  if (isRemarkWithFigure) return false;
  return /\d/.test(value) || SYMBOL.test(value) || randomLength(value) >= 6;
}

export function couldBeKey(value: string, position: Position): boolean {
  if (value.length < 8 || isStandIn(value) || /\s/.test(value)) return false;
  if (position === 'near') return isHex(value) ? value.length >= 24 : isUuid(value) || randomLength(value) >= 14;
  if (isUuid(value) || (isHex(value) && value.length >= 12) || /^\d{16,}$/.test(value)) return true;
  if (NUMBER_OR_VERSION.test(value)) return false;
  if (position === 'given' && /^[A-Za-z\d]{10,}$/.test(value) && !isWordy(value)) return true;
  const isName = /^[a-z\d]+[._-]/.test(value);
  return randomLength(value) >= 10 || isScrambled(value) || (!isName && looksChosen(value));
}

/** After a label, words are mostly a remark. They are the password if they are quoted or many, and none is a remark's. */
function isChosenPhrase(value: string, words: readonly string[], position: Position): boolean {
  if (!/^[ -~]+$/.test(value)) return false;
  const remarks = words.filter((word) => REMARK.test(word)).length;
  if (position === 'near') return remarks === 0 && /^(?:[A-Z][a-z]{2,}-){3,}[A-Z][a-z]+$/.test(value);
  if (words.length === 1) return remarks === 0 && !ADJECTIVE.test(value) && (position !== 'bare' || value.length >= 10);
  const isIdentifier =
    /_|^[a-z]+[A-Z]/.test(value) && !(position === 'quoted' && words.length >= 3 && value.includes('_'));
  if (position === 'given' && !value.includes(' '))
    return remarks < words.length / 2 || (!isIdentifier && remarks < words.length);
  if (isIdentifier || remarks > Math.max(0, words.length - 3)) return false;
  const isDescription = ADJECTIVE.test(words.at(-1) ?? '') || value.includes(' ');
  return words.length >= 3 || (position === 'quoted' && !isDescription);
}

/** A password may have dots and brackets too, but between them it has no words. */
function isNames(names: string, value: string): boolean {
  const isOpenEnded = /[([<][^()[\]<>]*$/.test(value) && /\d/.test(value) && !/["'`]|[([<]\d*$/.test(value);
  return isOpenEnded ? !looksChosen(value.replace(/[([<]/g, '')) : randomLength(names) < 6;
}
