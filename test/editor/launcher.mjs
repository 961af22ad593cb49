#!/usr/bin/env node
// Stands in for the VS Code executable that @vscode/test-electron spawns, and runs the suite in code-server.
import { openEditor } from './browser.mjs';

const TIME_LIMIT = 180_000;
const NOISE =
  /builtin extensions|workbench contribution|socket|connection token|grace.time|Service Worker|punycode|trace-deprecation/;

const option = (name) => process.argv.find((arg) => arg.startsWith(`--${name}=`)).slice(name.length + 3);
const opened = process.argv.slice(2).find((arg) => !arg.startsWith('-'));
const { HOME, SUITE_SETUP } = process.env;

const editor = await openEditor({
  dir: option('user-data-dir'),
  home: HOME,
  variables: { SUITE_SETUP },
  // Nobody looks at this page, and drawing it is most of the browser's work.
  viewport: { width: 700, height: 600 },
  settings: { 'git.enabled': false, 'editor.minimap.enabled': false, 'editor.cursorBlinking': 'solid' },
  args: ['--disable-workspace-trust'],
});
let finish;
const finished = new Promise((resolve) => {
  finish = resolve;
});
setTimeout(() => finish(1), TIME_LIMIT);
await editor.page.exposeFunction('codeAutomationLog', (_level, args) => NOISE.test(args[0]) || console.log(...args));
await editor.page.exposeFunction('codeAutomationExit', finish);

// With a file: address the run hangs without an error.
const remote = (name) => [name, `vscode-remote://${new URL(editor.origin).host}${option(name)}`];
await editor.visit({
  [opened.endsWith('.code-workspace') ? 'workspace' : 'folder']: opened,
  payload: JSON.stringify([remote('extensionDevelopmentPath'), remote('extensionTestsPath')]),
});

const status = await finished;
await editor.close();
process.exit(status);
