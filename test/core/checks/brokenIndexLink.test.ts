import { expect, test } from 'vitest';
import { brokenIndexLink } from '../../../src/core/checks/brokenIndexLink';
import { checkClean, checkFix, checkOne } from '../../support/checks';

const withIndex = (text) => ({
  'memory/MEMORY.md': text,
  'memory/deploy_steps.md': '',
  'memory/my note (1).md': '',
  'memory/decisions/0001.md': '',
  'docs/guide.md': '',
});

test.for([
  '# Title\n\n- [Gone](«gone.md») — hook\n',
  '- ★ [**Gone** (May)](«./gone.md»): hook\n',
  '- [A](deploy_steps.md) · [B](«gone.md#part»)\n',
  '| [Gone](«sub/gone.md») | project |\n',
  '- [Gone\n  wrapped](«gone.md» "title")\n',
  '[Gone][g]\n\n[g]: «gone.md»\n',
])('reports %j', (text) => {
  expect(checkOne(brokenIndexLink, withIndex(text))).toMatch(
    /gone\.md does not exist, so Claude cannot open this entry\.$/,
  );
});

test('relinks to the one note with a close name', () => {
  checkFix(brokenIndexLink, withIndex('- [D](«deploy-steps.md#a»)\n'), '- [D](deploy_steps.md#a)\n');
  checkFix(brokenIndexLink, withIndex('- [D](«0001.md»)\n'), '- [D](decisions/0001.md)\n');
  checkFix(brokenIndexLink, withIndex('- [D](«my-note-(1).md»)\n'), '- [D](my%20note%20%281%29.md)\n');
});

test('names letter case as the cause', () => {
  expect(checkFix(brokenIndexLink, withIndex('[D](«Deploy_Steps.md»)'), '[D](deploy_steps.md)')).toContain(
    'letter case',
  );
});

test.for([
  'Write entries as `[Title](file.md)`.',
  '```\n- [Title](file.md)\n```\n',
  '# Index\n<!-- - [Title](file.md) -->\n- text <!-- [Title](file.md) -->\n',
  '---\nsee: "[Title](file.md)"\n---\n',
  '[up](../other.md) [abs](/etc/x.md) [home](~/x.md) [web](https://example.com/x.md)',
  '[folder](decisions/) [self](MEMORY.md) [anchor](#top) [code](src/a.ts)',
  '[dot](./deploy_steps.md) [line](deploy_steps.md:12) [escaped](deploy\\_steps.md) [windows](decisions\\0001.md)',
  '[a](my note (1).md) [b](<my note (1).md>) [c](my%20note%20(1).md)',
  '[in the project](docs/guide.md)',
  'see [[not-written-yet]], `gone.md` and gone.md',
  'Only prose.',
])('is silent on %j', (text) => checkClean(brokenIndexLink, withIndex(text)));
