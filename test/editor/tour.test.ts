import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { focusEditor, pick, runCommand } from './browser.mjs';
import { touring } from './touring';

describe('the installed extension, in Restricted Mode', () => {
  let demo, editor, page;

  const { row, shot, widenSideBar } = touring(
    (opened) => {
      ({ demo, editor, page } = opened);
    },
    { trusted: false },
  );
  const seen = (text) => page.getByText(text).first().waitFor();
  const showViews = () => page.locator('.activitybar a.action-label[aria-label^="Memory Lens"]').click();

  test('the status bar leads to the views', async () => {
    await row(/^MEMORY\.md, 217 \/ 200 lines · 15\.0 \/ 25 KB/).waitFor();
    await row(/^~\/code\/handbook, 18 lines cut/).waitFor();
    await shot('views');
    await widenSideBar();
    expect(await row(/^AGENTS\.md/).getAttribute('aria-label')).toContain('only the fallback');
  });

  test('a lost entry opens at the cut, which follows the keyboard', async () => {
    await row(/^MEMORY\.md, 217/)
      .locator('.monaco-tl-twistie')
      .click();
    await row(/^Shipping reviews/).click();
    await seen(/Claude stops reading here · 217 \/ 200 lines/);
    const opacityOf = (text) =>
      page
        .locator('.view-line span span', { hasText: text })
        .first()
        .evaluate((span) => getComputedStyle(span).opacity);
    await expect.poll(() => opacityOf('shipping-reviews.md')).toBe('0.45');
    await expect.poll(() => opacityOf('refunds-rollout.md')).toBe('1');
    await shot('lost');
    await row(/^MEMORY\.md, 217/)
      .locator('.monaco-tl-twistie')
      .click();
    await shot('cut');

    await page.locator('.view-line', { hasText: 'catalog-dashboard.md' }).click({ position: { x: 2, y: 5 } });
    await page.keyboard.press('Control+Shift+K');
    await expect.poll(() => opacityOf('shipping-reviews.md')).toBe('1');
    await seen(/216 \/ 200 lines/);
    await row(/^MEMORY\.md, unsaved · 217/).waitFor();
  });

  test('links complete and explain themselves', async () => {
    await page.keyboard.press('Control+Shift+Enter');
    await page.keyboard.type('- [[tax-ow');
    await page.locator('.suggest-widget .monaco-list-row', { hasText: 'tax-owner' }).first().waitFor();
    await shot('completion');
    await page.keyboard.press('Enter');
    await seen('[[tax-owner]]');
    for (const key of ['End', 'ArrowLeft', 'ArrowLeft', 'ArrowLeft', 'ArrowLeft']) await page.keyboard.press(key);
    // A hover closes when the editor moves its lines, as it does for the CodeLens just after an edit.
    await seen(/Claude stops reading here · 217 \/ 200 lines/);
    await runCommand(page, 'Show or Focus Hover');
    await page.locator('.monaco-hover:visible', { hasText: /platform\steam/ }).waitFor();
    await shot('hover');
    await runCommand(page, 'View: Revert and Close Editor');
  });

  test('a broken import is in Problems, and its quick fix mends it', async () => {
    await runCommand(page, 'Problems: Focus on Problems View');
    const problem = page.locator('.markers-panel .monaco-list-row', { hasText: '@package.json does not load' });
    await problem.dblclick();
    await page.locator('.monaco-editor.focused .squiggly-warning').waitFor();
    await page.keyboard.press('Control+.');
    await page.locator('.action-widget .monaco-list-row', { hasText: 'Change to' }).waitFor();
    await shot('problems');
    await page.keyboard.press('Enter');
    await page.keyboard.press('Control+S');
    await row(/^package\.json, 0\.1 KB/).waitFor();
    await expect.poll(() => problem.count()).toBe(0);
    await runCommand(page, 'View: Toggle Panel Visibility');
  });

  test('Restricted Mode writes nothing', async () => {
    await runCommand(page, 'Memory Lens: Fit to Budget');
    await seen('Memory Lens changes no file in Restricted Mode');
    expect(existsSync(join(demo.home, '.memlens'))).toBe(false);
    await runCommand(page, 'Notifications: Clear All Notifications');
  });

  test('Show What Claude Loads is read-only', async () => {
    await runCommand(page, 'Memory Lens: Show What Claude Loads');
    await seen(/Answer\sbriefly/);
    await shot('loaded');
    await page.keyboard.type('x');
    await expect.poll(() => page.locator('.monaco-editor-overlaymessage').innerText()).toMatch(/read-only/);
    await page.keyboard.press('Escape');
  });

  test('the grammar colours imports and note links, and nothing that only looks like them', async () => {
    const text = 'See @docs/a.md, [[my-note]], me@b.md and `x @c.md y`.\n\n- @d.md\n\n```\n@e.md [[f]]\n```\n';
    writeFileSync(join(demo.project, 'colours.md'), text);
    await page.keyboard.press('Control+P');
    await pick(page, 'colours.md');
    const tokens = async () =>
      (await page.locator('.editor-instance .view-line span span').allInnerTexts()).filter((token) =>
        /^(@|my-note|f)$/.test(token),
      );
    await expect.poll(async () => (await tokens()).sort()).toEqual(['@', '@', 'my-note']);
    await shot('grammar');
  });

  test('the start folder can be a subfolder', async () => {
    await runCommand(page, 'Memory Lens: Choose Start Folder…');
    await pick(page, 'shop/api');
    await row(/^\.\.\/CLAUDE\.md/).waitFor();
    await shot('subfolder');
  });

  test('All Projects goes down to the notes, and marks a cut by size', async () => {
    await page.locator('.pane-header', { hasText: 'This Project' }).locator('h3').click();
    await row(/^~\/code\/dotfiles/).click();
    await row(/^Feedback, 2 notes/).click();
    expect(await row(/^search-fixtures\.md/).getAttribute('aria-label')).toMatch(/KB · ~\d+ tokens/);
    await row(/^~\/code\/handbook/).click();
    await row(/^MEMORY\.md, 92 \/ 200 lines/).click();
    await seen(/Claude stops reading here · 92 \/ 200 lines · 31\.0 \/ 25 KB/);
    await shot('all-projects');
  });

  test('an outside write shows in the open index, here as a cut inside one huge line', async () => {
    const index = join(demo.memoryDir.replace(/shop(?=.memory$)/, 'handbook'), 'MEMORY.md');
    writeFileSync(index, `${'A fact. '.repeat(3150)}\n`);
    await row(/^MEMORY\.md, 1 \/ 200 lines · 25\.2/).waitFor();
    await page
      .locator('.editor-instance .view-line', { hasText: /alternatives/ })
      .first()
      .waitFor({ state: 'detached' });
    await focusEditor(page);
    await page.keyboard.press('Control+Home');
    await seen(/^1 \/ 200 lines · 25\.2 \/ 25 KB · 1 line cut/);
    await page.keyboard.press('Control+End');
    const opacities = () =>
      page
        .locator('.editor-instance .view-line span span')
        .evaluateAll((spans) => spans.map((span) => getComputedStyle(span).opacity));
    await expect.poll(opacities).toEqual(expect.arrayContaining(['1', '0.45']));
    await shot('huge-line');
  });

  test('once the folder is trusted, changes are recorded and repairs are offered', async () => {
    await page.getByRole('button', { name: 'Manage Workspace Trust' }).click();
    await page
      .locator('.workspace-trust-editor')
      .getByRole('button', { name: /^Trust\b(?! Parent)/ })
      .first()
      .click();
    await seen('Nothing is new.');
    await page
      .locator('.monaco-modal-editor-block')
      .getByRole('button', { name: /^Close/ })
      .first()
      .click();
    await expect.poll(() => existsSync(join(demo.home, '.memlens', 'history', 'looks.json'))).toBe(true);
    await row(/^~\/code\/handbook/).hover();
    await row(/^~\/code\/handbook/)
      .getByRole('button', { name: 'Fit to Budget' })
      .waitFor();
  });

  test('the walkthrough opens when it is asked for', async () => {
    // A narrow page leaves the pictures out.
    await runCommand(page, 'View: Toggle Primary Side Bar Visibility');
    await runCommand(page, 'Memory Lens: Open Walkthrough');
    const picture = page.frameLocator('iframe.webview.ready').frameLocator('#active-frame');
    await picture.getByText('Loaded on demand').waitFor();
    await shot('walkthrough');
    await page.locator('.getting-started-step', { hasText: 'Write a rule once' }).click();
    await picture.getByText('GEMINI.md').waitFor();
    await shot('walkthrough-rules');
  });

  test('each empty state says why it is empty', async () => {
    await runCommand(page, 'Memory Lens: Focus on This Project View');
    for (const name of ['.claude', 'CLAUDE.md', 'CLAUDE.local.md', 'AGENTS.md', 'api/CLAUDE.md', 'web', 'vendor'])
      rmSync(join(demo.project, name), { recursive: true });
    rmSync(join(demo.home, '.claude'), { recursive: true });
    await seen('Claude Code loads nothing here');
    await seen('No project has memory yet');
    await shot('empty');

    await editor.visit({ ew: 'true' });
    await showViews();
    await seen('Open a folder to see what Claude Code loads');
  });
});
