import { describe, expect, test } from 'vitest';
import { importing, offered, withBlockMarked } from '../../support/imports';
import { run } from '../../support/plans';
import { holding, LIST } from '../../support/rules';

const OPENING = `# Shop\n\n## Overview\n\n${'The shop sells books. '.repeat(20).trim()}\n\n`;
const ENDING = '\n## Build\n\n```\nmake\n```\n';
const RULES = '- Never push to main.\n- Use rebase.\n';
const documentWith = (section) => OPENING + section + ENDING;
const withGemini = (text) => ({ 'CLAUDE.md': text, 'GEMINI.md': 'Hello.\n' });

describe('the block of a document', () => {
  test.for([
    ['a topic', `## Git\n\n${RULES}`, '[\n## Shared rules\n\n- Git:\n  - Never push to main.\n  - Use rebase.\n]\n'],
    ['a heading that suits any rule', `## Core rules\n\n${RULES}`, `## Core rules\n\n[\n${RULES}]\n`],
    [
      'a topic under such a heading',
      '## Rules\n\n### Git\n\n- Use rebase.\n',
      '## Rules\n\n[\n- Git: Use rebase.\n]\n',
    ],
  ])('takes the place of %s, with either line end', ([, section, expected]) => {
    for (const eol of ['\n', '\r\n']) {
      const { at, files } = importing(withGemini(documentWith(section).replaceAll('\n', eol)));
      expect(withBlockMarked(at('CLAUDE.md'))).toBe(documentWith(expected).replaceAll('\n', eol));
      expect(run(files, { op: 'syncRules' }).plan.changes).toEqual([]);
    }
  });

  test('goes to the end if the rest of a list would read as more of it', () => {
    const { at } = importing(withGemini(documentWith(`## Rules\n\n${RULES}- \`src/\`: the code\n`)));
    expect(withBlockMarked(at('CLAUDE.md'))).toMatch(/make\n```\n\n\[\n.*Use rebase/s);
  });

  test('leaves no trace if the rules go to the file that it imports', () => {
    const tree = { 'CLAUDE.md': `@AGENTS.md\n\n## Rules\n\n${RULES}${ENDING}`, 'AGENTS.md': 'Hello.\n' };
    const { at, files } = importing(tree);
    expect([at('CLAUDE.md'), holding(files, 'Use rebase')]).toEqual([`@AGENTS.md\n${ENDING}`, ['AGENTS.md']]);
  });
});

describe('numbered rules', () => {
  test('keep their numbers under their label', () => {
    const { at, files } = importing(withGemini('## Git rules\n\n1. Never push to main.\n2. Use rebase.\n'));
    for (const name of [LIST, 'GEMINI.md'])
      expect(at(name)).toContain('- Git rules:\n  1. Never push to main.\n  2. Use rebase.\n');
    expect(run(files, { op: 'syncRules' }).plan.changes).toEqual([]);
  });

  test('stay if bullets stand between them, which would lose the item that they belong to', () => {
    const text =
      '## Team rules\n\n1. Use tabs.\n2. Server rules\n- Never log a token.\n3. Client rules\n- Use hooks.\n';
    expect(offered({ 'CLAUDE.md': text })).toEqual([]);
  });
});
