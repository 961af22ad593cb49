import fc from 'fast-check';
import { expect, test } from 'vitest';
import { importChoices } from '../../src/app/rules/importing';
import { effort } from '../support/effort';
import { lookAt, PROJECT } from '../support/memoryDisk';
import { byPath, run, undone } from '../support/plans';
import { LIST } from '../support/rules';
import { line, phrase, saved, unlessRefused, wordsIn } from './awkwardText';

const NAMES = [
  'CLAUDE.md',
  '.claude/rules/a.md',
  '.cursor/rules/a.mdc',
  '.github/instructions/a.instructions.md',
  '.windsurf/rules/a.md',
  '.clinerules/a.md',
];
const field = fc
  .tuple(
    fc.constantFrom('paths', 'globs', 'applyTo', 'description', 'trigger', 'alwaysApply'),
    fc.oneof(
      fc.constantFrom('src/**', '"*.ts"', '["a/**", "b"]', '\n  - a/**', '>\n  folded', 'true', 'glob', ''),
      phrase.map((words) => words.replaceAll('WORD', 'x')),
    ),
  )
  .map(([key, value]) => `${key}: ${value}`);
const header = fc.array(field, { maxLength: 3 }).map((fields) => (fields.length > 0 ? ['---', ...fields, '---'] : []));
const aletheia = fc.constantFrom('<!-- aletheia:rules:begin -->\n## In p', '<!-- aletheia:rules:end -->');
const rule = phrase.map((words) => `- Never ${words}`);
const body = fc.array(fc.oneof({ weight: 4, arbitrary: line }, { weight: 5, arbitrary: rule }, aletheia), {
  maxLength: 8,
});

test('an import moves each word or leaves it, lists what it offered or says why not, and is undone exactly', () =>
  fc.assert(
    fc.property(fc.constantFrom(...NAMES), saved(fc.tuple(header, body).map((parts) => parts.flat())), (name, text) => {
      const tree = byPath({ [name]: text });
      const offered = unlessRefused(() => importChoices(lookAt(tree), PROJECT, {}).candidates) ?? [];
      const after = unlessRefused(() => run(tree, { op: 'importRules', ids: offered.map(({ id }) => id) }));
      if (!after) return;
      expect(wordsIn(Object.values(after.files).join('\n'))).toEqual(expect.arrayContaining(wordsIn(text)));
      expect(wordsIn(after.at(LIST) ?? '')).toEqual(
        expect.arrayContaining(offered.flatMap((one) => wordsIn(one.text))),
      );
      expect(undone(after.files, after.plan)).toEqual(tree);
      if (after.plan.changes.length > 0) expect(run(after.files, { op: 'syncRules' }).plan.changes).toEqual([]);
    }),
    effort(50),
  ));
