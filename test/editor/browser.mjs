import { join } from 'node:path';
import { chromium as playwright } from 'playwright-core';
import { startCodeServer } from '../../scripts/codeServer.mjs';
import { chromium } from '../../scripts/programs.mjs';

const QUIET = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
  // An emulated graphics card costs more than drawing without one.
  '--disable-gpu',
];

/** code-server with a scratch `home`, and a browser page for it. */
export async function openEditor({ dir, home, variables, viewport = { width: 1400, height: 1060 }, ...options }) {
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    XDG_CONFIG_HOME: join(dir, 'config'),
    XDG_CACHE_HOME: join(dir, 'cache'),
    ...variables,
  };
  const server = await startCodeServer({ dir, env, ...options });
  const browser = await playwright.launch({ executablePath: chromium(), args: QUIET });
  const page = await browser.newPage({ viewport });
  page.setDefaultTimeout(30_000);
  return {
    page,
    origin: server.origin,
    async visit(query) {
      await page.goto(`${server.origin}/?${new URLSearchParams(query)}`);
      await page.locator('.monaco-workbench .statusbar-item').first().waitFor();
    },
    async close() {
      await browser.close();
      await server.stop();
    },
  };
}

/** Picks the entry with exactly this label. Enter alone would take a "similar" one. */
export async function pick(page, label, prefix = '') {
  await page.locator('.quick-input-widget input').fill(prefix + label);
  const name = page.locator('.label-name').getByText(label, { exact: true });
  await page.locator('.quick-input-list .monaco-list-row', { has: name }).first().click();
}

export async function runCommand(page, label) {
  await page.keyboard.press('F1');
  await pick(page, label, '>');
}

/** A command runs a moment after its click, and a key that is pressed before then is lost. */
export async function focusEditor(page) {
  await runCommand(page, 'View: Focus Active Editor Group');
  await page.locator('.quick-input-widget').waitFor({ state: 'hidden' });
  await page.locator('.editor-instance .monaco-editor.focused').waitFor();
}
