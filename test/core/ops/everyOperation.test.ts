import fc from 'fast-check';
import { expect, test } from 'vitest';
import { APP_OPERATIONS } from '../../../src/app/apps/operations';
import { OPERATIONS } from '../../../src/app/changes/operations';
import { RULE_OPERATIONS } from '../../../src/app/rules/operations';
import { effort } from '../../support/effort';
import { lookAt, MEMORY, PROJECT, pathOf } from '../../support/memoryDisk';
import { applied, byPath, linesOf, lostLines, planOn, undone } from '../../support/plans';
import { memories } from '../../support/randomMemory';

const OTHER = '/home/u/.claude/projects/-home-u-other/memory';
const INDEX = `${MEMORY}/MEMORY.md`;
const SETTINGS = '{\r\n\t"autoMemoryDirectory": "~/.claude/projects/-home-u-p/memory",\r\n\t"model": "x"\r\n}';
const PROJECT_FILES = {
  'CLAUDE.md': '# Project\n\nFirst rule.\nSecond rule.\n\nSee @docs/a.txt, too.\n',
  'docs/a.txt': 'A.',
  '.claude/rules/r.md': '---\nglobs: "*.txt"\n---\nRule.\n',
  '.claude/settings.local.json': '{\r\n\t"model": "x",\r\n\t"env": {}\r\n}',
  '~/other/x': '',
};
const selection = {
  path: pathOf('CLAUDE.md'),
  range: { start: { line: 2, character: 0 }, end: { line: 4, character: 0 } },
};
const finding = { id: 'rule-always-loads', path: pathOf('.claude/rules/r.md') };

const stem = (name) => name.slice(0, -3);
const naming = (name) => new RegExp(`${stem(name)}(?!\\d)`);
const NOTHING = /$^/;
/** A heading goes with its last entry, and so do the rule that closes its section and a table's head. */
const FRAME = /^#{2,} |^\*\*Label|^---$/;
/** A line without what makes links of its words, and without what the archive adds. */
const wordsOf = (line) =>
  line
    .replace(
      / <!-- place .*? -->| \(archived\)|\]\([^()]*\)| \(\[\[.*?\]\]\)|(?<=\[\[)\w+:|[[\]]|\.archive\/|\.md\b/g,
      '',
    )
    .trim();

/**
 * For notes `a` and `b`: the operation, and the lines that it is asked to rewrite, which have to be there still
 * once `reading` has taken the difference out.
 */
const CASES = {
  fit: () => ({}),
  relink: () => ({
    args: { from: OTHER },
    reading: (line) => line.replace(/(note-\d+)-2/g, '$1').replace('./', ''),
    repeats: true,
  }),
  newNote: () => ({ args: { title: 'A [new] one', type: 'user', hook: 'a: b --- #1', body: 'Body.' } }),
  editHook: (a) => ({
    args: { entry: { path: a }, hook: 'new | hook' },
    replaces: new RegExp(`${naming(a).source}|^  wrapped ${stem(a).slice(5)} `),
  }),
  pin: (a) => ({ args: { entry: { path: a } }, reading: (line) => line.replace('📌 ', '') }),
  unpin: (a) => ({ args: { entry: { path: a } }, reading: (line) => line.replace('★ ', '') }),
  reorder: (a) => ({ args: { entry: { path: a }, to: 'top' } }),
  rename: (a) => ({ args: { note: a, name: 'renamed' }, reading: (line) => line.replaceAll('renamed', stem(a)) }),
  merge: (a, b) => ({
    args: { note: a, into: b },
    reading: (line) => wordsOf(line).replace(new RegExp(naming(a), 'g'), stem(b)),
    replaces: FRAME,
    repeats: true,
  }),
  archive: (a) => ({ args: { note: a }, reading: wordsOf }),
  restore: (a) => ({
    first: { op: 'archive', note: a },
    args: { note: a },
    reading: wordsOf,
    replaces: /<!-- (?:mention|unlisted) /,
    repeats: true,
  }),
  delete: (a) => ({
    args: { note: a },
    replaces: new RegExp(`${naming(a).source}|^  wrapped ${stem(a).slice(5)} |${FRAME.source}`),
    deletes: a,
  }),
  move: (a) => ({
    args: { note: a, to: '/home/u/other' },
    reading: (line) => wordsOf(line).replace(/(note-\d+)-2/g, '$1'),
    replaces: FRAME,
  }),
  copy: (a) => ({ args: { note: a, to: '/home/u/other' } }),
  promote: (a) => ({ args: { note: a, to: 'project' }, reading: wordsOf }),
  extractNote: () => ({ args: { selection, title: 'Taken', type: 'project' } }),
  extractRule: () => ({ args: { selection, title: 'Taken', paths: ['*.ts'] } }),
  createInstructions: () => ({ args: { level: 'local' } }),
  autoMemory: () => ({ args: { on: false }, reading: (line) => line.replace(/,$/, '') }),
  approve: () => ({ files: { '.claude/settings.json': SETTINGS } }),
  fix: () => ({ args: { finding }, reading: (line) => line.replace('globs', 'paths') }),
  fixAll: () => ({ reading: (line) => line.replace('globs', 'paths').replace('.txt ,', '.txt,') }),
  silence: () => ({ args: { finding } }),
  severity: () => ({ args: { id: 'secret', level: 'off' } }),
};

test('no operation is left out', () => {
  // Those on rule lists and on apps have properties of their own, in core/rules and in sharing.
  // Allowing a value writes only our own list, and is tried in sharing/allow.
  expect(
    [
      'allowSecret',
      'unifyRules',
      ...Object.keys(CASES),
      ...Object.keys({ ...RULE_OPERATIONS, ...APP_OPERATIONS }),
    ].sort(),
  ).toEqual(Object.keys(OPERATIONS).sort());
});

const folders = fc.tuple(
  fc.oneof(
    { weight: 5, arbitrary: memories({ maxLength: 15 }) },
    { weight: 1, arbitrary: memories({ minLength: 130, maxLength: 150 }) },
  ),
  memories({ maxLength: 8, folder: OTHER }),
  fc.nat(),
);

test.for(Object.keys(CASES))('%s loses no line, leaves other bytes alone, and is undone exactly', (op) => {
  let changed = 0;
  fc.assert(
    fc.property(folders, ([own, other, pick]) => {
      const [a, b] = [0, 1].map((step) => own.notes[(pick + step) % own.notes.length]);
      const { args, first, files, reading = (line) => line, replaces = NOTHING, deletes, repeats } = CASES[op](a, b);
      const start = byPath({ ...PROJECT_FILES, ...own.tree, ...other.tree, ...files });
      const before = first ? applied(start, planOn(start, first)) : start;
      const plan = planOn(before, { op, ...args }, { times: own.times });
      const after = applied(before, plan);
      changed += Number(plan.changes.length > 0);

      const read = (tree) =>
        Object.entries(tree).map(([path, text]) =>
          path.endsWith(`${MEMORY}/${deletes}`)
            ? ''
            : linesOf(text)
                .filter((line) => !replaces.test(line))
                .map(reading)
                .join('\n'),
        );
      // Where two texts become one, a line that both had is there once.
      const had = repeats ? [...new Set(read(before).flatMap((text) => linesOf(text)))] : read(before);
      expect(lostLines(had, read(after))).toEqual([]);

      for (const change of plan.changes.filter((file) => file.before !== null && file.after !== null)) {
        expect(change.after.startsWith('\uFEFF')).toBe(change.before.startsWith('\uFEFF'));
        const kept = new Set(linesOf(change.after));
        const untouched = change.before
          .split(/(?<=\n)/)
          .filter((line) => line.endsWith('\n') && kept.has(linesOf(line)[0]));
        for (const line of untouched)
          expect(`${change.after}${line.endsWith('\r\n') ? '\r\n' : '\n'}`).toContain(line.replace('\uFEFF', ''));
        if (op !== 'relink' && change.before.includes('\r\n')) expect(change.after).not.toMatch(/(?<!\r)\n/);
      }

      expect(undone(after, plan)).toEqual(before);
      const appended = `${after[INDEX].endsWith('\n') ? '' : '\n'}- appended later\n`;
      expect(linesOf(undone({ ...after, [INDEX]: after[INDEX] + appended }, plan)[INDEX])).toEqual([
        ...linesOf(before[INDEX]),
        '- appended later',
      ]);
      if (op === 'restore') expect(after).toEqual(start);
      if (['newNote', 'relink', 'extractNote', 'fixAll'].includes(op))
        expect(lookAt(after).context(PROJECT).memory.index.cut).toBeUndefined();
    }),
    { ...effort(30), endOnFailure: true },
  );
  expect(changed).toBeGreaterThan(0);
});
