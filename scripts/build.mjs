import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const shared = {
  absWorkingDir: fileURLToPath(new URL('..', import.meta.url)),
  bundle: true,
  minify: true,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  outdir: 'dist',
  external: ['vscode'],
  // jsonc-parser's CommonJS build, and fdir's use of import.meta, both bundle well and then throw on load.
  mainFields: ['module', 'main'],
  define: { 'import.meta.url': 'importMetaUrl' },
  logLevel: 'warning',
};
const importMetaUrl = "const importMetaUrl = require('node:url').pathToFileURL(__filename).href;";

await Promise.all([
  build({
    ...shared,
    entryPoints: { extension: 'src/extension/main.ts', server: 'src/server/main.ts' },
    banner: { js: importMetaUrl },
  }),
  build({
    ...shared,
    entryPoints: { memlens: 'src/cli/main.ts' },
    banner: { js: `#!/usr/bin/env node\n${importMetaUrl}` },
  }),
]);
