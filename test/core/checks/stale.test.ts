import { expect, test } from 'vitest';
import { stalePath } from '../../../src/core/checks/stalePath';
import { staleScript } from '../../../src/core/checks/staleScript';
import { checkClean, checkFix, checkOne, findingsOf } from '../../support/checks';

const REMOVED = ['src/old.ts', 'pkg/lib/gone.ts', 'src/back.ts', 'dist/app.js', 'rules/a.md'];
const git = {
  removedFiles: () => REMOVED,
  removedLines: () => '-    "seed": "node seed.js",\n-    "build": "tsc",',
  commitState: (path) => (path.includes('/dist/') ? 'ignored' : 'untracked'),
};
const withFiles = (text) => ({
  'CLAUDE.md': text,
  'pkg/src/back.ts': '',
  'app/old.ts': '',
  'package.json': '{"scripts": {"test": "x"}}',
  'pkg/package.json': '{"scripts": {"e2e": "x"}}',
});

test('a path that git removed is reported, with the one file that has its name now', () => {
  expect(
    checkFix(stalePath, withFiles('Routes are in `«src/old.ts»:42`.\n'), 'Routes are in `app/old.ts:42`.\n', { git }),
  ).toContain('may now be app/old.ts');
  checkOne(stalePath, withFiles('See `«lib/gone.ts»`.'), { git });
});

test.for([
  'To create an endpoint, add it to `«src/old.ts»`.',
  'Never edit «src/old.ts» by hand.',
  'Run `./«src/old.ts» --prod`.',
  'See [it](«src/old.ts»).',
])('%s is stale', (text) => {
  checkOne(stalePath, withFiles(text), { git });
});

test('a path in the wrong letter case has its own message', () => {
  expect(checkFix(stalePath, withFiles('See `App/Old.ts`.'), 'See `app/old.ts`.', { git })).toContain('letter case');
});

test('a removed folder, or a path in a note, is only info', () => {
  const findings = findingsOf(
    stalePath,
    { ...withFiles('See `rules/`.'), 'memory/a.md': 'See `src/old.ts`.' },
    { git },
  );
  expect(findings.map(({ severity }) => severity)).toEqual(['info', 'info']);
});

test.for([
  'See `src/never-there.ts`, `src/back.ts`, `dist/app.js`, `src/<area>/x.ts`, `owner/repo` and `/api/users`.',
  '`src/old.ts` was removed.',
  'Do not create `src/old.ts`; there is no `lib/gone.ts`. See https://host.test/src/old.ts and `rules/*`.',
  '~~See `src/old.ts`.~~',
  '## 2026-01-05\n\n- Touched `src/old.ts`.',
  '```\ncat `src/old.ts`\n```',
])('no path is stale in %j', (text) => {
  checkClean(stalePath, withFiles(text), { git });
});

test('a script is stale if npm could not run it, or if history shows that it was one', () => {
  checkOne(staleScript, withFiles('```sh\nnpm run «deploy»\n```\n'), { git });
  expect(checkOne(staleScript, withFiles('Run `pnpm «seed»` first.'), { git })).toContain('any more');
  checkClean(
    staleScript,
    withFiles('Run `npm run e2e`, `pnpm vitest`, `yarn install`, `npm run <script>` and `npm run test:*`.'),
    { git },
  );
  checkOne(staleScript, withFiles('Never commit without running `yarn «build»`.'), { git });
  checkClean(staleScript, withFiles('Use `npm run script-name`.\n\nIn ../api, run `npm run dev`.'), { git });
  checkClean(staleScript, { 'CLAUDE.md': 'Run `npm run deploy`.' }, { git });
});
