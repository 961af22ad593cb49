import { root } from './programs.mjs';

/** esbuild's options for all that runs on Node.js. */
export const bundling = {
  absWorkingDir: root,
  bundle: true,
  minify: true,
  metafile: true,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  outdir: 'dist',
  external: ['vscode', './languageClient.js'],
  supported: { 'dynamic-import': false },
  // jsonc-parser's CommonJS build, and fdir's use of import.meta, both bundle well and then throw on load.
  mainFields: ['module', 'main'],
  define: { 'import.meta.url': '__filename' },
  // gray-matter is always handed the yaml package as its engine, so its own parser need not be loaded.
  alias: { 'js-yaml': './scripts/unusedYaml.cjs', 'write-file-atomic': './scripts/lazyAtomicWrite.cjs' },
  logLevel: 'warning',
};
