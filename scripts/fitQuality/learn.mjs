// npm run learn:fit -- CLONES: writes the weights by which Fit to Budget ranks lines. It never reads the held-out indexes.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { bundling } from '../bundling.mjs';
import { root } from '../programs.mjs';
import { filesOf, indexesIn } from './indexes.mjs';
import { weightsFrom } from './weights.mjs';

const [, , clones] = process.argv;
if (!clones) throw new Error('Give the folder that has the clones.');

const scratch = mkdtempSync(join(tmpdir(), 'ml-'));
await build({ ...bundling, entryPoints: [join(import.meta.dirname, 'blocks.ts')], outdir: scratch });
const { blocksOf } = createRequire(import.meta.url)(join(scratch, 'blocks.js'));
rmSync(scratch, { recursive: true });

const indexes = ['tuning', 'others'].flatMap(indexesIn).map((index) => {
  const tree = filesOf(clones, index).map(({ name, bytes }) => [`memory/${name}`, bytes.toString()]);
  return { ...index, blocks: blocksOf(Object.fromEntries(tree)) };
});
const weights = weightsFrom(indexes);
writeFileSync(join(root, 'src/core/ops/fit/worth/weights.json'), `${JSON.stringify(weights, undefined, 2)}\n`);
console.log(`${Object.keys(weights).length} weights, from ${indexes.length} indexes.`);
