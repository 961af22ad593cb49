import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { writeTree } from '../support/scratch';
import { runCommand } from './browser.mjs';

export function rulesTour({ row, previewLine, shot, toast, answer, type, toggleView, widenSideBar }, opened) {
  let home, project, page, original;

  const read = (name) => (existsSync(join(project, name)) ? readFileSync(join(project, name), 'utf8') : undefined);
  const choose = (label) => page.locator('.quick-input-list .monaco-list-row', { hasText: label }).first().click();
  const accept = () => page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();

  beforeAll(async () => {
    ({ page } = opened());
    ({ project, home } = opened().demo);
    original = read('CLAUDE.md');
    writeTree(home, { '.codex/config.toml': '', '.gemini/settings.json': '{}' });
    await toggleView('All Projects');
    await widenSideBar();
  });

  afterAll(async () => {
    rmSync(join(home, '.gemini'), { recursive: true });
    await toggleView('All Projects');
  });

  test('a rule is added, previewed and synced from the palette', async () => {
    await page.getByText('Write a rule once').waitFor();
    await shot('rules-welcome');
    await runCommand(page, 'Memory Lens: Add Rule…');
    await type('What every agent should do', 'Ask @owner before you change a migration.');
    await choose('Situation');
    await type('When the rule applies', 'editing SQL');
    await page.locator('.quick-input-list', { hasText: 'editing SQL' }).waitFor();
    await shot('rules-form');
    await choose('Add the rule');
    await row(/^Ask @owner before .*, when editing SQL/).waitFor();
    await row(/^GEMINI\.md, needs a sync/).waitFor();

    await runCommand(page, 'Memory Lens: Preview Rule Sync');
    await previewLine('1 of 1 rule').waitFor();
    await previewLine('This is for Claude Code, Codex').waitFor();
    await shot('rules-preview');
    await answer('Sync the rules?', 'Discard');
    await page.locator('.tab', { hasText: 'Preview:' }).waitFor({ state: 'detached' });
    expect(read('GEMINI.md')).toBeUndefined();

    await runCommand(page, 'Memory Lens: Sync Rules…');
    await answer('Sync the rules?', 'Apply');
    await toast('Done: Sync').waitFor();
    await row(/^GEMINI\.md, in sync/).waitFor();
    for (const name of ['CLAUDE.md', 'AGENTS.md', 'GEMINI.md'])
      expect(read(name)).toContain('- When editing SQL: Ask `@owner` before you change a migration.\n');
  });

  test('an edit by hand shows in the view, stops a sync and is adopted', async () => {
    writeFileSync(join(project, 'GEMINI.md'), read('GEMINI.md').replace('- When', '- Never squash commits.\n- When'));
    await row(/^GEMINI\.md, edited by hand/).click();
    await page.locator('.squiggly-warning').first().waitFor();
    await runCommand(page, 'Memory Lens: Sync Rules…');
    await toast('edited by hand').waitFor();
    await shot('rules-edited');
    await answer('edited by hand', 'Adopt Edit…');
    await answer('Adopt edits into the rule list?', 'Apply');
    await row(/^Never squash commits/).waitFor();
    await toast('Done: Adopt').waitFor();
    expect(read('AGENTS.md')).toContain('Never squash');
  });

  test('a selection becomes a rule, which is edited, and an agent is taken off', async () => {
    await row(/^AGENTS\.md, in sync/).click();
    await page
      .locator('.editor-instance .view-line', { hasText: 'Notes for other' })
      .click({ clickCount: 3, position: { x: 9, y: 5 } });
    await runCommand(page, 'Memory Lens: Add Rule from Selection…');
    await choose('Add the rule');
    await row(/^Notes for other coding agents/).waitFor();
    await runCommand(page, 'Memory Lens: Edit Rule…');
    await choose('Notes for other');
    await choose('Files');
    await type('The files that the rule is for', '*.css');
    await choose('Save the rule');
    await row(/^Notes for other coding agents\., \*\.css/).waitFor();

    await runCommand(page, 'Memory Lens: Choose Agents for Rules…');
    await choose('Gemini CLI');
    await shot('rules-agents');
    await accept();
    await answer('Sync the rules?', 'Apply');
    await toast('Done: Sync').waitFor();
    expect([read('GEMINI.md'), read('AGENTS.md')]).toEqual([
      undefined,
      expect.stringContaining('`*.css`: Notes for other'),
    ]);
  });

  test('rules are imported, switched off, checked while typing, and unsynced', async () => {
    writeTree(project, {
      'site.css': '',
      '.cursor/rules/web.mdc': '---\nglobs: *.css\n---\n- Use logical properties.\n',
    });
    await runCommand(page, 'Memory Lens: Import Rules…');
    await choose('This project');
    // Beside a document, a scoped file is offered only if the user names it.
    await toast('There is nothing to import').waitFor();
    await shot('rules-import-none');
    await answer('There is nothing to import', 'Show Why');
    const dialog = page.locator('.monaco-dialog-box', { hasText: 'a scoped rule file, which Unify keeps whole' });
    await dialog.waitFor();
    await shot('rules-import-why');
    await dialog.getByRole('button', { name: 'OK' }).click();
    await runCommand(page, 'Memory Lens: Import Rules from File…');
    for (const name of ['.cursor', 'rules', 'web.mdc'])
      await page.locator('.quick-input-list').getByText(name, { exact: true }).click();
    await choose('This project');
    await page.getByPlaceholder('The rules to move into the list').fill('logical');
    await choose('Use logical properties');
    await shot('rules-import');
    await accept();
    await answer('Import 1 rule?', 'Apply');
    await toast('Done: Import').waitFor();
    await row(/^Use logical properties\., \*\.css/).waitFor();
    expect(read('.cursor/rules/web.mdc')).toBeUndefined();

    await runCommand(page, 'Memory Lens: Switch Rule Off');
    await choose('Use logical properties');
    await toast('Done: Switch off').waitFor();
    await row(/^Use logical properties\., off/).click();
    await page.locator('.editor-instance .view-line', { hasText: 'Never squash' }).click({ position: { x: 2, y: 5 } });
    await page.keyboard.press('Home');
    await page.keyboard.insertText('- Always squash commits.\n');
    await page.locator('.squiggly-warning').first().waitFor();
    await runCommand(page, 'Memory Lens: Lint Rules');
    await page.locator('.markers-panel .monaco-list-row', { hasText: 'This contradicts line' }).waitFor();
    await shot('rules-lint');
    await runCommand(page, 'View: Toggle Panel Visibility');
    await runCommand(page, 'View: Revert and Close Editor');

    await runCommand(page, 'Memory Lens: Unsync Rules…');
    await answer('Unsync the rules?', 'Apply');
    await toast('Done: Unsync').waitFor();
    expect([read('CLAUDE.md'), read('GEMINI.md')]).toEqual([original, undefined]);
  });
}
