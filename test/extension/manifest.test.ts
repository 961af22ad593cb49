import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { contributes, icon } from '../../package.json';
import { root } from '../../scripts/programs.mjs';

const read = (...path) => readFileSync(join(root, ...path), 'utf8');

test("each of a row's buttons is also in its context menu, which a keyboard can open", () => {
  const entries = contributes.menus['view/item/context'];
  const isButton = ({ group }) => group.startsWith('inline');
  const inMenu = new Set(entries.filter((entry) => !isButton(entry)).map(({ command }) => command));
  const missing = entries.filter((entry) => isButton(entry) && !inMenu.has(entry.command));
  expect(missing).toEqual([]);
});

test('no title bar shares a command with the rows, which refuse a click that brings no row', () => {
  const onRows = contributes.menus['view/item/context'].map(({ command }) => command);
  expect(contributes.menus['view/title'].filter(({ command }) => onRows.includes(command))).toEqual([]);
});

test('each step of the walkthrough has an action, and an image with only the colours of the theme', () => {
  const known = [
    ...contributes.commands.map(({ command }) => command),
    ...contributes.views.memoryLens.map(({ id }) => `${id}.focus`),
  ];
  for (const { description, media } of contributes.walkthroughs[0].steps) {
    expect(known).toContain(/\]\(command:(.*)\)$/.exec(description.split('\n').at(-1))[1]);
    expect(read(media.svg).match(/(?:fill|stroke)="(?!none|var\(--vscode-)[^"]*"/g)).toBeNull();
  }
});

test('the icon is a square PNG of the size that the stores ask for', () => {
  const png = readFileSync(join(root, icon));
  expect(png.toString('latin1', 1, 4)).toBe('PNG');
  expect(png.readUInt32BE(16)).toBeGreaterThanOrEqual(128);
  expect(png.readUInt32BE(20)).toBe(png.readUInt32BE(16));
});

test("only the modules that keep users' text plain show a message, a list or an input box", () => {
  const showing = readdirSync(join(root, 'src', 'extension'), { recursive: true })
    .filter((name) => name.endsWith('.ts'))
    .filter((name) => /show(?:\w+Message|QuickPick|InputBox)|withProgress/.test(read('src', 'extension', name)))
    .map((name) => name.replaceAll('\\', '/'));
  expect(showing.sort()).toEqual(['ui/notices.ts', 'ui/progress.ts', 'ui/prompts.ts']);
});
