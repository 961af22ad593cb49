import { expect, test } from 'vitest';
import { brokenImport } from '../../../src/core/checks/brokenImport';
import { checkClean, checkFix, checkOne, findingsOf } from '../../support/checks';
import { PROJECT } from '../../support/memoryDisk';

const FILES = [
  'docs/a.md',
  'docs/my notes.md',
  'docs/page.mdx',
  'package.json',
  'Makefile',
  'LICENSE',
  'été.md',
  'pkg/__init__.py',
  'lib/db.ts',
  '~/notes.md',
];
const project = (text, name = 'CLAUDE.md') => ({
  [name]: text,
  ...Object.fromEntries(FILES.map((file) => [file, 'text'])),
});

test.for([
  ['See «@package.json», please.\n', 'See @package.json , please.\n', /"," after it is taken as part/],
  ['Run «@Makefile».\n', 'Run @Makefile .\n', /"\." after it/],
  ['At «@docs/a.md»:12\n', 'At @docs/a.md :12\n', /":12" after it/],
  ['见 «@docs/a.md»。然后\n', '见 @docs/a.md 。然后\n', /"。然后" after it/],
  ['Read («@docs/a.md»)\n', 'Read ( @docs/a.md)\n', /must follow white space/],
  ['«@docs/my notes.md» first\n', '@docs/my\\ notes.md first\n', /a space ends the path/],
  ['«@"docs/my notes.md"»\n', '@docs/my\\ notes.md\n', /quotes/],
  ['«@docs/my%20notes.md»\n', '@docs/my\\ notes.md\n', /%20/],
  ['«@docs\\a.md»\n', '@docs/a.md\n', /backslash/],
  ['«@été.md»\n', '@./été.md\n', /must start with/],
  ['«@Docs/A.md».\n', '@docs/a.md.\n', /letter case/],
  ['«@/docs/a.md»\n', '@docs/a.md\n', /root of the disk/],
])('offers the spelling that loads for %j', ([text, fixed, cause]) => {
  expect(checkFix(brokenImport, project(text), fixed)).toMatch(cause);
});

test('notices a path that was written from the project root', () => {
  const message = checkFix(brokenImport, project('«@docs/a.md»\n', '.claude/CLAUDE.md'), '@../docs/a.md\n');
  expect(message).toContain('starts at the folder of the importing file');
});

test.for([
  ['See «@docs/gone.md».', /docs\/gone\.md does not exist/],
  ['«@tsconfig.json»', /does not exist/],
  ['«@lib/gone.ts»', /does not exist/],
  ['«@docs/page.mdx»', /does not read \.mdx files/],
  ['«@docs/*.md»', /patterns are not expanded/],
  ['«@docs/»', /is a folder/],
  ['«@~/notes.md»', /outside the start folder, and external imports are not approved/],
  ['«@pkg/__init__.py»', /markup/],
  ['# T\n\n<important>\n«@docs/a.md»\n</important>', /inside an HTML block/],
])('names the cause for %j', ([text, cause]) => {
  expect(checkOne(brokenImport, project(text))).toMatch(cause);
  expect(findingsOf(brokenImport, project(text.replace(/[«»]/g, '')))[0].fix).toBeUndefined();
});

test('reports the fifth hop, unless a shorter route loads it', () => {
  const chain = { '1.md': '@2.md', '2.md': '@3.md', '3.md': '@4.md', '5.md': 'end' };
  expect(checkOne(brokenImport, { ...chain, 'CLAUDE.md': '@1.md', '4.md': '«@5.md»' })).toContain(
    'more than 4 imports away',
  );
  checkClean(brokenImport, { ...chain, 'CLAUDE.md': '@1.md @5.md', '4.md': '@5.md' });
});

test("reports the repository's own import when Claude Code starts in a subfolder", () => {
  expect(
    findingsOf(brokenImport, { ...project('@docs/a.md'), '.git/HEAD': '' }, { start: `${PROJECT}/lib` }),
  ).toHaveLength(1);
});

test('reports a file that cannot be read', () => {
  expect(checkOne(brokenImport, { 'CLAUDE.md': '«@a.md»', 'a.md': { fault: 'denied' } })).toContain('permission');
});

test.for([
  'See @docs/a.md. Or **@docs/a.md**, _@docs/a.md_, [@docs/a.md](x), @docs/a.md#top and @docs/my\\ notes.md',
  '`@acme/ui` `@/lib/db` `@Override` `@gone.md` `x @gone.md y`\n\n- `x @gone.md y`',
  '```\n@gone.md\n```\n\n    @gone.md\n\n<!-- @gone.md -->\n\ntext <!-- @gone.md -->',
  'Mail me@example.md or user@docs/a.md, and \\@docs/a.md',
  'Ask @owner, @john.doe or @license. Use @acme/ui, @types/node, @three.js, @acme/ui/style.css and @ts-ignore.',
  'Aliases: @/lib/db, @/lib/db.ts and @lib/db',
  '---\nsee: x @gone.md\n---\nText @ 5 pm, @@ and @',
])('is silent on %j', (text) => checkClean(brokenImport, project(text)));

test('is silent on an import that is excluded or empty, and inside imported source code', () => {
  checkClean(brokenImport, {
    'CLAUDE.md': '@a.md @b.md @c.ts',
    'a.md': 'text',
    'b.md': '',
    'c.ts': '// @see ./gone.md @gone.md',
    '.claude/settings.json': '{"claudeMdExcludes": ["**/a.md"]}',
  });
});

test('a missing file that git ignores is only info', () => {
  const findings = findingsOf(brokenImport, project('@docs/mine.md'), { git: { ignores: () => true } });
  expect(findings).toMatchObject([{ severity: 'info' }]);
});
