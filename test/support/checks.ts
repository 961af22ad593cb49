import { expect } from 'vitest';
import { runChecks } from '../../src/core/checks/checks';
import { contextSubject } from '../../src/core/checks/subject';
import { Lines } from '../../src/core/text/spans';
import { lookAt, PROJECT, pathOf } from './memoryDisk';

/** The ways in which people save one file. Every driver here expects the same result from each. */
const SAVED_AS = [(text) => text, (text) => text.replaceAll('\n', '\r\n'), (text) => `\uFEFF${text}`];

const mapTexts = (tree, change) =>
  Object.fromEntries(
    Object.entries(tree).map(([name, value]) => [name, typeof value === 'string' ? change(value) : value]),
  );

export function findingsOf(check, tree, start = PROJECT) {
  return runChecks([contextSubject(lookAt(tree).context(start))], [check]);
}

/** Expects one finding, whose range is what `«»` marks, if anything is marked. Returns its message. */
export function checkOne(check, marked) {
  const [name, text] = Object.entries(marked).find(([, value]) => value.includes?.('«')) ?? [];
  const messages = SAVED_AS.map((save) => {
    const tree = mapTexts(marked, (value) => save(value.replace(/[«»]/g, '')));
    const findings = findingsOf(check, tree);
    expect(findings).toHaveLength(1);
    if (name) {
      const range = new Lines(text.replace(/[«»]/g, '')).range({
        start: text.indexOf('«'),
        end: text.indexOf('»') - 1,
      });
      expect(findings[0]).toMatchObject({ path: pathOf(name), range });
    }
    return findings[0].message;
  });
  return messages[0];
}

/** As `checkOne`, and expects the fix to give `fixed`, in which the check finds nothing. */
export function checkFix(check, marked, fixed) {
  for (const save of SAVED_AS) {
    const tree = mapTexts(marked, (value) => save(value.replace(/[«»]/g, '')));
    const [{ path, fix }] = findingsOf(check, tree);
    const name = Object.keys(tree).find((other) => pathOf(other) === path);
    const lines = new Lines(tree[name]);
    const after =
      tree[name].slice(0, lines.offset(fix.range.start)) + fix.text + tree[name].slice(lines.offset(fix.range.end));
    expect(after).toBe(save(fixed));
    expect(findingsOf(check, { ...tree, [name]: after })).toEqual([]);
  }
  return checkOne(check, marked);
}

export function checkClean(check, tree) {
  for (const save of SAVED_AS) expect(findingsOf(check, mapTexts(tree, save))).toEqual([]);
}
