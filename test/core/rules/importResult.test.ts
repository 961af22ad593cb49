import { describe, expect, test } from 'vitest';
import { importing, offered, recognised, withBlockMarked } from '../../support/imports';
import { pathOf } from '../../support/memoryDisk';
import { run } from '../../support/plans';
import { BEGIN, holding, LIST, sync } from '../../support/rules';

const byHand = (text) => text.split(BEGIN)[0].trimEnd();
const byName = (tree, name) => importing(tree, undefined, { files: [pathOf(name)] });
const lines = (line, length) => Array.from({ length }, (_, at) => `- ${line.replace('{n}', at)}\n`).join('');

test('a section leaves with its heading, and the rest keeps its shape', () => {
  const rest = '# Shop\n\n## Build\n\n```\nmake\n```\n\n---\n\n';
  const { at } = importing({
    'CLAUDE.md': `${rest}## Git\n\n### Commits\n\n- Use rebase.\n\n---\n\n## End\n\nBye.\n`,
    '~/.gemini/x': '',
  });
  expect(withBlockMarked(at('CLAUDE.md'))).toBe(
    `${rest}[\n## Shared rules\n\n- Git › Commits: Use rebase.\n]\n\n---\n\n## End\n\nBye.\n`,
  );
});

test('a heading stays for the rules that were not picked', () => {
  const tree = { 'CLAUDE.md': '## Git\n\nNever:\n- Push.\n\nAlways:\n- Rebase.\n' };
  const { at } = importing(tree, (text) => text.includes('Push'));
  expect(byHand(at('CLAUDE.md'))).toBe('## Git\n\nAlways:\n- Rebase.');
});

test('a long group stays whole under one label, and is no long rule', () => {
  const tree = { 'CLAUDE.md': `## Things to avoid\n\n${lines('Calling the helper number {n} twice.', 30)}` };
  const { files, plan, at } = importing(tree);
  expect([offered(tree).length, plan.title, holding(files, 'helper')]).toEqual([
    1,
    'Import 1 rule',
    ['.claude/rules/memlens.md'],
  ]);
  expect(
    at(LIST)
      .match(/^- Things to avoid:\n(?: {2}- Calling.*\n)+/gm)
      .join('')
      .match(/Calling/g),
  ).toHaveLength(30);
});

test('a copy of one item of a listed group is only taken out', () => {
  const tree = { [LIST]: '- Git:\n  - Never push.\n  - Use rebase.\n', 'CLAUDE.md': '## Git\n\n- Never push.\n' };
  expect([
    offered(tree)[0].listed,
    importing(tree)
      .at(LIST)
      .match(/Never push/g),
  ]).toEqual([true, ['Never push']]);
});

describe('a file that is left with nothing to say', () => {
  test('keeps its title above the block', () => {
    expect(importing({ 'AGENTS.md': '# Shop\n\n- Use pnpm.\n' }).at('AGENTS.md')).toMatch(/^# Shop\n\n<!-- memlens/);
  });

  test('goes if it gets no block, and the list keeps its title', () => {
    const { at } = importing({ '.cursorrules': '# Shop\n\n- Use pnpm.\n' });
    expect([at('.cursorrules'), at(LIST)]).toEqual([undefined, expect.stringContaining('had the title: Shop')]);
  });

  test.for([
    ['another file names it', '.cursorrules', { '.cursorrules': '- Use pnpm.\n', 'README.md': 'See .cursorrules.' }],
    [
      'it would speak of rules that it lacks',
      '.claude/rules/a.md',
      { '.claude/rules/a.md': 'This file has our rules.\n\n## Git\n\n- Never push to main.\n', 'GEMINI.md': '' },
    ],
  ])('keeps its rules if %s', ([, name, tree]) => {
    const { plan } = byName(tree, name);
    expect([plan.changes, plan.notes[0]]).toEqual([[], expect.stringContaining(`would leave ${name} hollow`)]);
  });
});

test('a relative link is spelt for the list and for each file that gets the rule', () => {
  const tree = {
    'docs/api.md': '',
    'CLAUDE.md': '# Shop\n',
    '.cursor/rules/a.mdc': '---\nalwaysApply: true\n---\n- Follow [it](../../docs/api.md).\n',
  };
  const { at } = importing(tree);
  const spelt = [LIST, 'CLAUDE.md'].map((name) => /\[it\]\((.*)\)/.exec(at(name) ?? '')?.[1]);
  expect(spelt).toEqual(['../docs/api.md', 'docs/api.md']);
});

test('a scoped rule is kept from an agent that would get it at the start', () => {
  const tree = {
    'AGENTS.md': 'A shop.\n',
    'db/a.sql': '',
    '.claude/rules/db.md': '---\npaths: db/*.sql\n---\n- Never drop a table.\n',
  };
  const { files, plan } = byName(tree, '.claude/rules/db.md');
  expect(holding(files, 'Never drop')).toEqual(['.claude/rules/memlens-db-sql.md']);
  expect(plan.notes).toContainEqual(expect.stringContaining('Codex would get it in every conversation'));
});

test('a rule stays if its globs would be a finding in the list', () => {
  const { plan } = importing({ '.cursor/rules/a.mdc': '---\nglobs: *.go\n---\n- Use gofmt.\n' });
  expect([plan.changes, plan.notes[0]]).toEqual([[], expect.stringContaining('unmatched-paths')]);
});

test('a rule keeps to the agents that had it if another would get it twice', () => {
  const tree = {
    'CLAUDE.md': '- Use pnpm.\n',
    'AGENTS.md': '# Shop\n\nA shop.\n',
    'GEMINI.md': 'Hello.\n',
    '.github/copilot-instructions.md': 'Hi.\n',
  };
  const { files, plan, at } = byName(tree, 'CLAUDE.md');
  expect([holding(files, 'Use pnpm').length, /tools: (.*)\n {2}- confirmed/.exec(at(LIST))?.[1]]).toEqual([
    1,
    'claude-code, copilot',
  ]);
  expect(plan.notes).toContainEqual(expect.stringContaining('since Copilot would get it twice'));
});

test('rules stay that an agent would cut off in their new file', () => {
  const file = (name) =>
    `---\ntrigger: always_on\n---\n${lines(`Keep ${name} part {n} ${'small and plain, '.repeat(5)}always.`, 80)}`;
  const { files, plan } = importing({ '.windsurf/rules/a.md': file('api'), '.windsurf/rules/b.md': file('web') });
  expect([plan.sync.findings, holding(files, 'web part 79'), holding(files, 'api part 0')]).toEqual([
    [],
    ['.windsurf/rules/b.md'],
    ['.windsurf/rules/memlens.md'],
  ]);
});

describe('an unsync after an import', () => {
  const tree = { 'CLAUDE.md': '# Shop\n\n- Use pnpm.\n', 'GEMINI.md': '# Shop\n\n- Use pnpm.\n' };
  const { files } = importing(tree);
  const notesOf = (state, tools) =>
    run(state, { op: 'unsyncRules', tools }).plan.notes.filter((note) => !note.includes('Nothing is left under'));

  test('names the agents, what they lose and the way out', () => {
    expect(notesOf(files)).toEqual([
      'This leaves Claude Code and Gemini CLI without 1 rule that an import moved out of CLAUDE.md and GEMINI.md: "Use pnpm.".',
      expect.stringMatching(/stays in .memlens\/rules.md.* copy it back/),
    ]);
    expect(notesOf(files, ['gemini'])[0]).toMatch(/^This leaves Gemini CLI without/);
  });

  test('knows a rule that was reworded since', () => {
    const reworded = run(files, { op: 'changeRule', rule: { rule: '1' }, change: { text: 'Use yarn.' } }).files;
    expect([notesOf(reworded)[0], notesOf(sync(reworded).files)[0]]).toEqual([
      expect.stringContaining('"Use yarn."'),
      expect.stringContaining('"Use yarn."'),
    ]);
  });

  test('says nothing of a rule that was added to the list, or of an agent that has a copy', () => {
    const copied = { ...files, [pathOf('CLAUDE.md')]: `- Use pnpm.\n${files[pathOf('CLAUDE.md')]}` };
    expect(notesOf(sync({ [LIST]: '- Use pnpm.\n' }, 'codex').files)).toEqual([]);
    expect(notesOf(copied)[0]).toMatch(/^This leaves Gemini CLI without/);
  });
});

test('nothing is taken from a file whose title says that it is for code review', () => {
  const rules = '- Only comment on changed lines.\n- Never approve without tests.\n';
  const titled = (title) => recognised({ '.github/copilot-instructions.md': `# ${title}\n\n${rules}` });
  expect([titled('Copilot Code Review Instructions'), titled('Copilot Instructions').length > 0]).toEqual([[], true]);
});

test('nor from one that opens with what to do in a code review', () => {
  const text = 'When performing a code review, answer in Spanish.\n\nPrioritize bugs.\n';
  expect(recognised({ '.github/copilot-instructions.md': text })).toEqual([]);
});

test('a rule that another file spells out under the same heading is not offered', () => {
  const tree = {
    'CLAUDE.md': '## Coding Standards\n\n- Use package-relative imports.\n- Use tabs.\n',
    'AGENTS.md': '## Coding Standards\n\n- **Imports:** Always use package-relative imports in library files.\n',
  };
  expect(recognised(tree).map(({ text }) => text)).toEqual(['Use tabs.']);
});

describe('an import of all that is of use', () => {
  const all = (tree) => importing(tree, undefined, { onlyUseful: true });
  const RULES = '## Git\n\n- Never push to main.\n- Use rebase.\n';
  const DOCUMENT = `# Shop\n\n## Overview\n\n${'The shop sells books. '.repeat(20)}\n\n${RULES}`;

  test('leaves a document whole, though its section can be picked', () => {
    const tree = { 'AGENTS.md': DOCUMENT, 'GEMINI.md': 'Hello.\n' };
    const { plan } = all(tree);
    expect([plan.changes, plan.notes[0]]).toEqual([[], expect.stringContaining('part of a document')]);
    expect(plan.notes.at(-1)).toMatch(/memlens rules import, .* --pick/);
    expect(holding(importing(tree).files, 'Use rebase')).toEqual(['AGENTS.md', 'GEMINI.md']);
  });

  test.for(['CLAUDE.md', 'AGENTS.md'])('takes all of a plain list in %s, under the usual opening', (name) => {
    const opening = `# ${name}\n\nThis file provides guidance to Claude Code (claude.ai/code) when working with code in this repository.`;
    const rules = '- Use pnpm.\n- Never push to main.\n- API errors are JSON.\n';
    const { at, plan } = all({ [name]: `${opening}\n\n${rules}` });
    expect([plan.title, plan.notes, byHand(at(name))]).toEqual(['Import 3 rules', [], opening]);
    expect(at(name)).toContain(rules);
  });

  test('leaves rules that no further agent would get', () => {
    const { plan } = all({ 'CLAUDE.md': '# Shop\n\n```\nmake\n```\n', '.claude/rules/git.md': RULES });
    expect([plan.changes, plan.notes[0]]).toEqual([[], expect.stringContaining('no further agent would get it')]);
  });

  test('leaves a rule file whose neighbours stay', () => {
    const { plan } = all({
      'AGENTS.md': 'Hello.\n',
      '.claude/rules/git.md': RULES,
      '.claude/rules/make.md': '```\nmake\n```\n',
    });
    expect([plan.changes, plan.notes[0]]).toEqual([[], expect.stringContaining('the other files of its folder stay')]);
  });

  test('leaves what stands beside an import', () => {
    expect(all({ 'AGENTS.md': DOCUMENT, 'CLAUDE.md': '@AGENTS.md\n\n- Use plan mode.\n' }).plan.changes).toEqual([]);
  });

  test('leaves rules that no agent gains, unless the list takes the place of all files', () => {
    expect(all({ 'AGENTS.md': RULES }).at(LIST)).toContain('Use rebase');
    expect(all({ 'AGENTS.md': `${RULES}\n## Build\n\n\`make\`: all\n` }).plan.changes).toEqual([]);
  });

  test('leaves a scoped file that would only be renamed', () => {
    const tree = {
      '.codex/config.toml': '',
      'db/a.sql': '',
      '.github/instructions/db.instructions.md': '---\napplyTo: db/**\n---\n- Use SQL.\n',
    };
    expect(all(tree).plan.changes).toEqual([]);
  });

  test('leaves a scoped file to Unify', () => {
    const tree = {
      'AGENTS.md': DOCUMENT,
      'db/a.sql': '',
      '.cursor/x': '',
      '.claude/rules/db.md': `---\npaths: db/**\n---\n- Use SQL.\n`,
    };
    const { plan } = all(tree);
    expect([plan.changes, plan.notes.join()]).toEqual([[], expect.stringContaining('which Unify keeps whole')]);
  });

  test.for([
    ['another agent gains them', { 'AGENTS.md': RULES, 'GEMINI.md': '```\nmake\n```\n' }],
    ['they are all there is', { 'AGENTS.md': RULES, 'GEMINI.md': RULES }],
  ])('takes rules if %s', ([, tree]) => {
    expect(all(tree).at(LIST)).toContain('Use rebase');
  });
});

test('no agent gets a block twice, even if it got the text twice before', () => {
  const tree = {
    'AGENTS.md': '- Use pnpm.\n',
    'CLAUDE.md': '@AGENTS.md\n',
    '.github/copilot-instructions.md': 'Hi.\n',
  };
  const { plan } = importing(tree);
  expect([plan.changes, plan.notes[0]]).toEqual([[], expect.stringContaining('Copilot would get it twice')]);
});

test.for([
  ['GEMINI.md', '- Read AGENTS.md first.\n'],
  ['.github/copilot-instructions.md', '- When you do a code review, answer in Korean.\n'],
])('what %s says of its own use is not offered', ([name, text]) => {
  expect(recognised({ [name]: `${text}- Use pnpm.\n` }).map((one) => one.text)).toEqual(['Use pnpm.']);
});

test("a rule about one agent's mode is not offered", () => {
  const tree = {
    '.cursorrules': '- In Auto mode, name your model first.\n',
    'GEMINI.md': '- Test the dark mode too.\n',
  };
  expect(recognised(tree).map(({ text }) => text)).toEqual(['Test the dark mode too.']);
});

test('nothing is offered where another program keeps the files in step', () => {
  const tree = { 'CLAUDE.md': '- Use pnpm.\n', 'GEMINI.md': '- Use pnpm.\n' };
  expect([offered(tree).length, offered({ ...tree, '.conformerc.toml': '' })]).toEqual([1, []]);
});

test('an import makes no second CLAUDE.md', () => {
  const { plan } = importing({
    'CLAUDE.md': '```\nmake\n```\n',
    'AGENTS.md': '```\nmake test\n```\n',
    '.codex/config.toml': '',
    '.github/copilot-instructions.md': '- Use pnpm.\n',
  });
  expect([plan.changes, plan.notes.join()]).toEqual([[], expect.stringContaining('a second file beside CLAUDE.md')]);
});

test.for([
  [
    "a template's hints",
    '## Conventions\n\n- (Add the branch names here.)\n\n## About\n\n(Describe the project in a sentence.)\n',
  ],
  [
    'a section that mostly names its agent',
    '## Work\n\n- Gemini must run the tests.\n- Search first.\n- Gemini must read whole files.\n',
  ],
])('%s: nothing is offered', ([, text]) => {
  expect(recognised({ 'GEMINI.md': text })).toEqual([]);
});
