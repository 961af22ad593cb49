// npm run docs
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { build } from 'esbuild';
import { bundling } from './bundling.mjs';
import { root } from './programs.mjs';

const { outputFiles } = await build({ ...bundling, entryPoints: ['scripts/referenceText.mjs'], write: false });
const bundle = { exports: {} };
new Function('module', 'require', '__filename', outputFiles[0].text)(
  bundle,
  createRequire(import.meta.url),
  join(root, 'package.json'),
);
writeFileSync(join(root, 'docs', 'reference.md'), await bundle.exports.referenceText());
