// Commands, addresses and files whose own syntax says where the secret stands.
import { randomLength } from './randomness';
import { inferredAt, KEY, PASSWORD, type Secret } from './secret';
import { couldBeKey, couldBePassword, isStandIn } from './values';
import { hasStockLogin } from './vendors';

/** One argument of a command, in quotes or not. */
const ARGUMENT = `(?:'([^'\\n]{1,200})'|"([^"\\n]{1,200})"|([^\\s'"\`-][^\\s'"\`]{0,200}))`;
/** The rest of a command up to a flag, over continued lines too. */
const UP_TO = '(?:[^\\n|;`]|\\\\\\r?\\n){0,200}?\\s';

interface Form {
  /** A quick test for the form. */
  readonly cue: string;
  /** The first of its groups that matches is the value. */
  readonly pattern: string;
  readonly kind?: string;
  readonly accepts?: (value: string, match: string) => boolean;
}

const command = (programs: string, flag: string): Form => ({
  cue: programs,
  pattern: `\\b(?:${programs})\\b${UP_TO}(?:${flag})${ARGUMENT}`,
});

/** A value that ends at a space or a quote. */
const UNSPACED = '([^\\s\'"`]{1,200})';
/** Whoever has such an address can use it: a webhook, a bot, an endpoint with its key in the path, or a signed link. */
const BEFORE_KEY_IN_ADDRESS =
  '[Hh]ooks?(?:b2)?/|hooks?\\.[^\\s/]{1,60}/|/bot(?=\\d)|/v\\d/(?=[\\w-]{20,64}(?![\\w/.-]))';

const FORMS: readonly Form[] = [
  {
    cue: '://[^\\s/:]{0,100}:[^\\s@]{1,200}@',
    pattern: '://[^\\s/:]{0,100}:(?!\\d+[/?#])(\\S{1,200})@(?=[\\w[${<])',
    accepts: (value, address) => !hasStockLogin(address) && couldBePassword(value, 'given'),
  },
  {
    cue: '://[\\w-]{20,200}:?@',
    pattern: '://([\\w-]{20,200}):?@',
    kind: KEY,
    accepts: (value) => couldBeKey(value, 'near'),
  },
  { cue: '@(?:tcp|unix)\\(', pattern: '\\w:([^\\s:]{1,200})@(?:tcp|unix)\\(' },
  { cue: 'sqlplus|oracle:thin', pattern: '(?:sqlplus(?: -\\w)? |oracle:thin:)\\w{1,40}/([^\\s@]{1,200})@' },
  // This is a line of .pgpass.
  { cue: ':\\d{4}:', pattern: `[a-z\\d*]:\\d{4}:[a-z*][\\w*-]{0,60}:[a-z][\\w.-]{0,60}:${UNSPACED}` },
  {
    cue: ' -[ua] ?[^\\s:]{1,100}:|--user|--auth',
    pattern: `\\b(?:curl|https?|xh)\\b${UP_TO}(?:-[ua] ?|--(?:user|auth)[ =])['"]?[^\\s:]{0,100}:${UNSPACED}`,
  },
  { cue: 'smbclient', pattern: `smbclient${UP_TO}-U ?['"]?[^\\s%]{1,100}%${UNSPACED}` },
  command('mysql|mysqldump|mysqladmin|mariadb|7z|unrar', '-p'),
  command('sshpass|login|mongo|mongosh|mongodump|mongorestore|cqlsh|cypher-shell', '-p ?'),
  command('redis-cli|valkey-cli', '-a '),
  command('sqlcmd|bcp|mosquitto_[ps]ub|ipmitool|unzip|zip', '-P ?'),
  command('ldap[a-z]{3,6}', '-w ?'),
  command('snmp[a-z]{3,8}', '-[cAX] '),
  { cue: 'htpasswd', pattern: `htpasswd -\\w{0,4}b\\w{0,4} (?:[^\\s./]{0,100}[./]\\S{1,100} )?\\S{1,100} ${ARGUMENT}` },
  { cue: 'rabbitmqctl', pattern: `rabbitmqctl (?:add_user|change_password) \\S{1,100} ${ARGUMENT}` },
  {
    cue: 'sudo -S|-stdin|chpasswd|--with-token',
    pattern: `\\b(?:echo|printf)(?: -n)? ${ARGUMENT} ?\\|${UP_TO}(?:sudo -S|--password-stdin|chpasswd|--with-token)`,
  },
  { cue: 'IDENTIFIED|identified by', pattern: `(?:IDENTIFIED(?: WITH \\w{1,40})? BY |identified by (?='))${ARGUMENT}` },
  {
    cue: 'requirepass|masterauth',
    pattern: `(?:requirepass|masterauth) ${ARGUMENT}`,
    accepts: (value) => couldBePassword(value, 'bare'),
  },
  {
    cue: '(?:uth ?=? ?|Login|redentials?)\\(|login',
    pattern: `(?:[Aa]uth ?=? ?|[Ll]ogin|Credentials?)\\( ?['"][^'"\\n]{1,100}['"], ?(?=['"])${ARGUMENT}`,
  },
  { cue: ' pass:', pattern: `-pass(?:in|out)? pass:${UNSPACED}` },
  {
    cue: 'uthorization|login',
    pattern: '(?:[Aa]uthorization["\']?[:=,] ?["\'`]?[\\w-]{2,20}|[a-z] login) ([\\w+/=.~-]{12,300})',
    kind: KEY,
    accepts: (value) => couldBeKey(value, 'near'),
  },
  { cue: 'Basic ', pattern: '\\bBasic ([A-Za-z\\d+/]{8,2000}={0,2})(?![\\w/])', accepts: isEncodedLogin },
  {
    cue: `${BEFORE_KEY_IN_ADDRESS}|[?&;](?:sig=|code=|X-Amz-Sig)`,
    pattern: `(?:https|wss)://[^\\s"'\`<>]{0,100}?(?:${BEFORE_KEY_IN_ADDRESS})([^\\s"'\`<>)?]{8,400})|[?&;](?:sig|code|X-Amz-Signature)=([\\w%+/=-]{16,400})`,
    kind: KEY,
    accepts: (value) =>
      !isStandIn(value.replace(/.*\//, '')) && (/[\da-f]{12}/.test(value) || randomLength(value) >= 6),
  },
];

const ANY_CUE = new RegExp(FORMS.map(({ cue }) => cue).join('|'), 'g');
const COMPILED = FORMS.map((form) => ({ ...form, cue: new RegExp(form.cue), pattern: new RegExp(form.pattern, 'dg') }));

export function byForm(text: string): Secret[] {
  // A cue may look ahead, so each is kept with some of the text after it.
  const cues = [...text.matchAll(ANY_CUE)].map(({ 0: cue, index }) => text.slice(index, index + cue.length + 70));
  const forms = COMPILED.filter((form) => cues.some((cue) => form.cue.test(cue)));
  return forms.flatMap(({ pattern, kind = PASSWORD, accepts }) =>
    [...text.matchAll(pattern)].flatMap((match) => {
      const [start = 0, end = 0] = match.indices?.slice(1).find(Boolean) ?? [];
      const value = text.slice(start, end);
      const isSecret = accepts ? accepts(value, match[0]) : couldBePassword(value, 'given');
      return isSecret ? inferredAt(start, value, kind) : [];
    }),
  );
}

function isEncodedLogin(value: string): boolean {
  const unpadded = value.replace(/=+$/, '');
  return unpadded.length % 4 !== 1 && /^[ -~]+:[ -~]*$/.test(atob(unpadded)) && /\d|=|[a-z][A-Z]/.test(value);
}
