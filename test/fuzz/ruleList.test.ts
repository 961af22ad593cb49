import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readList } from '../../src/core/rules/list';
import { tidied } from '../../src/core/rules/listEdits';
import { projectPlace } from '../../src/core/rules/place';
import { effort } from '../support/effort';
import { lookAt, PROJECT } from '../support/memoryDisk';
import { run } from '../support/plans';
import { LIST } from '../support/rules';
import { markdown, phrase, typed, unlessRefused, withWords, wordsIn } from './awkwardText';

const listOf = (text) => readList(projectPlace(lookAt({ [LIST]: text }).world, PROJECT));
const meanings = (text) =>
  listOf(text).rules.map(({ text, when, paths, tools, off, confirmed }) => ({
    text,
    when,
    paths,
    tools,
    off,
    confirmed,
  }));
const edited = (text, operation) => unlessRefused(() => run({ [LIST]: text }, operation).at(LIST));

/** A list, and one of its rules. */
const picked = fc
  .tuple(markdown(), fc.nat())
  .map(([text, pick]) => ({ text, at: pick % listOf(text).rules.length }))
  .filter(({ at }) => at >= 0);

test('a list means the same with any line ends', () =>
  fc.assert(
    fc.property(markdown(), (text) => {
      expect(meanings(text)).toEqual(meanings(text.replace(/\r\n?/g, '\n')));
    }),
    effort(100),
  ));

test('an added rule reads back as it was given, after every byte and every rule that was there', () =>
  fc.assert(
    fc.property(markdown(), typed(), fc.option(phrase, { nil: undefined }), (list, text, when) => {
      const after = edited(list, { op: 'addRule', text, when });
      if (after === undefined || after === list) return;
      const given = tidied({ text, when });
      expect(after.startsWith(list)).toBe(true);
      expect(meanings(after)).toEqual([
        ...meanings(list),
        { text: given.text, when: given.when || undefined, paths: [], tools: [], off: false, confirmed: '2026-06-01' },
      ]);
    }),
    effort(100),
  ));

test('an ordinary list takes any text, and any change to it', () =>
  fc.assert(
    fc.property(typed(), (text) => {
      fc.pre(/[^\s\uFEFF]/.test(text));
      const { files } = run({ [LIST]: '- Zebra.\n' }, { op: 'addRule', text, when: 'so' });
      const { plan } = run(files, { op: 'changeRule', rule: { rule: '2' }, change: { off: true } });
      expect(plan.rule).toMatchObject({ text: tidied({ text }).text, when: 'so', enabled: false });
    }),
    effort(100),
  ));

test('a change to a rule changes nothing else, and keeps its comments', () =>
  fc.assert(
    fc.property(
      picked,
      fc.oneof(
        fc.record({ text: typed() }),
        fc.record({ off: fc.boolean() }),
        fc.record({ when: phrase.map((words) => withWords(`x ${words}`, 'T')) }),
      ),
      ({ text, at }, change) => {
        const after = edited(text, { op: 'changeRule', rule: { rule: String(at + 1) }, change });
        if (after === undefined) return;
        const [before, { chunk }] = [meanings(text), listOf(text).rules[at]];
        expect(meanings(after)).toEqual(before.with(at, { ...before[at], ...tidied(change) }));
        expect([after.startsWith(text.slice(0, chunk.start)), after.endsWith(text.slice(chunk.end))]).toEqual([
          true,
          true,
        ]);
        const replaced = wordsIn(JSON.stringify(before[at][Object.keys(change)[0]]));
        expect([...wordsIn(after), ...replaced]).toEqual(expect.arrayContaining(wordsIn(text)));
      },
    ),
    effort(100),
  ));

test('removing a rule leaves the others as they were', () =>
  fc.assert(
    fc.property(picked, ({ text, at }) => {
      const after = edited(text, { op: 'removeRule', rule: { rule: String(at + 1) } });
      if (after !== undefined) expect(meanings(after)).toEqual(meanings(text).toSpliced(at, 1));
    }),
    effort(100),
  ));
