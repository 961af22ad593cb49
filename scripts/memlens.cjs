#!/usr/bin/env node
// Becomes dist/memlens.js. Compiling a bundle takes longer than most runs of it, so V8's code cache is kept beside it.
const { accessSync, constants, existsSync, readFileSync, renameSync, writeFileSync } = require('node:fs');
const { Script } = require('node:vm');

/** A cache holds the functions that one run has used, and a larger one takes longer to load. */
const OWN_CACHE = ['context', 'check', 'rules', 'search', 'hook', 'mcp'];
/** Libraries ask for these at once, and most runs never call them. */
const ON_FIRST_USE = ['node:child_process', 'node:crypto'];
const REFUSED = 2;

const [, , command, ...args] = process.argv;
const bundle = `${__dirname}/${command === 'mcp' ? 'mcp' : 'cli'}.js`;
// The editor's Node.js and the shell's may take turns here, and neither can use the other's cache.
const cache = `${__dirname}/${OWN_CACHE.includes(command) ? command : 'other'}.${process.versions.v8}.cache`;
const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
// The build leaves only ASCII, which needs no decoding.
const script = new Script(readFileSync(bundle, 'latin1'), { filename: bundle, cachedData });

function keepCache(status) {
  // Such a run has not compiled the command's real work.
  if (status === REFUSED || [command, ...args].some((arg) => /^(?:-[hV]|--help|--version)$/.test(arg))) return;
  try {
    accessSync(__dirname, constants.W_OK);
    writeFileSync(`${cache}.${process.pid}`, script.createCachedData());
    renameSync(`${cache}.${process.pid}`, cache);
  } catch {
    // In a folder that cannot be written, each start is merely slower.
  }
}

function requireLate(name) {
  if (!ON_FIRST_USE.includes(name)) return require(name);
  // The bundle copies a module's own members, but keeps its prototype.
  return Object.create(new Proxy({}, { get: (_, member) => require(name)[member] }));
}

if (!cachedData || script.cachedDataRejected) {
  process.on('exit', keepCache);
  // A host may end its server with a signal.
  setTimeout(keepCache, 10_000).unref();
}
script.runInThisContext()(requireLate, __filename);
