// npm run bench [-- PART…]: measures each speed target beside its baseline, and exits with 1 if one is missed.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, realpathSync, rmSync, statSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { root, vsix } from '../programs.mjs';
import { agents } from './agents.mjs';
import { check, context } from './commands.mjs';
import { editor, host } from './editor.mjs';
import { rules } from './rules.mjs';
import { search } from './search.mjs';
import { transcripts } from './transcripts.mjs';

const size = () => [{ work: '.vsix, MB', value: statSync(vsix).size / 1e6, target: 2 }];
/** Those that write to the workload come last. */
const PARTS = { size, context, check, rules, search, transcripts, editor, host, agents };

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
if (!chosen.every((name) => name in PARTS)) throw new Error(`The parts are ${Object.keys(PARTS).join(', ')}.`);

const dir = realpathSync(mkdtempSync(join(tmpdir(), 'ml-')));
process.on('exit', () => rmSync(dir, { recursive: true, force: true, maxRetries: 3 }));
const bench = { dir, small: makeWorkload(1), large: makeWorkload(10) };

console.log(
  `\n${cpus().length} × ${cpus()[0].model}, Node.js ${process.version}. At scale 10 unless a line says otherwise.`,
);
for (const name of chosen) {
  for (const { work, value, target, beside = '' } of await PARTS[name](bench)) {
    const verdict = target === undefined ? '' : `${value <= target ? 'meets' : 'MISSES'} ${target}`;
    console.log(`${work.padEnd(66)}${value.toFixed(value < 10 ? 2 : 0).padStart(6)}  ${verdict.padEnd(13)}${beside}`);
    if (target !== undefined && !(value <= target)) process.exitCode = 1;
  }
}

function makeWorkload(scale) {
  const folder = join(dir, `scale-${scale}`);
  execFileSync(process.execPath, [join(root, 'scripts', 'make-workload.mjs'), folder, '--scale', String(scale)]);
  const { largest } = JSON.parse(readFileSync(join(folder, 'planted.json'), 'utf8'));
  return {
    folder,
    home: join(folder, 'home'),
    project: join(folder, largest.project),
    memoryDir: join(folder, largest.memory),
  };
}
