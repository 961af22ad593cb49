import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { withClient } from '../../scripts/mcpClient.mjs';
import { git, runner } from '../support/cli';
import { files, names, TOKEN } from '../support/machines';
import { note } from '../support/memoryDisk';
import { writeTree } from '../support/scratch';
import { pick, runCommand } from './browser.mjs';

const read = (path) => readFileSync(path, 'utf8');

export function sharingTour({ row, previewLine, act, shot, toast, answer, type, toggleView }, opened) {
  let demo, page, personal;
  beforeAll(() => {
    ({ demo, page } = opened());
    personal = join(demo.home, '.memlens', 'memory');
  });
  const command = (name) => runCommand(page, `Memory Lens: ${name}`);
  const choices = (text) => page.locator('.quick-input-list .monaco-list-row', { hasText: text }).first();
  const accept = () => page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();

  test("a repeated note is promoted, and an agent's note and rule wait for a look", async () => {
    const text = note('emojis', 'feedback', 'Never add emojis to commit messages.\n');
    for (const dir of [demo.memoryDir, join(demo.home, '.claude', 'projects', '-other', 'memory')])
      writeTree(dir, { 'emojis.md': text });
    await withClient({ cwd: demo.project, env: { HOME: demo.home }, name: 'some-agent' }, async ({ call }) => {
      await call('memory_save', {
        title: 'Tabs',
        text: 'Prefers tabs.',
        scope: 'personal',
        type: 'decision',
        tags: ['style'],
      });
      await call('rules_add', { text: 'Run the linter before a commit.' });
    });
    await row(/^Add the note "Tabs", some-agent/).waitFor();
    await row(/^Personal memory/).click();
    await row(/^emojis\.md, in 2 projects/).waitFor();
    await row(/^Run the linter.*waits for your approval/).waitFor();
    await shot('personal');
    await act(/^emojis\.md, in 2 projects/, 'Promote Note to Personal Memory…');
    await answer('Promote emojis.md to personal memory?', 'Apply');
    await toast('Done: Promote').waitFor();
    await row(/^emojis\.md, in 2 projects/).waitFor({ state: 'detached' });
    expect(existsSync(join(personal, 'emojis.md'))).toBe(true);
    // The rule is at the edge of its view, where a click would scroll it away from under the pointer.
    await toggleView('All Projects');
    await act(/^Run the linter/, 'Approve Rule');
    await toast('Done: Approve the rule').waitFor();
  });

  test('an app is connected, checked and disconnected', async () => {
    const config = join(demo.home, '.codex', 'config.toml');
    writeTree(demo.home, { '.codex/config.toml': '# Mine\n' });
    await command('Connect Apps…');
    await choices('Codex').waitFor();
    await shot('connect-apps');
    await accept();
    await choices('Give memory at the start').click();
    await accept();
    await toast('Connect Claude Code and Codex?').waitFor();
    await shot('connect');
    await answer('Connect Claude Code and Codex?', 'Apply');
    await toast('Done: Connect').waitFor();
    await command('Check Connections');
    await choices('Codex, hook').waitFor();
    expect(await choices('Codex').innerText()).toMatch(/works\s+9 tools/);
    await shot('doctor');
    await page.keyboard.press('Escape');
    await command('Disconnect Apps…');
    await choices(/Codex\s*connected/).click();
    await accept();
    await answer('Disconnect Codex?', 'Apply');
    await toast('Done: Disconnect').waitFor();
    expect(read(config)).toBe('# Mine\n');
  });

  test('a second machine is synced after a preview, a conflict is resolved, deletions wait, and a bundle goes out and in', async () => {
    const [remote, other] = ['remote.git', 'other'].map((name) => join(dirname(demo.home), name));
    git(demo.home, 'init', '--bare', remote);
    writeTree(other, { '.memlens/memory/shell.md': 'Uses one shell.\n' });
    const { run, json } = runner(other, other);
    const push = (...choices) => {
      const { token } = json('sync', ...choices);
      run(['sync', ...choices, '--write', '--expect', token]);
    };
    push('--remote', remote, '--personal');
    writeTree(personal, { 'editor.md': 'Uses one editor.\n' });
    await command('Sync Memory');
    await type('A private git repository', remote);
    await choices(/Personal memory\s*the remote has it/).waitFor();
    await shot('sync-choices');
    await accept();
    await page.locator('.view-line', { hasText: /out\s\+\seditor\.md/ }).waitFor();
    await shot('sync-preview');
    await page
      .locator('.editor-actions')
      .getByRole('button', { name: /^Apply/ })
      .click();
    await toast('Synced.').waitFor();
    expect(read(join(personal, 'shell.md'))).toBe('Uses one shell.\n');

    push();
    writeTree(other, { '.memlens/memory/editor.md': 'Uses two editors.\n\nLikes a dark theme.\n' });
    push();
    writeTree(personal, { 'editor.md': 'Uses no editor.\n' });
    await command('Sync Memory');
    await toast('Both sides changed editor.md').waitFor();
    await shot('sync-conflict');
    await answer('Both sides changed editor.md', 'Review Conflicts');
    await page
      .locator('.monaco-diff-editor .view-line', { hasText: /two\seditors/ })
      .first()
      .waitFor();
    await page.getByRole('tab', { name: /editor\.md: another machine ↔ this machine/ }).waitFor();
    await row(/^Sync .*editor\.conflict-.*Another machine/).waitFor();
    await shot('sync-review');
    await runCommand(page, 'View: Close Editor');
    await command('Resolve Sync Conflict…');
    await choices(/editor\.md.*keeps this machine's lines/).click();
    await page.locator('.monaco-diff-editor .view-line', { hasText: /no\seditor/ }).click();
    await page.locator('.monaco-diff-editor .gutterItem .action-label').first().click();
    // The gutter has the action itself, or a menu with it where there is less room.
    const [inMenu, taken] = [page.getByRole('menuitem', { name: 'Revert Block' }), page.locator('.tab.active.dirty')];
    await inMenu.or(taken).waitFor();
    if (await inMenu.isVisible()) {
      await inMenu.hover();
      await page.keyboard.press('Enter');
    }
    await taken.waitFor();
    await page
      .locator('.editor-actions')
      .getByRole('button', { name: /^Finish Resolving/ })
      .click();
    await toast('Done: Resolve the conflict in editor.md').waitFor();
    const resolved = 'Uses two editors.\n\nLikes a dark theme.\n';
    expect([read(join(personal, 'editor.md')), readdirSync(personal).join()]).toEqual([
      resolved,
      expect.not.stringContaining('conflict'),
    ]);

    const many = files(names('topic', 6));
    writeTree(personal, Object.fromEntries(many.map((name) => [name, `About ${name}.\n`])));
    const syncHere = () => runner(demo.home, demo.project).run(['sync', '--write']);
    const deleteMany = async () => {
      syncHere();
      for (const name of many) rmSync(join(personal, name));
      await runCommand(page, 'Notifications: Clear All Notifications');
      await command('Sync Memory');
      await choices(/Have them back.*topic6\.md/).waitFor();
    };
    await deleteMany();
    await shot('sync-deletions');
    await choices('Have them back').click();
    await previewLine('6 files in').waitFor();
    await answer('Sync with', 'Apply');
    await toast('Synced. 6 files in').waitFor();
    await deleteMany();
    writeTree(personal, { 'deploy.md': `Deploys use this.\n${TOKEN}\n` });
    await choices('Delete them on every machine').click();
    await page.locator('.view-line', { hasText: /out\s-\stopic6\.md/ }).waitFor();
    await shot('sync-confirm');
    await previewLine('6 files out').waitFor();
    await answer('Sync with', 'Apply');
    await toast('Synced. 6 files out').waitFor();
    await shot('sync-held');
    await answer('Synced. 6 files out', 'Show Line');
    await page.getByRole('tab', { name: /^deploy\.md/ }).waitFor();
    expect(git(remote, 'ls-tree', '-r', 'memlens')).not.toMatch(/topic|deploy/);

    const setOrigin = (name) => git(demo.project, 'config', 'remote.origin.url', `https://example.invalid/me/${name}`);
    git(demo.project, 'init');
    setOrigin('starter');
    for (const flags of [[], ['--write']]) runner(demo.home, demo.project).run(['sync', '--add', '.', ...flags]);
    setOrigin('shop');
    await runCommand(page, 'Notifications: Clear All Notifications');
    await command('Sync Memory');
    await choices(/a project of its own.*Its origin is example\.invalid\/me\/shop/).waitFor();
    await shot('sync-match');
    await choices('a project of its own').click();
    await type('Its name on the remote', 'shop');
    await answer('Sync with', 'Apply');
    await toast('Synced.').waitFor();
    expect(git(remote, 'ls-tree', '-r', 'memlens')).toContain('projects/shop/MEMORY.md');

    const bundle = join(demo.home, 'memory.age');
    const chooseFile = async () => {
      await expect.poll(() => page.locator('.quick-input-widget input').inputValue()).toContain(demo.home);
      await page.locator('.quick-input-widget input').fill(bundle);
      await accept();
    };
    await command('Export Memory…');
    await pick(page, 'Everything');
    await chooseFile();
    await type('A passphrase', 'open sesame');
    await type('once more', 'open sesame');
    await toast('Exported to ~/memory.age').waitFor();
    writeTree(personal, { 'editor.md': '' });
    await command('Import Memory…');
    await chooseFile();
    await type('The passphrase of the bundle', 'open sesame');
    await answer('Import memory.age?', 'Apply');
    await toast('Imported.').waitFor();
    expect(read(join(personal, 'editor.md'))).toBe(resolved);
  });
}
