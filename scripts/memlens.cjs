#!/usr/bin/env node
// Becomes dist/memlens.js. Compiling a bundle takes longer than most runs of it, so V8's code cache is kept beside it.
// Another version of Node.js rejects that cache, and compiles as usual.
const { existsSync, readFileSync, renameSync, writeFileSync } = require('node:fs');
const { Script } = require('node:vm');

const [, , command] = process.argv;
const bundle = `${__dirname}/${command === 'mcp' ? 'mcp' : 'cli'}.js`;
// A larger cache takes longer to load, so commands that run much other code have their own.
const cache = `${__dirname}/cli.${['rules', 'search', 'hook', 'mcp'].includes(command) ? `${command}.` : ''}cache`;
const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
const script = new Script(readFileSync(bundle, 'utf8'), { filename: bundle, cachedData });

function keepCache() {
  try {
    writeFileSync(`${cache}.${process.pid}`, script.createCachedData());
    renameSync(`${cache}.${process.pid}`, cache);
  } catch {
    // In a folder that cannot be written, each start is merely slower.
  }
}

if (!cachedData) {
  process.on('exit', keepCache);
  // A host may end its server with a signal.
  setTimeout(keepCache, 10_000).unref();
}
script.runInThisContext()(require, __filename);
