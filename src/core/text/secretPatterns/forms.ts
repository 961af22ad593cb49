// Commands, addresses and files whose own syntax says where the secret stands.
import { randomLength } from './randomness';
import { inferredAt, KEY, PASSWORD, type Secret } from './secret';
import { couldBeKey, couldBePassword } from './values';
import { hasStockLogin } from './vendors';

interface Form {
  /** The first of its groups that matches is the value. */
  readonly pattern: RegExp;
  readonly kind: string;
  accepts(value: string, match: string): boolean;
}

/** Every form has one of these on its line: a flag, an address, a call with a text, or a word of its own. */
const CUE =
  / -[-a-zA-Z]|:\/\/|@tcp|@unix|\( ?['"]|:\d{4}:|Basic |IFIED|ified by|repass|erauth|rization|login |sqlplus|pdp |sqlldr|:thin|mqctl|snmp-|chpass/g;

/** One argument of a command, in quotes or not. */
const ARGUMENT = String.raw`(?:'([^'\n]{1,200})'|"([^"\n]{1,200})"|([^\s'"\x60-][^\s'"\x60]{0,200}))`;
/** A value that ends at a space or a quote. */
const UNSPACED = String.raw`([^\s'"\x60]{1,200})`;
/** The rest of a command up to a flag, over continued lines too. */
const UP_TO = String.raw`[^|;\x60]{0,200}?\s`;
/** Whoever has such an address can use it: a webhook, a bot, or an endpoint with its key in the path. */
const BEFORE_KEY_IN_PATH = String.raw`[Hh]ooks?(?:b2)?/|hooks?\.[^\s/]{1,60}/|/rest/\d+/|/bot(?=\d)|/v\d/(?=[\w-]{20,64}(?![\w/.-]))`;

const FORMS: readonly Form[] = [
  password(String.raw`://[^\s/:]{0,100}:(?!\d+[/?#])(\S{1,200})@(?=[\w[$<{])`, isPasswordOfAddress),
  key(String.raw`://([\w-]{20,200}):?@`),
  key(String.raw`(?:https|wss)://[^\s"'<>]{0,100}?(?:${BEFORE_KEY_IN_PATH})([^\s"'\x60<>)?]{8,400})`, hasGeneratedPart),
  key(String.raw`[?&;](?:sig|code|appid|X-Amz-Signature)=([\w%+/=-]{16,400})`, hasGeneratedPart),
  key(String.raw`(?:[Aa]uthorization["']?[:=,] ?["'\x60]?[\w-]{2,20}|[a-z] login) ([\w+/=.~-]{12,300})`),
  password(String.raw`\bBasic ([A-Za-z\d+/]{8,2000}={0,2})(?![\w/])`, isEncodedLogin),

  // These are the addresses of Go's MySQL driver and of Oracle, and a line of .pgpass.
  password(String.raw`\w:([^\s:]{1,200})@(?:tcp|unix)\(`),
  password(String.raw`(?:(?:sqlplus|expdp|impdp|sqlldr)(?: -\w)? |oracle:thin:)\w{1,40}/([^\s@\x60]{1,200})`),
  password(String.raw`[a-z\d*]:\d{4}:[a-z*][\w*-]{0,60}:[a-z][\w.-]{0,60}:${UNSPACED}`),

  flag('mysql|mysqldump|mysqladmin|mariadb|7z|unrar', '-p'),
  flag('sshpass|altool|unlock-keychain|login|mongo|mongosh|mongodump|mongorestore|cqlsh|cypher-shell', '-p ?'),
  password(String.raw`(?<!mysql) -[uU] ?[\w.@-]{1,60} +-p (?![\d:]+\b)${ARGUMENT}`, (value) =>
    couldBePassword(value, 'near'),
  ),
  password(String.raw`lftp -u [^\s,]{1,100},${UNSPACED}`),
  key(String.raw`rtmps?://[^\s]{1,100}/([\w-]{16,200})`, hasGeneratedPart),
  flag('redis-cli|valkey-cli', '-a '),
  flag('sqlcmd|bcp|mosquitto_[ps]ub|ipmitool|unzip|zip|security import', '-P ?'),
  flag('ldap[a-z]{3,6}', '-w ?'),
  flag('snmp[a-z]{3,8}', '-[cAX] '),
  password(String.raw`\b(?:curl|https?|xh)(?= )${UP_TO}(?:-[ua] ?|--(?:user|auth)[ =])['"]?[^\s:]{0,100}:${UNSPACED}`),
  password(String.raw`smbclient${UP_TO}-U ?['"]?[^\s%]{1,100}%${UNSPACED}`),
  password(String.raw`htpasswd -\w{0,4}b\w{0,4} (?:[^\s./]{0,100}[./]\S{1,100} )?\S{1,100} ${ARGUMENT}`),
  password(String.raw`rabbitmqctl (?:add_user|change_password) \S{1,100} ${ARGUMENT}`),
  password(`-pass(?:in|out)? ['"]?pass:${UNSPACED}`),
  password(
    String.raw`\b(?:echo|printf)(?: -n)? ${ARGUMENT} ?\|${UP_TO}(?:sudo -S|--password-stdin|chpasswd|--with-token)`,
  ),

  password(String.raw`(?:IDENTIFIED(?: WITH \w{1,40})? BY |identified by (?='))${ARGUMENT}`),
  password(`(?:requirepass|masterauth|snmp-server community) ${ARGUMENT}`, (value) => couldBePassword(value, 'bare')),
  password(String.raw`(?:[Aa]uth ?=? ?|[Ll]ogin|Credentials?)\( ?['"][^'"\n]{1,100}['"], ?(?=['"])${ARGUMENT}`),
];

export function byForm(text: string): Secret[] {
  const secrets: Secret[] = [];
  let end = 0;
  for (const { index } of text.matchAll(CUE)) {
    if (index < end) continue;
    let start = text.lastIndexOf('\n', index) + 1;
    while (start > end && isContinued(text, start - 1)) start = text.lastIndexOf('\n', start - 2) + 1;
    end = text.indexOf('\n', index);
    while (end >= 0 && isContinued(text, end)) end = text.indexOf('\n', end + 1);
    if (end < 0) end = text.length;
    for (const secret of inCommand(text.slice(start, end), start)) secrets.push(secret);
  }
  return secrets;
}

/** Whether the line that ends at an offset goes on in the next. */
function isContinued(text: string, lineEnd: number): boolean {
  return text.endsWith('\\', lineEnd) || text.endsWith('\\\r', lineEnd);
}

function inCommand(line: string, offset: number): Secret[] {
  const secrets: Secret[] = [];
  for (const { pattern, kind, accepts } of FORMS) {
    pattern.lastIndex = 0;
    for (let match = pattern.exec(line); match; match = pattern.exec(line)) {
      const [start = 0, end = 0] = match.indices?.slice(1).find(Boolean) ?? [];
      const value = line.slice(start, end);
      if (accepts(value, match[0])) secrets.push(inferredAt(offset + start, value, kind));
    }
  }
  return secrets;
}

function password(pattern: string, accepts: Form['accepts'] = (value) => couldBePassword(value, 'given')): Form {
  return { pattern: new RegExp(pattern, 'dg'), kind: PASSWORD, accepts };
}

function key(pattern: string, accepts: Form['accepts'] = (value) => couldBeKey(value, 'near')): Form {
  return { pattern: new RegExp(pattern, 'dg'), kind: KEY, accepts };
}

/** The password that one of some programs takes after a flag. */
function flag(programs: string, name: string): Form {
  return password(String.raw`\b(?:${programs})\b${UP_TO}${name}${ARGUMENT}`);
}

function isPasswordOfAddress(value: string, address: string): boolean {
  return !hasStockLogin(address) && couldBePassword(value, 'given');
}

function hasGeneratedPart(path: string): boolean {
  return (
    !/x{6}|[<{$]|\.\.\.|\.(?:md|html?|[jt]sx?)$/i.test(path) && (/[\da-f]{12}/.test(path) || randomLength(path) >= 6)
  );
}

function isEncodedLogin(value: string): boolean {
  const unpadded = value.replace(/=+$/, '');
  return unpadded.length % 4 !== 1 && /^[ -~]+:[ -~]*$/.test(atob(unpadded)) && /\d|=|[a-z][A-Z]/.test(value);
}
