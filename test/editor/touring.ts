import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, vi } from 'vitest';
import { writeDemo } from '../../scripts/demo.mjs';
import { vsix } from '../../scripts/programs.mjs';
import { openEditor, pick, runCommand } from './browser.mjs';

/** A folder for a picture of each stop. */
const { SCREENSHOTS } = process.env;

/** Opens the demo in a trusted editor for the tests of one `describe`, and hands `opened` its `demo`, `editor` and `page`. */
export function touring(theme, opened) {
  let dir, editor, page;
  const shot = (name, shown = theme) =>
    SCREENSHOTS &&
    page.screenshot({
      path: join(SCREENSHOTS, `${name}-${/Contrast|Light|Dark(?! High)/.exec(shown)[0].toLowerCase()}.png`),
    });
  const toast = (text) => page.locator('.notification-toast', { hasText: text }).first();

  beforeAll(async () => {
    dir = realpathSync(mkdtempSync(join(tmpdir(), 'ml-')));
    const demo = writeDemo(dir);
    const settings = {
      'workbench.colorTheme': theme,
      'editor.minimap.enabled': false,
      'breadcrumbs.enabled': false,
      'git.enabled': false,
    };
    const args = ['--disable-workspace-trust'];
    editor = await openEditor({ dir: join(dir, 'editor'), home: demo.home, install: vsix, settings, args });
    page = editor.page;
    await editor.visit({ folder: demo.project });
    await page.locator('.statusbar-item', { hasText: 'Memory: 17 lines cut' }).click();
    await opened({ demo, editor, page });
  });

  afterEach(async ({ task }) => {
    if (task.result.state === 'fail') await shot(`failed-${task.id}`);
    await page.keyboard.press('Escape');
    await runCommand(page, 'Notifications: Clear All Notifications');
  });

  afterAll(async () => {
    await editor?.close();
    rmSync(dir, { recursive: true, force: true, maxRetries: 3 });
  });

  return {
    shot,
    toast,
    /** A picture in each theme, if pictures are wanted. */
    async inEachTheme(themes, name) {
      for (const next of SCREENSHOTS ? [...themes.filter((other) => other !== theme), theme] : []) {
        await page.locator('.statusbar').click();
        await runCommand(page, 'Preferences: Color Theme');
        await page
          .locator('.quick-input-list')
          .getByText('Browse Additional')
          .or(page.locator('.quick-input-list').getByText('Light Modern'))
          .first()
          .waitFor();
        await pick(page, next);
        await page.waitForTimeout(1000);
        await shot(name, next);
      }
    },
    row: (name) => page.getByRole('treeitem', { name }).first(),
    answer: (text, button) => toast(text).getByRole('button', { name: button, exact: true }).click(),
    async type(prompt, text) {
      const message = page.locator('.quick-input-message', { hasText: prompt });
      await message.waitFor();
      // A box that is still opening or validating lets a key pass unheard.
      await vi.waitFor(async () => {
        if (!(await message.isVisible())) return;
        await page.locator('.quick-input-widget input:is([type=text], [type=password])').fill(text);
        await page.keyboard.press('Enter');
        await message.waitFor({ state: 'hidden', timeout: 3000 });
      }, 30_000);
    },
  };
}
