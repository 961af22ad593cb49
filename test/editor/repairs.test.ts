import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { madeUp } from '../support/madeUp';
import { pick, runCommand } from './browser.mjs';
import { touring } from './touring';

describe('repairs', () => {
  let demo, page, index, original;

  const read = (path = index) => readFileSync(path, 'utf8');
  const { row, previewLine, act, shot, toast, answer, type } = touring((opened) => {
    ({ demo, page } = opened);
    index = join(demo.memoryDir, 'MEMORY.md');
    original = read();
  });

  test('a cut index is fitted from its CodeLens after a preview, and Undo keeps what was appended since', async () => {
    await row(/^MEMORY\.md, 217/).click();
    await page.locator('.codelens-decoration a:visible', { hasText: 'Fit to Budget' }).first().click();
    await page.locator('.multiDiffEntry', { hasText: 'MEMORY.md' }).first().waitFor();
    await previewLine('160 / 200 lines').waitFor();
    await shot('fit-preview');
    expect(read()).toBe(original);

    await answer('Fit to Budget?', 'Apply');
    await toast('Done: Fit').waitFor();
    await row(/^MEMORY\.md, 160 \/ 200 lines/).waitFor();
    appendFileSync(index, '- Appended by Claude\n');
    await answer('Done: Fit', 'Undo');
    await toast('Undone:').waitFor();
    await row(/^MEMORY\.md, 218 \/ 200 lines/).waitFor();
    expect([read(), existsSync(join(demo.memoryDir, 'more-notes.md'))]).toEqual([
      `${original}- Appended by Claude\n`,
      false,
    ]);
  });

  test('a preview that the file has outrun is refused, and closing one discards it', async () => {
    await act(/^MEMORY\.md, 218/, 'Fit to Budget');
    await toast('Fit to Budget?').waitFor();
    writeFileSync(index, original);
    await page
      .locator('.editor-actions')
      .getByRole('button', { name: /^Apply/ })
      .click();
    await toast('MEMORY.md changed after this preview').waitFor();
    await shot('stale');
    await answer('MEMORY.md changed after this preview', 'Preview Again');
    const tab = page.locator('.tab', { hasText: 'Preview:' });
    await page
      .locator('.editor-actions')
      .getByRole('button', { name: /^Discard/ })
      .waitFor();
    await tab.getByRole('button', { name: /^Close/ }).click();
    await tab.waitFor({ state: 'detached' });
    expect(read()).toBe(original);
  });

  test('a quick fix that meets an unsaved file offers Save and Continue', async () => {
    await row(/^MEMORY\.md, 217/).click();
    await page
      .locator('.editor-instance .view-line', { hasText: 'shipping-reviews.md' })
      .click({ position: { x: 2, y: 5 } });
    await page.keyboard.press('End');
    await page.keyboard.insertText(' (typed)\n- More');
    await page.keyboard.press('ArrowUp');
    // New findings cancel a request for quick fixes, and the CodeLens comes after them.
    await page.getByText(/Claude stops reading here · 218/).waitFor();
    await row(/^MEMORY\.md, unsaved/).waitFor();
    await page.keyboard.press('Control+.');
    await page.locator('.action-widget .monaco-list-row', { hasText: 'Fit to Budget' }).waitFor();
    await shot('quick-fix');
    await page.keyboard.press('Enter');
    const dialog = page.locator('.monaco-dialog-box', { hasText: 'MEMORY.md has unsaved changes' });
    await dialog.waitFor();
    await shot('unsaved');
    await dialog.getByRole('button', { name: 'Save and Continue' }).click();
    await answer('Fit to Budget?', 'Apply');
    await toast('Done: Fit').waitFor();
    await row(/^MEMORY\.md, 160 \/ 200 lines/).waitFor();
    expect(read()).toContain('one change per pull request (typed)');
  });

  test('a value that is taken for a secret is allowed from its quick fix', async () => {
    const seed = madeUp().key(32);
    writeFileSync(join(demo.memoryDir, 'fixture.md'), `The fixture's seed is ${seed}\n`);
    await page.keyboard.press('Control+P');
    await page.keyboard.insertText(join(demo.memoryDir, 'fixture.md'));
    await page.locator('.quick-input-list .monaco-list-row', { hasText: 'fixture.md' }).first().click();
    await page.locator('.editor-instance .view-line', { hasText: seed }).click({ position: { x: 2, y: 5 } });
    // The note is an orphan too, whose fix comes first.
    const warnings = page.locator('.editor-instance .squiggly-warning');
    await expect.poll(() => warnings.count()).toBe(2);
    await page.keyboard.press('End');
    const fix = page.locator('.action-widget .monaco-list-row', { hasText: 'This is no secret' });
    // New findings cancel a request for quick fixes.
    await expect
      .poll(async () => (await fix.isVisible()) || (await page.keyboard.press('Control+.')), { interval: 1000 })
      .toBe(true);
    await shot('no-secret');
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
    await toast('Allow the value on line 1 of fixture.md?').waitFor();
    await shot('no-secret-preview');
    await answer('Allow the value', 'Apply');
    await toast('Done: Allow').waitFor();
    expect(read(join(demo.home, '.memlens', 'not-secrets.json'))).toContain(seed);
    await expect.poll(() => warnings.count()).toBe(1);
  });

  test('a note is made and renamed from the palette', async () => {
    await runCommand(page, 'Memory Lens: New Note…');
    await type('The title', 'Release steps');
    await pick(page, 'feedback');
    await type('The hook', 'tag before you publish');
    await page.locator('.tab.active', { hasText: 'release-steps.md' }).waitFor();
    await toast('Done: Add the note').waitFor();
    await runCommand(page, 'Memory Lens: Rename Note…');
    await pick(page, 'release-steps.md');
    await type('The new file name', 'releasing');
    await toast('Rename release-steps.md to releasing.md?').waitFor();
    await page.locator('.multiDiffEntry .view-line', { hasText: 'releasing' }).first().waitFor();
    await shot('rename');
    await answer('Rename release-steps.md', 'Apply');
    await expect.poll(read).toContain('- [Release steps](releasing.md) — tag before you publish\n');
    await toast('Done: Rename').waitFor();
  });

  test('an entry is dragged, pinned and reworded in the tree, and an undo that would lose an edit says why', async () => {
    await runCommand(page, 'View: Close All Editors');
    for (const section of [/^Loaded at start/, /^Loaded on demand/, /^Not loaded/, /^Index entries/])
      await row(section).click();
    const titles = () => [...read().matchAll(/^- (?:📌 )?\[(.*?)\]/gm)].slice(2, 5).map(([, title]) => title);
    const [first, second, third] = titles();
    const entry = (title) => row(new RegExp(`^${title}, `));
    await entry(third).dragTo(entry(first));
    await expect.poll(titles).toEqual([third, first, second]);

    await toast('Done: Move').waitFor();
    // A row that has not been redrawn still names its old line, and a command on it is refused.
    const topOf = async (title) => (await entry(title).boundingBox())?.y;
    await expect.poll(async () => (await topOf(third)) < (await topOf(first))).toBe(true);
    await act(new RegExp(`^${second}, `), 'Pin Entry');
    await entry(second).locator('.custom-view-tree-node-item-icon.codicon-pinned').waitFor();
    await act(new RegExp(`^${second}, `), 'Edit Hook…');
    await type('What the note holds', 'our words');
    await row(new RegExp(`^${second}, our words`)).click({ button: 'right' });
    await page.getByRole('menuitem', { name: 'Archive Note' }).waitFor();
    await shot('entries');
    await page.keyboard.press('Escape');

    writeFileSync(index, read().replace('our words', 'their words'));
    await runCommand(page, 'Memory Lens: Undo Last Change');
    await answer('undoing would lose that', 'Show What Was Written');
    await page.locator('.monaco-diff-editor .view-line', { hasText: /their/ }).first().waitFor();
    await shot('conflict');
  });
});
