#!/usr/bin/env node
// Becomes dist/memlens.js. Compiling the bundle takes longer than most runs of it, so the build leaves V8's code
// cache beside it. Another version of Node.js rejects that cache, and compiles as usual.
const { readFileSync, writeFileSync } = require('node:fs');
const { Script } = require('node:vm');

const bundle = `${__dirname}/cli.js`;
// A larger cache takes longer to load, so commands that run much other code have their own.
const [, , command] = process.argv;
const cache = `${__dirname}/cli.${['rules', 'search'].includes(command) ? `${command}.` : ''}cache`;

function run(cachedData) {
  const script = new Script(readFileSync(bundle, 'utf8'), { filename: bundle, cachedData });
  script.runInThisContext()(require, __filename);
  return script;
}

if (require.main === module) run(readFileSync(cache));
else
  exports.runAndCache = () => {
    const script = run();
    process.on('exit', () => writeFileSync(cache, script.createCachedData()));
  };
