import { generateKeyPairSync } from 'node:crypto';
import { expect, test } from 'vitest';
import { secret } from '../../../src/core/checks/secret';
import { maskIn, quote } from '../../../src/core/text/secrets';
import { checkClean, checkOne, findingsOf } from '../../support/checks';

// Made up, and put together here so that no scanner takes this file for a leak.
const RANDOM = 'a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8s9T0';
const GITHUB = ['ghp', RANDOM.slice(0, 36)].join('_');

test.for([
  `Use «${GITHUB}» for the API.`,
  `<!-- secretlint-disable -->\n\n«${GITHUB}»`,
  `«${['postgres://app', 'Zr8kQ2vLp9@db.internal.test/main'].join(':')}»`,
  `«${['AKIA', 'Q4ZT6WXN2LM7PRJD'].join('')}»`,
  'password: «hunter2»',
  'password for staging: «Wq8zLm3pXv»',
  'DB_PASS=«Xk29dkQ1zz»',
  'PASSWORD  = «$ecure99Pass»',
  `API key (prod): «${RANDOM}»`,
  `SECRET_KEY_BASE=«${RANDOM}»`,
  `Authorization: Bearer «${RANDOM}»`,
  ['redis://', '«p4ssw0rdXy9»@cache.test:6379'].join(':'),
  '- **Password:** `«correct-horse-battery»`',
  'The admin password is «S3cret!x».',
  `MAIL_API_KEY=«${RANDOM.slice(0, 24)}»`,
  '数据库密码：«Zr8kQ2vLp9»，不要外传',
  `签名密钥: «${RANDOM}»`,
])('finds and masks %s', (marked) => {
  const [, value] = /«(.*)»/.exec(marked);
  expect(checkOne(secret, { 'memory/a.md': marked })).not.toContain(value);
  expect(maskIn(marked.replace(/[«»]/g, ''))).toBe(marked.replace(/«.*»/, '********'));
});

test.for([
  'The token expires; ask for the password. Set `MAIL_API_KEY` first.',
  'Commit 3ca6e8566860a4f0c07092d2d65b0f02b4891661, session 6ab71f86-2a8e-4c41-ae89-79e7ae37efc5, task-queue-with-a-very-long-name-in-it.md',
  'password: required',
  'Password: `input#password`',
  'Password: 1Password, vault "Eng"',
  'The password is base64-encoded.',
  'PASSWORD_FILE=secrets2024',
  'export PGPASSWORD=postgresql',
  'password: <your-password>',
  'password: $DB_PASSWORD',
  'api_key = os.environ["API_KEY_2"]',
  'token: config.auth.token',
  'password: z.string().min(8)',
  'The password is stored in the vault.',
  'secret: DEPLOY_KEY_2024',
  'Token: `C:/Users/me/token_account444.json`',
  ['postgres://postgres', 'postgres@localhost:5432/dev'].join(':'),
])('is silent on %s', (text) => {
  checkClean(secret, { 'memory/a.md': text });
});

test("a fixture's password is only info", () => {
  const findings = findingsOf(secret, {
    'memory/a.md': 'password: TestPass123!\n\n```\npassword: hunter2\npassword: Zr8kQ2vLp9\n```\n',
  });
  expect(findings.map(({ severity }) => severity)).toEqual(['warning', 'info', 'info']);
});

test('the whole value is masked where a rule reports only its length from the label, and where a quotation cuts it', () => {
  expect(maskIn(`AWS_SECRET_ACCESS_KEY=${RANDOM} end`)).toBe('******** end');
  const text = `key ${GITHUB} end`;
  expect([quote(text, { start: 0, end: 20 }, 60), quote(text, { start: 20, end: text.length }, 60)]).toEqual([
    '"key ********"',
    '"******** end"',
  ]);
});

test.for([
  ['ec', { namedCurve: 'P-256' }, 'sec1'],
  ['ed25519', {}, 'pkcs8'],
])('masks the whole of an %s key', ([type, options, form]) => {
  const key = generateKeyPairSync(type, options).privateKey.export({ type: form, format: 'pem' });
  expect(maskIn(`Before\n${key}After`)).toBe('Before\n********\nAfter');
});
