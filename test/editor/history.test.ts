import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { converse } from '../conformance/sandbox.mjs';
import { writeTree } from '../support/scratch';
import { pick, runCommand } from './browser.mjs';
import { touring } from './touring';

const read = (path) => readFileSync(path, 'utf8');

describe('what Claude wrote', () => {
  let demo, page, index, original;
  const { row, previewLine, act, answer, shot, toast } = touring(async (opened) => {
    ({ demo, page } = opened);
    index = join(demo.memoryDir, 'MEMORY.md');
    original = read(index);
    await vi.waitUntil(() => existsSync(join(demo.home, '.memlens', 'history', 'looks.json')), 20_000);
  });
  const picks = () => page.locator('.quick-input-list .monaco-list-row');
  const contextPage = () => page.frameLocator('iframe.webview.ready').frameLocator('#active-frame');

  test.runIf(process.env.CLAUDE_BIN)(
    'the real Claude Code writes a note and its entry, which are one row, and are reverted together',
    async () => {
      const note = join(demo.memoryDir, 'release-train.md');
      const entry = '- [Release train](release-train.md) — leaves on Tuesdays\n';
      const content =
        '---\nname: release-train\ndescription: Leaves on Tuesdays\ntype: project\n---\nThe train leaves on Tuesdays.\n';
      const calls = [
        { name: 'Read', input: { file_path: join(demo.memoryDir, 'checkout-retries.md') } },
        { name: 'Write', input: { file_path: note, content } },
        { name: 'Read', input: { file_path: index } },
        { name: 'Edit', input: { file_path: index, old_string: '# Memory\n\n', new_string: `# Memory\n\n${entry}` } },
      ];
      const run = { bin: process.env.CLAUDE_BIN, prompt: 'Remember the release train', args: [], env: {}, calls };
      expect(await converse({ ...run, home: demo.home, cwd: demo.project })).toMatchObject({ code: 0 });

      await row(/^It pushed 1 line past the cut/).waitFor();
      await page.locator('.activitybar .badge', { hasText: /^1$/ }).waitFor();
      await row(/^Added: Release train, Claude/).click();
      await page.locator('.monaco-diff-editor .view-line', { hasText: 'Release train' }).first().waitFor();
      await row(/^It pushed 1 line past the cut/).waitFor();
      await shot('changes');

      await page.locator('.editor-actions').getByRole('button', { name: 'Revert' }).click();
      await toast('Undone: "Added: Release train"').waitFor();
      await page.getByText('Nothing is new.').waitFor();
      await page.locator('.tab', { hasText: 'Release train' }).waitFor({ state: 'detached' });
      expect([read(index), existsSync(note)]).toEqual([original, false]);

      appendFileSync(join(demo.project, 'CLAUDE.local.md'), 'And the cache on 6380.\n');
      await runCommand(page, 'Memory Lens: Compare with Last Session');
      await expect.poll(() => picks().first().innerText()).toMatch(/CLAUDE\.local\.md\s*edited since/);
      expect(await page.locator('.quick-input-widget input').getAttribute('placeholder')).toMatch(/^No difference/);
      await shot('compare');
    },
  );

  test('a deleted note is restored, an old version comes back, and a purge asks first', async () => {
    const note = join(demo.memoryDir, 'search-fixtures.md');
    const text = read(note);
    rmSync(note);
    await act(/^Deleted: Search fixtures, Unknown author/, 'Restore');
    await toast('Undone: "Deleted: Search fixtures"').waitFor();
    expect(read(note)).toBe(text);

    writeFileSync(note, 'Gone.\n');
    await row(/^search-fixtures\.md shrank by/).waitFor();
    await runCommand(page, 'Memory Lens: Keep All');
    await page.getByText('Nothing is new.').waitFor();
    await runCommand(page, 'Memory Lens: Show Versions…');
    await pick(page, 'search-fixtures.md');
    await picks().filter({ hasText: 'as it was found' }).waitFor();
    await shot('versions');
    await picks().filter({ hasText: 'as it was found' }).click();
    await page.locator('.editor-actions').getByRole('button', { name: 'Restore This Version' }).click();
    await toast('Done: Restore version').waitFor();
    expect(read(note)).toBe(text);

    const texts = join(demo.home, '.memlens', 'history', 'texts');
    const isStored = () => readdirSync(texts).some((name) => read(join(texts, name)) === 'Gone.\n');
    await runCommand(page, 'Memory Lens: Purge from History…');
    await pick(page, 'A file’s versions…');
    await pick(page, 'search-fixtures.md');
    const confirm = page.locator('.monaco-dialog-box').getByRole('button', { name: 'Purge' });
    await confirm.waitFor();
    expect(isStored()).toBe(true);
    await confirm.click();
    await toast('Done: Purge').waitFor();
    expect([isStored(), read(note)]).toEqual([false, text]);
  });

  test('several rows are restored at once, and Keep All stays in the project, says so, and is undone', async () => {
    const names = ['tax-cache.md', 'checkout-retries.md'];
    const [before, listed] = [names.map((name) => read(join(demo.memoryDir, name))), read(index)];
    await runCommand(page, 'View: Close All Editors');
    await runCommand(page, 'Memory Lens: Keep All');
    await runCommand(page, 'Notifications: Clear All Notifications');
    for (const name of names) rmSync(join(demo.memoryDir, name));
    writeFileSync(index, listed.replace(/^.*\((?:tax-cache|checkout-retries)\.md\).*\n/gm, ''));
    await row(/^Deleted: Tax cache/).click();
    await row(/^Deleted: Checkout retries/).click({ modifiers: ['Control'] });
    await shot('selected');
    await act(/^Deleted: Checkout retries/, 'Restore');
    await toast('Undone: 2 changes').waitFor();
    expect([names.map((name) => read(join(demo.memoryDir, name))), read(index)]).toEqual([before, listed]);

    await answer('Undone: 2 changes', 'Redo');
    await row(/^Deleted: Tax cache/).waitFor();
    await runCommand(page, 'Memory Lens: Restore Deleted Notes…');
    await picks().filter({ hasText: 'Deleted: Tax cache' }).click();
    await picks().filter({ hasText: 'Deleted: Checkout retries' }).click();
    await page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
    await row(/^Deleted: Tax cache/).waitFor({ state: 'detached' });
    await toast('Undone: 2 changes').waitFor();
    expect([names.map((name) => read(join(demo.memoryDir, name))), read(index)]).toEqual([before, listed]);

    appendFileSync(join(demo.memoryDir, 'tax-cache.md'), `The key is ghp_${'k3Jq9'.repeat(7)}Z\n`);
    writeTree(join(demo.home, '.claude/projects/-elsewhere/memory'), { 'other.md': 'Not this project’s.\n' });
    await row(/^A secret was written/).waitFor();
    await page.locator('.activitybar .badge', { hasText: /^2$/ }).waitFor();
    await shot('secret');
    await runCommand(page, 'Memory Lens: Keep All');
    await toast('which has a warning. 1 change in another project is still new.').waitFor();
    await row(/^Edited: Tax cache/).waitFor({ state: 'detached' });
    await shot('keep-all');
    await answer('Kept "Edited: Tax cache"', 'Undo');
    await act(/^Edited: Tax cache/, 'Revert');
    await toast('Undone: "Edited: Tax cache"').waitFor();
    await runCommand(page, 'Memory Lens: Keep All');
    await answer('Nothing is new here.', 'Keep Those');
    await page.getByText('Nothing is new.').waitFor();
  });

  test('a revert that a later edit blocks is finished by keeping both', async () => {
    const note = join(demo.memoryDir, 'day.md');
    for (const [day, label] of [
      ['Monday', /^Added: day/],
      ['Tuesday', /^Edited: day/],
    ]) {
      writeFileSync(note, `Deploy on ${day}.\n`);
      await row(label).waitFor();
    }
    await act(/^Added: day/, 'Keep');
    writeFileSync(note, 'Deploy on Friday.\n');
    const edits = page.getByRole('treeitem', { name: /^Edited: day/ });
    await expect.poll(() => edits.count()).toBe(2);
    await edits.last().hover();
    await edits.last().getByRole('button', { name: 'Revert', exact: true }).click();
    await toast('undoing would lose that').waitFor();
    await shot('blocked');
    await answer('undoing would lose that', 'Keep Both…');
    await previewLine('gets both the earlier').waitFor();
    await answer('Edited: day.md', 'Apply');
    await toast('Undone: "Edited: day.md"').waitFor();
    expect(read(note)).toBe('Deploy on Monday.\nDeploy on Friday.\n');
  });

  test('search answers while typing, in its own order, narrows, and sees a write', async () => {
    await runCommand(page, 'Memory Lens: Search Memory…');
    await page.locator('.quick-input-title', { hasText: 'Search Memory' }).waitFor();
    await page.keyboard.type('which port does my database use?');
    await expect
      .poll(() => picks().first().innerText())
      .toMatch(/CLAUDE\.local\.md:1\s*shop · loads at start\s*My database/);
    const input = page.locator('.quick-input-widget input');
    await input.fill('wishlist deploys');
    await expect.poll(() => picks().first().innerText()).toMatch(/wishlist-deploys\.md:3\s*shop/);
    await shot('search');

    await input.fill('zeppelin');
    await picks().filter({ hasText: 'No match' }).waitFor();
    writeTree(demo.memoryDir, {
      'zeppelin.md': 'Moored.\n',
      'hangar.md': '# Hangar\n\nZeppelin, zeppelin, $(bug) zeppelins: a zeppelin.\n',
    });
    await expect
      .poll(() => picks().allInnerTexts())
      .toEqual([expect.stringContaining('hangar.md:3'), expect.stringContaining('zeppelin.md')]);
    expect(await picks().locator('.codicon-bug').count()).toBe(0);

    // The pointer rests on the input, whose tooltip covers the buttons.
    const narrow = () => page.getByRole('button', { name: 'Filter by Project' }).dispatchEvent('click');
    await narrow();
    await pick(page, 'blog');
    await picks().filter({ hasText: 'with these filters' }).waitFor();
    await narrow();
    await pick(page, 'shop');
    await picks().filter({ hasText: 'hangar.md:3' }).click();
    await page.locator('.statusbar-item', { hasText: 'Ln 3, Col 1' }).waitFor();
  });

  test('the Context page follows 5 notes and 1,000, keeps names as text, and works by keyboard', async () => {
    const hostile = '<img src=x onerror=alert(1)>.md';
    const entries = (names) => names.map((name) => `- [${name}](${name}.md) — a fact\n`).join('');
    for (const name of readdirSync(demo.memoryDir)) if (name !== 'MEMORY.md') rmSync(join(demo.memoryDir, name));
    writeTree(demo.memoryDir, {
      'MEMORY.md': entries(['deploys', 'database', 'style']),
      'deploys.md': 'See [[database]] and [[rollback]].\n',
      'database.md': 'Port 5433.\n',
      'style.md': 'Short.\n',
      'rollback.md': 'One command.\n',
      [hostile]: '---\ndescription: <b>bold</b>\n---\nText.\n',
    });
    await runCommand(page, 'View: Close All Editors');
    await runCommand(page, 'Memory Lens: Show Context Page');
    await contextPage().getByText('5 notes and 2 links').waitFor();
    await contextPage()
      .getByText(/versions, as a share/)
      .waitFor();
    await shot('context-5');
    await contextPage()
      .getByRole('button', { name: /^style\.md/ })
      .hover();
    await shot('graph-5');
    const orphan = contextPage().getByRole('button', { name: /^<img.* orphan.*<b>bold<\/b>/ });
    await orphan.focus();
    expect(await contextPage().locator('img, b').count()).toBe(0);
    await page.keyboard.press('ArrowRight');
    await page.keyboard.press('Enter');
    await page
      .locator('.tab', { hasText: 'rollback.md' })
      .getByRole('button', { name: /^Close/ })
      .click();

    const names = Array.from({ length: 995 }, (_, at) => `note-${at}`);
    const linksOf = (at) =>
      at % 3 === 0 && at < 700 ? `See [[note-${(at * 7) % 90}]] and [[note-${at + 1}]].` : 'A fact.';
    writeTree(demo.memoryDir, Object.fromEntries(names.map((name, at) => [`${name}.md`, `${linksOf(at)}\n`])));
    appendFileSync(index, entries(names.slice(0, 900)));
    await contextPage()
      .getByText(/^1,000 notes and/)
      .waitFor();
    await contextPage()
      .getByText(/cuts it at line 201/)
      .waitFor();
    await shot('context-1000-top');
    await contextPage()
      .getByRole('button', { name: /^note-994\.md/ })
      .hover();
    await shot('context-1000');
    await contextPage().getByRole('searchbox').fill('note-994');
    await contextPage().getByRole('group', { name: 'Notes that match' }).getByRole('button').click();
    await page.locator('.tab', { hasText: 'note-994.md' }).waitFor();
  });
});
