import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { numbered } from '../support/memoryDisk';
import { focusEditor, runCommand } from './browser.mjs';
import { touring } from './touring';

const section = (heading, count) => `## ${heading}\n${numbered(count, (n) => `- A line about it, number ${n}`)}\n`;
const SECTIONS = [
  section('Overview', 10),
  section('Standing rules', 30),
  section('Billing $(bug)', 40),
  section('Search', 40),
  section('Completed migration', 25),
  section('Session log', 60),
];
const TEXT = `# Shop\n\n${SECTIONS.join('')}`;

describe('the sections of Fit to Budget', () => {
  let page, index;

  const { row, act, shot, toast, answer } = touring(async (opened) => {
    ({ page } = opened);
    index = join(opened.demo.memoryDir, 'MEMORY.md');
    writeFileSync(index, TEXT);
    await row(/^MEMORY\.md, 218/).click();
  });
  const choice = (name) => page.locator('.quick-input-list .monaco-list-row', { hasText: name });
  const isTicked = (name) => choice(name).getByRole('checkbox').isChecked();
  const confirm = () => page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();

  test.for([
    ['command', () => runCommand(page, 'Memory Lens: Fit to Budget')],
    ['row', () => act(/^MEMORY\.md, 218/, 'Fit to Budget')],
    ['CodeLens', () => page.locator('.codelens-decoration a:visible', { hasText: 'Fit to Budget' }).first().click()],
    [
      'quick fix',
      async () => {
        await focusEditor(page);
        await page.keyboard.press('Control+G');
        await page.keyboard.type('201\n');
        await page.keyboard.press('Control+.');
        await page.locator('.action-widget .monaco-list-row', { hasText: 'Fit to Budget' }).waitFor();
        await page.keyboard.press('Enter');
      },
    ],
  ])('are offered from the %s, with the proposal ticked, and Escape changes nothing', async ([, start]) => {
    await start();
    await choice('Session log').waitFor();
    expect([await isTicked('Session log'), await isTicked('Standing rules')]).toEqual([true, false]);
    expect(await choice('Search').innerText()).toMatch(/41 lines, 1,\d+ characters/);
    await page.keyboard.press('Escape');
    await choice('Session log').waitFor({ state: 'hidden' });
    expect(readFileSync(index, 'utf8')).toBe(TEXT);
  });

  test('move and stay as they are ticked', async () => {
    await act(/^MEMORY\.md, 218/, 'Fit to Budget');
    await choice('Session log').waitFor();
    await shot('fit-sections');
    for (const name of ['Session log', 'Billing']) await choice(name).getByRole('checkbox').click();
    await confirm();
    await toast('Fit to Budget?').waitFor();
    await shot('fit-steered');
    await answer('Fit to Budget?', 'Apply');
    await toast('Done: Fit').waitFor();
    const text = readFileSync(index, 'utf8');
    expect(SECTIONS.map((own) => text.includes(own.trim()))).toEqual([true, true, false, true, false, true]);
  });
});
