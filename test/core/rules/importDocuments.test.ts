import { describe, expect, test } from 'vitest';
import { importChoices } from '../../../src/app/rules/importing';
import { importing, offered, recognised, withBlockMarked } from '../../support/imports';
import { lookAt, PROJECT, pathOf } from '../../support/memoryDisk';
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
    const { at } = importing(withGemini(documentWith(`## Rules\n\n${RULES}`)), (text) => text.includes('push'));
    expect(withBlockMarked(at('CLAUDE.md'))).toMatch(/make\n```\n\n\[\n.*Never push/s);
  });

  test('leaves no trace if the rules go to the file that it imports', () => {
    const tree = { 'CLAUDE.md': `@AGENTS.md\n\n## Rules\n\n${RULES}${ENDING}`, 'AGENTS.md': 'Hello.\n' };
    const { at, files } = importing(tree);
    expect([at('CLAUDE.md'), holding(files, 'Use rebase')]).toEqual([`@AGENTS.md\n${ENDING}`, ['AGENTS.md']]);
  });
});

describe('an unsync', () => {
  const unsynced = (files, name = 'CLAUDE.md') => run(files, { op: 'unsyncRules' }).at(name);

  test.for([
    ['a heading', documentWith(`## Core rules\n\n${RULES}`), documentWith('').replace('\n\n\n', '\n\n')],
    ['two headings', `${OPENING}## Guidelines\n\n### General\n\n${RULES}`, `${OPENING.trimEnd()}\n`],
    ['a heading and its line', documentWith(`---\n\n## Rules\n\n${RULES}\n---\n`), documentWith('---\n')],
  ])('takes out %s that an import kept for the block', ([, text, expected]) => {
    for (const eol of ['\n', '\r\n'])
      expect(unsynced(importing(withGemini(text.replaceAll('\n', eol))).files)).toBe(expected.replaceAll('\n', eol));
  });

  test('leaves a heading that has other text under it', () => {
    const { files } = importing(withGemini(documentWith(`## Core rules\n\n${RULES}`)));
    const typed = files[pathOf('CLAUDE.md')].replace('rules:end -->\n', '$&\nAsk if in doubt.\n');
    expect(unsynced({ ...files, [pathOf('CLAUDE.md')]: typed })).toContain('## Core rules\n\nAsk if in doubt.');
  });

  test("leaves an empty heading that is its author's", () => {
    const tree = { 'CLAUDE.md': documentWith(`## Git\n\n${RULES}`), 'GEMINI.md': 'Hello.\n\n## Rules\n' };
    expect(unsynced(importing(tree).files, 'GEMINI.md')).toBe(tree['GEMINI.md']);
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
    expect(recognised({ 'CLAUDE.md': text })).toEqual([]);
  });
});

describe('a rule is not offered, and the choices say why,', () => {
  const DOCUMENT = documentWith(`## Git\n\n${RULES}`);
  const outcomeOf = (tree) => {
    const { candidates, notes } = importChoices(lookAt(tree), PROJECT, {});
    return [candidates, notes.join('\n')];
  };

  test('if every agent has it, unless its file is named', () => {
    const tree = { 'CLAUDE.md': DOCUMENT };
    expect(outcomeOf(tree)).toEqual([[], expect.stringMatching(/no further agent would get it.*name the file/s)]);
    expect(importing(tree, undefined, { files: [pathOf('CLAUDE.md')] }).at(LIST)).toContain('Use rebase');
  });

  test('if its scoped file would only get another name', () => {
    const scoped = '---\npaths: db/**\n---\n- Never drop a table.\n';
    expect(
      outcomeOf({ 'AGENTS.md': ENDING, 'CLAUDE.md': '@AGENTS.md\n', 'db/a.sql': '', '.claude/rules/db.md': scoped }),
    ).toEqual([[], expect.stringContaining('which Unify keeps whole')]);
  });

  test('if the other files of its folder stay, unless its file is named', () => {
    const tree = { 'AGENTS.md': ENDING, '.claude/rules/git.md': RULES, '.claude/rules/make.md': ENDING };
    expect(outcomeOf(tree)).toEqual([[], expect.stringMatching(/other files of its folder stay.*name the file/s)]);
    expect(importing(tree, undefined, { files: [pathOf('.claude/rules/git.md')] }).at(LIST)).toContain('Use rebase');
  });

  test('if it would go to the users of a Gemini CLI extension', () => {
    expect(outcomeOf({ ...withGemini(DOCUMENT), 'gemini-extension.json': '{}' })).toEqual([
      [],
      expect.stringContaining('the users of the Gemini CLI extension would get it'),
    ]);
  });

  test('if the agent that would gain it is told to read its file', () => {
    expect(
      outcomeOf({ 'AGENTS.md': DOCUMENT, 'GEMINI.md': 'Our conventions are in AGENTS.md, so read that.\n' }),
    ).toEqual([[], expect.stringContaining('Gemini CLI would get it twice, being told to read AGENTS.md')]);
  });

  test('if its own agent would get it from a new file in place of its document', () => {
    expect(outcomeOf({ 'CLAUDE.md': DOCUMENT, 'AGENTS.md': ENDING, '.cursor/mcp.json': '{}' })).toEqual([
      [],
      expect.stringContaining('from its document to a new file, .claude/rules/memlens.md'),
    ]);
  });
});

describe('beside a rule that would stay', () => {
  const tree = { ...withGemini(`- Use tabs.\n`), '.cursor/rules/go.mdc': '---\nglobs: *.go\n---\n- Use gofmt.\n' };

  test('the others are offered, and all of them move', () => {
    const { plan, files } = importing(tree);
    expect([offered(tree).map(({ text }) => text), plan.title, offered(files)]).toEqual([
      ['Use tabs.'],
      'Import 1 rule',
      [],
    ]);
    expect(plan.notes).toContainEqual(expect.stringMatching(/^Left where it is.*Use gofmt/));
  });

  test('an edited block hides no choice, and stops the pick', () => {
    const { files } = run({ ...tree, [LIST]: '- Be brief.\n' }, { op: 'syncRules' });
    const edited = { ...files, [pathOf('GEMINI.md')]: files[pathOf('GEMINI.md')].replace('brief', 'kind') };
    expect(offered(edited).map(({ text }) => text)).toContain('Use tabs.');
    expect(() => importing(edited)).toThrow('edited by hand');
  });
});

describe('a rule that another file words differently', () => {
  const textsBeside = (other) =>
    recognised({ 'CLAUDE.md': '- Write commit messages in the imperative.\n- Use tabs.\n', 'AGENTS.md': other }).map(
      ({ text }) => text,
    );

  test.for([
    ['as a rule', '- A commit message must always be imperative and short.\n'],
    ['in a paragraph', '## History\n\nWe squash each branch. Commit messages are imperative. Tags come from CI.\n'],
  ])('is not offered if that has it %s', ([, other]) => {
    expect(textsBeside(other)).toEqual(['Use tabs.']);
  });

  test('is offered if the two only share a subject', () => {
    expect(textsBeside('- Never put a ticket number in commit messages.\n')).toHaveLength(3);
  });
});

test('a section is not offered if each line is about one agent', () => {
  const offers = (second) =>
    recognised({ 'GEMINI.md': documentWith(`## Reviews\n\n- Follow \`.gemini/review.md\`.\n- ${second}\n`) });
  expect([offers('Use save_memory for what you learn.').length, offers('Never skip a test.').length]).toEqual([0, 1]);
});

test('an item stays with the loose lines below it, unless they only carry on its sentence', () => {
  const offers = (line) =>
    recognised({ 'CLAUDE.md': `## Marks\n\n- Always obey a line with a star\n${line}\n- Use tabs.\n` });
  expect([
    offers('Sample of such a line, which has a star at its very end.').length,
    offers('at its end.').length,
  ]).toEqual([0, 1]);
});

describe("a rule about one agent's own means", () => {
  const textsIn = (text) => recognised({ 'CLAUDE.md': text }).map((one) => one.text);

  test.for([
    ['a tool', '- Track your steps with TodoWrite.\n'],
    ['a tool in one line of a section', '## Edits\n\n- Keep them small.\n- Prefer small `replace` calls.\n'],
    ['a subagent', '## Search\n\n- Be brief.\n- Hand long searches to a Task subagent.\n'],
    ['compaction', '## Compaction rules\n\n- Keep the open tasks.\n- Never summarise a file path.\n'],
    ['its skills', '## Skill rules\n\n- Use `.agents/skills/ui` for views.\n- Use `.agents/skills/db` for SQL.\n'],
  ])('is not offered if it is about %s', ([, text]) => {
    expect(textsIn(`- Use tabs.\n${text.startsWith('#') ? '\n' : ''}${text}`)).toEqual(['Use tabs.']);
  });

  test.for([
    'Never run compaction on the primary database.',
    'Never commit `.claude/settings.local.json`.',
    'Change files with the Edit tool or apply_patch, never with sed.',
  ])('is not %j', (text) => {
    expect(textsIn(`- ${text}\n`)).toEqual([text]);
  });
});

test('a Gemini CLI extension gives up no rule, and gets none from a list of rules', () => {
  const tree = { 'CLAUDE.md': RULES, 'GEMINI.md': '- Answer briefly.\n', 'gemini-extension.json': '{}' };
  expect(recognised(tree).map(({ text }) => text)).not.toContain('Answer briefly.');
  const { at } = importing(tree, undefined, { files: [pathOf('CLAUDE.md')] });
  expect([at('GEMINI.md'), at(LIST)]).toEqual([tree['GEMINI.md'], expect.stringContaining('Use rebase')]);
});

test.for([
  ['a part of a list', `## Rules\n\n${RULES}- \`src/\`: the code\n`],
  ['a list whose heading and first rule would make one label', `## Git\n\n**Never rewrite history.**\n\n${RULES}`],
  ["a description of the product's guardrails", '## Guardrails\n\n- Checked on input.\n- Wired up at boot.\n'],
])('a document does not give up %s', ([, section]) => {
  expect(recognised({ 'CLAUDE.md': documentWith(section) })).toEqual([]);
});

test('an AGENT.md is not offered beside an AGENTS.md', () => {
  const tree = { 'AGENT.md': RULES, 'CLAUDE.md': 'Hello.\n' };
  expect([recognised(tree).length, recognised({ ...tree, 'AGENTS.md': 'Hello.\n' }).length]).toEqual([2, 0]);
});
