import { expect, test } from 'vitest';
import { findSecrets, maskedPart, maskIn } from '../../../src/core/text/secrets';
import { madeUp } from '../../support/madeUp';

type Makers = ReturnType<typeof madeUp>;

/** Each is found wherever it stands. */
const KEYS: Record<string, (make: Makers) => string> = {
  stripe: ({ key }) => `sk_live_${key(24)}`,
  'stripe, restricted': ({ key }) => `rk_test_51${key(97)}`,
  'stripe webhook': ({ base64 }) => `whsec_${base64(32)}`,
  google: ({ urlSafe }) => `AIzaSy${urlSafe(33)}`,
  'google client': ({ urlSafe }) => `GOCSPX-${urlSafe(28)}`,
  'google access': ({ urlSafe }) => `ya29.a0${urlSafe(120)}`,
  'google refresh': ({ urlSafe }) => `1//0g${urlSafe(80)}`,
  'claude oauth': ({ urlSafe }) => `sk-ant-oat01-${urlSafe(93)}AA`,
  openrouter: ({ hex }) => `sk-or-v1-${hex(64)}`,
  digitalocean: ({ hex }) => `dop_v1_${hex(64)}`,
  mailchimp: ({ hex }) => `${hex(32)}-us21`,
  postman: ({ hex }) => `PMAK-${hex(24)}-${hex(34)}`,
  hubspot: ({ uuid }) => `pat-na1-${uuid()}`,
  twilio: ({ hex }) => `SK${hex(32)}`,
  'bare hexadecimal': ({ hex }) => hex(32),
  'aws secret': ({ base64 }) => base64(40),
  'base 36': ({ lower }) => lower(40),
  'base 64': ({ base64 }) => `${base64(43)}=`,
  dotted: ({ key, urlSafe }) => `MTE${key(21)}.G${key(5)}.${urlSafe(38)}`,
  tailscale: ({ key }) => `tskey-auth-${key(12)}-${key(32)}`,
  azure: ({ key, urlSafe }) => `${key(3)}8Q~${urlSafe(34)}`,
  licence: ({ upper }) => [5, 5, 5, 5, 5].map(upper).join('-'),
  jwt: ({ jwt }) => jwt(),
};

/** The text between « and » is the secret. */
const placed = ({ password, key, hex, uuid, base64, lower, digits }: Makers) => [
  `DB_PASSWORD=«${key(5)}}${key(6)}4»`,
  `DB_PASSWORD=«${key(5)}(${key(6)}4»`,
  `password: «(${password()}»`,
  `password: «${key(4)}.${key(5)}9.${key(4)}»`,
  `password: «${key(3)}/${key(2)}{${key(3)}.${key(2)}(7${key(3)}»`,
  `Authorization: Splunk «${uuid()}»`,
  `The Heroku API key is «${uuid()}».`,
  `Run \`wandb login «${hex(40)}»\` first.`,
  'net use Z: /user:build «Shar3dDrive!74»',
  'The password of the old box is still «sunshine2024».',
  'Contraseña: «Girasol.816»',
  'Registrar account, password — «gkxsek-atr4qw-Pbbvlf»',
  'The base takes the password «Buh2020q», over the VPN only.',
  '| User | Password |\n|---|---|\n| editor | «Consultorio2023.mx» |',
  'rcon.password=«qxSDAngnrlvEaj»',
  `config/master.key is not in git; its content is \`«${hex(32)}»\`.`,
  `Client ID: ${key(80)}\nThe other half: «${key(80)}»`,
  'It is encrypted with the passphrase "«willow lantern harbor pebble»".',
  'RESTIC_PASSWORD=«marble.maple.otter.velvet» restic snapshots',
  'Sign in as ann@example.com with «meadow_Maple4» first.',
  '<wsse:Password Type="Text">«FalconTulip72»</wsse:Password>',
  `jwt.sign({ id: user.id }, '«${key(28)}»')`,
  'new mysqli("localhost", "shop", "«51zSnLovdXCo»");',
  'Zabbix: Admin / «Berezka_11»',
  'Office wifi password «coffeebeforecode»',
  `https://chat.example.com/send?key=«${uuid()}»`,
  "ALTER ROLE app WITH PASSWORD '«juniper_mango_otter»';",
  'The password for the reports is «otterviolet».',
  'Login NAS: backup / «Kaffeepause07?»',
  'パスワードは「«sakura_2019»」です。',
  'Panelin şifresini «Zeytin2085» yaptım.',
  `Для пароля базы: «${password()}»`,
  `Salt key :- «${uuid()}»`,
  'Staging login: qa@example.com / «Marble#43»',
  'The keystore opens with `«Anchor#2019»`, on both machines.',
  'It takes «H4rb0rRocket5» at the prompt.',
  'WiFi.begin("lab", "«meadow2022anchor»");',
  'User: ann\nPass: «Copper_Thunder6»',
  'Backup passphrase (no restore without it):\n\n    «falcon anchor glacier mango»',
  `Recovery key of the laptop:\n«${[6, 6, 6, 6, 6, 6].map(digits).join('-')}»`,
  `uint8_t aes_key[16] = { «${Array.from({ length: 16 }, () => `0x${hex(2)}`).join(', ')}» };`,
  `accounts: ["«0x${hex(64)}»"]`,
  `Rotated the webhook secret. The new value is «${hex(40)}».`,
  `JWT_SECRET=«/${base64(42)}=»`,
  `password = "«two ${password()} words»"`,
  'POSTGRES_PASSWORD=«sunflower»',
  '    POSTGRES_PASSWORD: «sunflower»',
  'JWT_SECRET=«my-own-signing-words-2024»',
  'Passphrase: "«correct horse battery staple»"',
  'wifi password: «orange-tractor-velvet»',
  'Password: `«swordfish»`',
  'The password for the staging box was changed to «Winter2027!» on Monday.',
  'The admin password is «hunter22».',
  'pw «Tr0ub4dor&3»',
  `Use \`«${password()}»\` as the database password.`,
  'Test login: ann@example.com / «Summer2026»',
  'Sign in as `admin` / `«Adm1n!2026»`.',
  `creds: «deploy:${password()}»`,
  `Passwort: «${password()}»`,
  `Пароль от базы: «${password()}»`,
  `数据库密码是«${password()}»，不要外传`,
  'Door PIN: «482913»',
  'App password: «qzvk wmtr xhpl bdnc»',
  'Seed phrase: «ribbon canyon velvet orbit meadow pistol fabric lunar cactus hollow ticket walnut»',
  `HEROKU_API_KEY=«${uuid()}»`,
  `The Datadog application key is «${hex(40)}».`,
  `The token for the runner that we set up is «${hex(40)}».`,
  `TELEGRAM_BOT_TOKEN=«${digits(10)}:AA${key(33)}»`,
  `{"client_secret": "«${key(16)}»", "client_id": "app"}`,
  `const apiKey: string = '«${lower(20)}»';`,
  `os.environ["API_TOKEN"] = "«${key(16)}»"`,
  `define('DB_PASSWORD', '«${password()}»');`,
  `<password>«${password()}»</password>`,
  `<add key="SmtpPassword" value="«${password()}»" />`,
  `- name: DB_PASSWORD\n  value: «${password()}»`,
  `Root password:\n\n\`\`\`\n«${password()}»\n\`\`\``,
  `## Staging password\n\n«${password()}»\n`,
  `| Env | User | Password |\n|---|---|---|\n| dev | ann | see vault |\n| prod | admin | «${password()}» |`,
  `| Service | API key | Owner |\n| :-- | :-- | :-- |\n| Mail | \`«${hex(24)}»\` | ops |`,
  `| Database password | «${password()}» |`,
  `user,password,role\nann,«${password()}»,admin`,
  `Server=db;User Id=sa;Password=«${password()}»;Encrypt=true`,
  `AccountName=acme;AccountKey=«${base64(86)}==»;EndpointSuffix=core.windows.net`,
  `https://api.example.com/v1/items?api_key=«${hex(24)}»&page=2`,
  `https://acme.blob.core.windows.net/c?sv=2024&sig=«${key(30)}%2B${key(9)}%3D»`,
  `https://discord.com/api/webhooks/«${digits(19)}/${key(68)}»`,
  `https://«${hex(32)}»@o1.ingest.example.com/42`,
  `amqp://app:«${key(5)}#${key(5)}!»@mq.internal:5672`,
  `app:«${password()}»@tcp(db.internal:3306)/app`,
  `db.internal:5432:app:deploy:«${password()}»`,
  `machine api.example.com login ann password «${password()}»`,
  `Authorization: Basic «${Buffer.from(`ann:${key(9)}`).toString('base64')}»`,
  `curl -H "Authorization: Token «${hex(40)}»" https://example.com`,
  `curl -H 'X-Api-Key: «${key(16)}»' https://example.com`,
  `Cookie: «sessionid=${lower(32)}»; theme=dark`,
  `curl -s -u admin:«${password()}» https://ci.internal`,
  `docker login -u me --password «${password()}» registry.internal`,
  `docker login -u me -p «${password()}» registry.internal`,
  `echo «${password()}» | docker login -u me --password-stdin`,
  `mysql -h db -u root -p«${password()}» shop`,
  `sshpass -p '«${password()}»' ssh deploy@host`,
  `redis-cli -h cache \\\n  -a «${password()}» ping`,
  `keytool -list -storepass «${password()}»`,
  `openssl enc -d -pass «pass:${password()}»`,
  `gh secret set DEPLOY_TOKEN --body "«${key(16)}»"`,
  `CREATE USER app IDENTIFIED BY '«${password()}»';`,
  `ALTER ROLE app WITH PASSWORD '«${password()}»';`,
  `requests.get(url, auth=("ann", "«${password()}»"))`,
];

const SEEDS = Array.from({ length: 40 }, (_, at) => 1000 + at);

test.for(Object.keys(KEYS))('a %s key is masked whole, with a label and without', (name) => {
  const texts = SEEDS.flatMap((seed) => {
    const value = KEYS[name](madeUp(seed));
    return ['For staging use `«»` there.', 'SOME_KEY=«»', '- «»'].map((text) => text.replace('«»', `«${value}»`));
  });
  // A generated value reads like words now and then.
  expect(missed(texts).length, missed(texts).join('\n')).toBeLessThanOrEqual(texts.length * 0.03);
});

test.for(placed(madeUp()).map((text, at) => [text, at]))('the surroundings give away %s', ([, at]) => {
  const texts = SEEDS.map((seed) => placed(madeUp(seed))[at]);
  const savedWith = (eol) => texts.map((text) => `\uFEFF# Title\n\n${text}\n`.replaceAll('\n', eol));
  for (const each of [texts, savedWith('\r\n'), savedWith('\r')])
    expect(missed(each).length, missed(each).join('\n')).toBeLessThanOrEqual(1);
});

function missed(marked: string[]): string[] {
  return marked.filter((text) => maskIn(text.replace(/[«»]/g, '')) !== text.replace(/«.*»/, '********'));
}

const { hex, uuid, key, base64, urlSafe, upper } = madeUp(5);

test.for([
  'Test users log in by magic link; password: unnecessary',
  'Admin password: auto-generated',
  'Password: same as the staging one',
  'Password: see-the-vault',
  'The password is rotated every 90 days by CronJob2.',
  'Passwords are hashed with PBKDF2-SHA256, at 600000 rounds.',
  'Kubernetes secret: tls-wildcard-2025',
  'imagePullSecret: registry-creds-v2',
  'The token is in `~/.config/gh/hosts.yml`, or in `/run/secrets/api_token2`.',
  'token: src/auth/TokenService2.ts',
  'secret: projects/123456/secrets/db-pass/versions/3',
  'Run it with --password $DB_PASSWORD or --password-file secrets2.txt',
  'Pass --password to set it.',
  'mysql -u root -p shop',
  'docker run -p 8080:80 nginx',
  'curl -u "$USER:$TOKEN" https://example.com',
  'Password=#{DB_PASSWORD}#',
  'password = request.form2["password"]',
  'const token = await getAccessToken2(user);',
  'apiKey: process.env.OPENAI_API_KEY_2',
  'max_tokens: 4096, input tokens: 120000',
  'All 42 pass: 100%, partial=passedCount/total*100',
  'pin: 2026',
  'Use Ed25519KeyPair, S3PutObjectV2 and IPv6ToIPv4Map with iOS17UIKitFix.',
  'password: min-8-chars',
  'SSH to server01, then connect to postgres16.',
  'The password is irrelevant.',
  'Password: alphanumeric',
  'The password is `required`.',
  'arn:aws:secretsmanager:eu-west-1:123456789012:secret:prod/db-Xk29Qa',
  'Connect over ssh; it has also answered as bench-arm002 / bench-arm004.',
  'grep "^PGPASSWORD=" /run/secrets/pg | cut -d= -f2; psql "app"',
  'gcloud secrets versions access latest --secret=mailer-api-key',
  'See Issue#4821 and React@18, with absorb@DU3.',
  'The user model is in `UserProfile2`; login is Phase12 of the plan.',
  `The transaction was 0x${hex(64)}.`,
  '| Tax screen | PASS | 27AABCU9603R1ZM |',
  'password: vault:secret/data/prod#password',
  `GITHUB_TOKEN=ghp_${'x'.repeat(36)}`,
  `description: Use the profile, not stored creds\noriginSessionId: ${uuid()}`,
  `Deploy the image shop:release-${hex(40)}.`,
  '| Name | Password |\n|---|---|\n| admin | in the vault |\n| ann | required |',
  '| Token | Value |\n|---|---|\n| color-primary-500 | #1A2B3C |',
  'Basic authentication/authorisation comes first.',
  `Fixed the token refresh in ${hex(40)}.`,
  `The key commit is ${hex(40)}.`,
  `sha256: ${hex(64)}`,
  `The md5 of the file is ${hex(32)}.`,
  `| Script | GUID |\n|---|---|\n| Lobby.cs | \`${hex(32)}\` |`,
  `The session was ${uuid()}.`,
  `originSessionId: ${uuid()}`,
  `Idempotency key: ${uuid()}`,
  `The transcript of the session: /home/ann/.claude/projects/-home-ann-app/${uuid()}.jsonl`,
  `The build is in /var/folders/x7/${key(30)}/T/out`,
  `"integrity": "sha512-${base64(86)}=="`,
  `ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAA${base64(44)} ann@laptop`,
  `-----BEGIN CERTIFICATE-----\n${base64(64)}\n${base64(64)}\n-----END CERTIFICATE-----`,
  `![logo](data:image/png;base64,${base64(200)})`,
  `https://docs.google.com/document/d/${urlSafe(44)}/edit`,
  `The plan is price_1${key(23)}, for cus_${key(14)}.`,
  `Voice ID: ${key(20)}`,
  `The order 01J${upper(23).replaceAll(/[LU]/g, 'A')} failed.`,
  `STRIPE_PUBLISHABLE_KEY=pk_live_${key(24)}`,
  'See AbstractSingletonProxyFactoryBean2Impl and test_k8s_s3_v2_ec2_i18n_x86_64_e2e.',
  'Migration 20260301120000_AddOAuth2PkceTokensToUsersV3 has the password column.',
])('finds nothing in %s', (text) => {
  expect(findSecrets(text).map(({ start, end }) => text.slice(start, end))).toEqual([]);
});

test('a value that has a label in one place is masked in the others', () => {
  expect(maskIn('Password: Winter2027!\n\nType Winter2027! twice.')).toBe('Password: ********\n\nType ******** twice.');
});

test.for(['\n', '\r\n', '\r'])(
  'a row is masked by the header of its table, however far above that is, with %j',
  (eol) => {
    const row = '| ann | Winter2027! |';
    const text = `| User | Password |\n|---|---|\n${'| nobody | none |\n'.repeat(2000)}${row}\n`.replaceAll('\n', eol);
    const start = text.indexOf(row);
    expect(maskedPart(text, { start, end: start + row.length })).toBe('| ann | ******** |');
  },
);
