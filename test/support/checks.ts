import { expect } from 'vitest';
import { applyFix } from '../../src/app/changes/fixes';
import { runChecks } from '../../src/core/checks/checks';
import { contextSubject } from '../../src/core/checks/subject';
import { Draft } from '../../src/core/plan/draft';
import { Lines } from '../../src/core/text/spans';
import { lookAt, PROJECT, pathOf } from './memoryDisk';
import { applied, byPath, undone } from './plans';

/** The ways in which people save one file. Every driver here expects the same result from each. */
const SAVED_AS = [(text) => text, (text) => text.replaceAll('\n', '\r\n'), (text) => `\uFEFF${text}`];

const mapTexts = (tree, change) =>
  Object.fromEntries(
    Object.entries(tree).map(([name, value]) => [name, typeof value === 'string' ? change(value) : value]),
  );

export function findingsOf(check, tree, { start = PROJECT, ...options } = {}) {
  const snapshot = lookAt(tree, options);
  return runChecks([contextSubject(snapshot.context(start), snapshot.facts)], [check]);
}

/** Expects one finding, whose range is what `«»` marks, if anything is marked. Returns its message. */
export function checkOne(check, marked, options) {
  const [name, text] = Object.entries(marked).find(([, value]) => value.includes?.('«')) ?? [];
  const messages = SAVED_AS.map((save) => {
    const tree = mapTexts(marked, (value) => save(value.replace(/[«»]/g, '')));
    const findings = findingsOf(check, tree, options);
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

/**
 * As `checkOne`, and expects the fix to give `fixed`: the text of the finding's file, or each file that changes.
 * The check then finds nothing, and an undo restores every byte.
 */
export function checkFix(check, marked, fixed, options) {
  for (const save of SAVED_AS) {
    const tree = mapTexts(marked, (value) => save(value.replace(/[«»]/g, '')));
    const [{ path, fix }] = findingsOf(check, tree, options);
    const draft = new Draft(lookAt(tree, options).world, () => {});
    applyFix(draft, path, fix);
    const plan = draft.toPlan(fix.title);
    const expected = byPath(typeof fixed === 'string' ? { [path]: fixed } : fixed);
    const isNew = (file) => plan.changes.some((change) => change.path === file && change.before === null);
    expect(Object.fromEntries(plan.changes.map((change) => [change.path, change.after]))).toEqual(
      Object.fromEntries(
        Object.entries(expected).map(([file, text]) => [
          file,
          typeof text === 'string' && !isNew(file) ? save(text) : text,
        ]),
      ),
    );
    expect(findingsOf(check, applied(tree, plan), { ...options, ...options?.afterwards })).toEqual([]);
    expect(undone(applied(tree, plan), plan)).toEqual(byPath(tree));
  }
  return checkOne(check, marked, options);
}

export function checkClean(check, tree, options) {
  for (const save of SAVED_AS) expect(findingsOf(check, mapTexts(tree, save), options)).toEqual([]);
}
