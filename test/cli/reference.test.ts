import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../../scripts/programs.mjs';
import { referenceText } from '../../scripts/referenceText.mjs';
import { CHECKS } from '../../src/core/checks/checks';

const page = (name) => readFileSync(join(root, 'docs', name), 'utf8');

test('docs/reference.md is up to date', async () => {
  expect(page('reference.md'), 'Run `npm run docs`, and commit docs/reference.md').toBe(await referenceText());
});

test('docs/checks.md has a row for each check, with its severity', () => {
  const rows = [...page('checks.md').matchAll(/^\| `([\w-]+)` +\| (error|warning|info|hint) /gm)];
  expect(rows.map(([, id, severity]) => `${id} ${severity}`).sort()).toEqual(
    CHECKS.map(({ id, severity }) => `${id} ${severity}`).sort(),
  );
});
