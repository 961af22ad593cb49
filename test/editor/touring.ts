import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll } from 'vitest';
import { writeDemo } from '../../scripts/demo.mjs';
import { vsix } from '../../scripts/programs.mjs';
import { openEditor, runCommand } from './browser.mjs';

/** A folder for a picture of each stop in each theme. */
const { SCREENSHOTS } = process.env;

/** By the class that the workbench has in it, what makes the editor take a theme. The tests run in the last. */
const THEMES = {
  vs: { colorScheme: 'light', forcedColors: 'none' },
  'hc-black': { colorScheme: 'dark', forcedColors: 'active' },
  'vs-dark': { colorScheme: 'dark', forcedColors: 'none' },
};
const SETTINGS = {
  'window.autoDetectColorScheme': true,
  'workbench.preferredDarkColorTheme': 'Dark Modern',
  'workbench.preferredLightColorTheme': 'Light Modern',
  'workbench.reduceMotion': 'on',
  'workbench.tips.enabled': false,
  'editor.minimap.enabled': false,
  'editor.cursorBlinking': 'solid',
  'breadcrumbs.enabled': false,
  'git.enabled': false,
  'security.workspace.trust.startupPrompt': 'never',
};

/** Opens the demo in one editor for the tests of a `describe`, and hands `opened` its `demo`, `editor` and `page`. */
export function touring(opened, { trusted = true } = {}) {
  let dir, editor, page;
  const row = (name) => page.getByRole('treeitem', { name }).first();
  const toast = (text) => page.locator('.notification-toast', { hasText: text }).first();

  beforeAll(async () => {
    dir = realpathSync(mkdtempSync(join(tmpdir(), 'ml-')));
    const demo = writeDemo(dir);
    const args = trusted ? ['--disable-workspace-trust'] : [];
    editor = await openEditor({ dir: join(dir, 'editor'), home: demo.home, install: vsix, settings: SETTINGS, args });
    page = editor.page;
    await page.emulateMedia(THEMES['vs-dark']);
    await editor.visit({ folder: demo.project });
    await page.locator('.statusbar-item', { hasText: 'Memory: 17 lines cut' }).click();
    await opened({ demo, editor, page });
  });

  afterEach(async ({ task }) => {
    if (task.result.state === 'fail')
      await page.screenshot({ path: join(SCREENSHOTS ?? dir, `failed-${task.id}.png`) });
    await page.keyboard.press('Escape');
    if ((await page.locator('.notification-toast').count()) > 0)
      await runCommand(page, 'Notifications: Clear All Notifications');
  });

  afterAll(async () => {
    await editor?.close();
    rmSync(dir, { recursive: true, force: true, maxRetries: 3 });
  });

  return {
    row,
    /** Views are redrawn while a change is still being written, so a test reads files only after its notification. */
    toast,
    /** A line of the open preview. The editor draws each space as a no-break space. */
    previewLine: (text) =>
      page.locator('.multiDiffEntry .view-line', { hasText: new RegExp(text.replaceAll(' ', '\\s')) }).first(),
    /** The theme changes with the system's, which leaves menus and lists open. */
    async shot(name) {
      for (const [key, media] of SCREENSHOTS ? Object.entries(THEMES) : []) {
        await page.emulateMedia(media);
        await page.locator(`.monaco-workbench.${key}`).waitFor();
        // A notification stays while the pointer is on it, unless it is already fading.
        const [box] = await page
          .locator('.notification-toast')
          .evaluateAll((all) => all.map((own) => own.getBoundingClientRect().toJSON()));
        if (box) await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2);
        await page.screenshot({ path: join(SCREENSHOTS, `${name}-${key}.png`) });
      }
    },
    /** Clicks one of the buttons that a row shows under the pointer. */
    async act(name, button) {
      await row(name).hover();
      await row(name).getByRole('button', { name: button, exact: true }).click();
    },
    answer: (text, button) => toast(text).getByRole('button', { name: button, exact: true }).click(),
    async type(prompt, text) {
      const message = page.locator('.quick-input-message', { hasText: prompt });
      await message.waitFor();
      await page.locator('.quick-input-widget input:is([type=text], [type=password])').fill(text);
      await page.keyboard.press('Enter');
      await message.waitFor({ state: 'hidden' });
    },
    toggleView: (name) => page.locator('.pane-header', { hasText: name }).locator('.title').click(),
    async widenSideBar() {
      const { x, width } = await page.locator('.part.sidebar').boundingBox();
      await page.mouse.move(x + width, 400);
      await page.mouse.down();
      await page.mouse.move(560, 400, { steps: 4 });
      await page.mouse.up();
    },
  };
}
