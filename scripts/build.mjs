import { execFileSync } from 'node:child_process';
import {
  chmodSync,
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';
import { writeDemo } from './demo.mjs';
import { withClient } from './mcpClient.mjs';
import { cli, root } from './programs.mjs';

const shared = {
  absWorkingDir: root,
  bundle: true,
  minify: true,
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
  alias: { 'js-yaml': './scripts/unusedYaml.cjs' },
  logLevel: 'warning',
};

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

await Promise.all([
  build({
    ...shared,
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
    outdir: 'dist/webview',
    entryPoints: ['src/webview/main.ts', 'src/webview/page.css'],
  }),
  build({
    ...shared,
    entryPoints: { cli: 'src/cli/main.ts', mcp: 'src/mcp/main.ts' },
    banner: { js: '(function (require, __filename) {' },
    footer: { js: '})' },
  }),
]);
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

// A run that finds no code cache leaves one, of the functions that it has used. These runs are on the demo.
for (const name of readdirSync(dirname(cli))) if (name.endsWith('.cache')) rmSync(join(dirname(cli), name));
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'ml-')));
try {
  const { home, project } = writeDemo(scratch);
  mkdirSync(join(project, '.memlens'));
  writeFileSync(join(project, '.memlens', 'rules.md'), '- One.\n- Two.\n  - paths: src/**\n');
  for (const args of [
    ['context'],
    ['search', 'deploy', 'tests'],
    ['hook', 'codex'],
    ['mcp'],
    ['rules', 'sync', '--write', '--tools', 'claude-code,codex,cursor,copilot'],
  ]) {
    const options = { cwd: project, env: { HOME: home, USERPROFILE: home } };
    if (args[0] !== 'mcp') execFileSync(process.execPath, [cli, ...args], options);
    else await withClient(options, (client) => client.call('memory_search', { query: 'deploy tests' }));
  }
} finally {
  rmSync(scratch, { recursive: true });
}
