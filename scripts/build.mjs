import { execFileSync } from 'node:child_process';
import { chmodSync, copyFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';
import { bundling } from './bundling.mjs';
import { noticesOf } from './notices.mjs';
import { cli, root } from './programs.mjs';
import { warmCaches } from './warm.mjs';

/** The language client copies the whole `vscode` object in each of its modules, unless that is marked as an ES module. */
const uncopiedVscode = {
  name: 'uncopied-vscode',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^vscode$/ }, ({ importer }) =>
      importer.includes('vscode-languageclient') ? { path: 'vscode', namespace: 'marked' } : undefined,
    );
    onLoad({ filter: /^vscode$/, namespace: 'marked' }, () => ({
      contents: "module.exports = { __proto__: require('vscode'), __esModule: true };",
    }));
  },
};

/** esbuild escapes all but regular expressions, where an escape means the same. One wide character doubles a string. */
const asAscii = (code) =>
  code.replace(/[\u0080-\uFFFF]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

const results = await Promise.all([
  build({
    ...bundling,
    entryPoints: { cli: 'src/cli/main.ts', mcp: 'src/mcp/main.ts' },
    banner: { js: '(function (require, __filename) {' },
    footer: { js: '})' },
    write: false,
  }),
  build({
    ...bundling,
    entryPoints: {
      extension: 'src/extension/main.ts',
      languageClient: 'src/extension/languageClient.ts',
      server: 'src/server/main.ts',
      memoryTool: 'src/memoryTool/main.ts',
    },
    plugins: [uncopiedVscode],
  }),
  build({
    absWorkingDir: root,
    bundle: true,
    minify: true,
    metafile: true,
    outdir: 'dist/webview',
    entryPoints: ['src/webview/main.ts', 'src/webview/page.css'],
  }),
]);
for (const { path, text } of results[0].outputFiles) writeFileSync(path, asAscii(text));
writeFileSync(join(root, 'dist', 'NOTICES.txt'), noticesOf(results));
copyFileSync(join(root, 'scripts', 'memlens.cjs'), cli);
chmodSync(cli, 0o755);
const declare = ['--ignoreConfig', '--declaration', '--emitDeclarationOnly', '--noCheck', '--noResolve'];
execFileSync(
  process.execPath,
  [
    join(root, 'node_modules', 'typescript', 'bin', 'tsc'),
    ...declare,
    '--outDir',
    'dist/memoryTool',
    'src/memoryTool/main.ts',
  ],
  { cwd: root, stdio: 'inherit' },
);

// V8 knows a cache's source only by its length.
for (const name of readdirSync(dirname(cli))) if (name.endsWith('.cache')) rmSync(join(dirname(cli), name));
// A package holds no cache, since it suits only one version of Node.js.
if (process.env.npm_lifecycle_event !== 'prepare') await warmCaches();
