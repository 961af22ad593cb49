import { once } from 'node:events';
import { chmodSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { git } from '../support/cli';
import { runningIn } from '../support/processes';
import { writeTree } from '../support/scratch';
import { pick, runCommand } from './browser.mjs';
import { touring } from './touring';

describe('backups and remotes', () => {
  let demo, page;
  const { shot, toast, answer, type } = touring((opened) => {
    ({ demo, page } = opened);
  });
  const command = (name) => runCommand(page, `Memory Lens: ${name}`);
  const choice = (text) => page.locator('.quick-input-list .monaco-list-row', { hasText: text }).first();
  const accept = () => page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
  async function chooseBundle() {
    const input = page.locator('.quick-input-widget input');
    await expect.poll(() => input.inputValue()).toContain(demo.home);
    await input.fill(join(demo.home, 'memory.age'));
    await accept();
  }

  test('an export names what stays behind, and an import asks before it trusts a first commit', async () => {
    const [rules, query] = [join(demo.project, '.memlens', 'rules.md'), join(demo.memoryDir, 'refunds.sql')];
    writeTree(demo.project, { '.memlens/rules.md': '- Use tabs.\n' });
    writeTree(demo.memoryDir, { 'refunds.sql': 'select 1\n' });
    chmodSync(query, 0o600);
    symlinkSync(rules, join(demo.memoryDir, 'linked.md'));
    git(demo.project, 'init');
    git(demo.project, 'commit', '--allow-empty', '-m', 'starter');
    git(demo.project, 'config', 'remote.origin.url', 'git@example.invalid:team/shop.git');
    await command('Export Memory…');
    await pick(page, 'Everything');
    await chooseBundle();
    await type('A passphrase', 'open sesame');
    await type('once more', 'open sesame');
    await toast(/Held back: linked\.md is a symlink.*Not in the bundle: the history/).waitFor();
    await shot('export');

    for (const path of [rules, query]) rmSync(path);
    git(demo.project, 'remote', 'remove', 'origin');
    await command('Import Memory…');
    await chooseBundle();
    await type('The passphrase of the bundle', 'open sesame');
    await choice('which has the same first commit').click();
    await shot('import-guess');
    await accept();
    await page.getByPlaceholder('Projects from one starter').waitFor();
    await page.keyboard.press('Enter');
    await page.locator('.view-line', { hasText: /Use\stabs/ }).waitFor();
    await shot('import-preview');
    await answer('Import memory.age?', 'Apply');
    await toast('Imported').waitFor();
    await shot('imported');
    expect([readFileSync(rules, 'utf8'), statSync(query).mode & 0o777]).toEqual(['- Use tabs.\n', 0o600]);
  });

  test('cancelling a sync with a server that hangs leaves no git running', async () => {
    const server = createServer((socket) => socket.on('error', () => {}).resume()).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const url = `http://127.0.0.1:${server.address().port}/memory.git`;
    const programs = () => runningIn(demo.home).filter((line) => line.includes(url));
    try {
      await command('Sync Memory');
      await type('A private git repository', url);
      await expect.poll(() => programs().join()).toContain('git-remote-http');
      await answer('Asking', 'Cancel');
      await expect.poll(programs).toEqual([]);
    } finally {
      server.close();
    }
  });
});
