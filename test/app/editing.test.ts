import { describe, expect, test } from 'vitest';
import { budgetLenses } from '../../src/app/editing/budgetLenses';
import { Buffers } from '../../src/app/editing/buffers';
import { complete } from '../../src/app/editing/completion';
import { findingsIn, identify } from '../../src/app/editing/openFile';
import { pointAt } from '../../src/app/editing/pointer';
import { Lines } from '../../src/core/text/spans';
import { lookAt, numbered, PROJECT, pathOf } from '../support/memoryDisk';

const TREE = {
  'memory/MEMORY.md': '- [Deploys](feedback_deploys.md)\n',
  'memory/feedback_deploys.md': '---\nname: staging-first\ndescription: Deploy to staging first\ntype: feedback\n---\n',
  'memory/my db.md': 'Port 5433.',
  'docs/a.md': 'x'.repeat(400),
  'docs/my notes.md': 'x',
  'docs/page.mdx': 'x',
};

/** Opens `name` with this text, and the cursor at its `‸`. */
function at(name, marked) {
  const text = marked.replace('‸', '');
  return [
    identify(lookAt({ ...TREE, [name]: text }), [PROJECT], pathOf(name)),
    new Lines(text).position(marked.indexOf('‸')),
  ];
}

/** The text after each completion. */
function completed(name, marked) {
  const [file, position] = at(name, marked);
  return complete(file, position).map(
    ({ range, text }) =>
      file.text.slice(0, file.lines.offset(range.start)) + text + file.text.slice(file.lines.offset(range.end)),
  );
}

describe('completion', () => {
  test('offers notes as link targets, the linked ones last', () => {
    const choices = complete(...at('memory/MEMORY.md', '[a](feedback_deploys.md)\r\n[b](m‸)'));
    expect(choices.map(({ text, late }) => [text, late])).toEqual([
      ['feedback_deploys.md', true],
      ['my%20db.md', false],
    ]);
  });

  test('offers names for [[links]], and closes them once', () => {
    expect(completed('memory/n.md', 'see [[st‸')).toEqual(['see [[staging-first]]', 'see [[my db]]']);
    expect(completed('memory/n.md', 'see [[st‸x]].')[0]).toBe('see [[staging-first]].');
  });

  test('offers only imports that load, spelled so that they do', () => {
    expect(completed('CLAUDE.md', 'See @‸')).toEqual(['See @docs/']);
    expect(completed('CLAUDE.md', 'See @docs/‸')).toEqual(['See @docs/a.md', 'See @docs/my\\ notes.md']);
    expect(completed('CLAUDE.md', 'me@‸')).toEqual([]);
    expect(completed('memory/MEMORY.md', '@‸')).toEqual([]);
  });

  test('offers the keys and values of each kind of header, even an unclosed one', () => {
    const labels = (...args) => complete(...at(...args)).map(({ label }) => label);
    expect(labels('memory/n.md', '---\n‸\n---\n')).toEqual(['name', 'description', 'metadata']);
    expect(labels('memory/n.md', '---\nmetadata:\n  type: ‸')).toEqual([
      'user',
      'feedback',
      'project',
      'reference',
      'claim',
      'decision',
      'playbook',
    ]);
    expect(labels('.claude/rules/r.md', '---\npa‸\n---\n')).toEqual(['paths']);
    expect(labels('.claude/agents/a.md', '---\nmemory: ‸\n---\n')).toEqual(['user', 'project', 'local']);
  });
});

describe('hover and go-to', () => {
  test.for([
    '- [Dep‸loys](feedback_deploys.md)',
    '[[staging‸-first]]',
    '[[staging-first]‸]',
    '[[feedback_dep‸loys]]',
    '[[Feedback-Dep‸loys.md]]',
    '---\nsupersedes: [feedback_‸deploys.md]\n---\n',
  ])('follow %j to the note', (text) => {
    expect(pointAt(...at('memory/n.md', text))).toMatchObject({
      target: pathOf('memory/feedback_deploys.md'),
      details: ['Deploy to staging first', expect.stringContaining('feedback')],
    });
  });

  test('say what becomes of an import', () => {
    expect(pointAt(...at('CLAUDE.md', 'See @do‸cs/a.md.'))).toMatchObject({
      target: pathOf('docs/a.md'),
      details: ['Loads at start · 0.4 KB · ~100 tokens'],
    });
    expect(pointAt(...at('CLAUDE.md', '@do‸cs/page.mdx')).details[0]).toContain('does not read .mdx');
    expect(pointAt(...at('memory/MEMORY.md', '@feed‸back_deploys.md')).details[0]).toContain('Imports do not work');
  });

  test("show how a rule's patterns are read", () => {
    expect(pointAt(...at('.claude/rules/r.md', '---\npa‸ths: "{src,lib}/**"\n---\nx')).details[1]).toContain(
      'src, lib',
    );
  });

  test('find nothing in code, or in Markdown that Claude Code does not read', () => {
    expect(pointAt(...at('memory/n.md', '`[[staging‸-first]]`'))).toBeUndefined();
    expect(at('README.md', '‸')[0]).toBeUndefined();
    expect(at('MEMORY.md', '‸')[0]).toBeUndefined();
  });
});

test("another project's index has lenses too", () => {
  const [file] = at('~/.claude/projects/-other/memory/MEMORY.md', `‸${numbered(205)}`);
  expect(budgetLenses(file)).toMatchObject([
    { line: 0, title: expect.stringMatching(/^205 \/ 200 lines · 2\.4 \/ 25 KB · 5 lines cut/) },
    { line: 0, fits: true },
    { line: 200 },
    { line: 200, title: 'Fit to Budget' },
  ]);
});

describe('buffers', () => {
  const read = (buffers, saved) => buffers.over(lookAt({ 'CLAUDE.md': saved }).world)?.read(pathOf('CLAUDE.md')).text;
  const holding = (text) => {
    const buffers = new Buffers();
    buffers.set(pathOf('CLAUDE.md'), text);
    return buffers;
  };

  test('keep the BOM that the editor hides', () => {
    expect(read(holding('new'), '\uFEFFold')).toBe('\uFEFFnew');
  });

  test('leave a file with mixed line ends as it is on disk, but follow a change of line ends', () => {
    expect(read(holding('a\r\nb\r\n'), 'a\r\nb\n')).toBeUndefined();
    expect(read(holding('a\nb\n'), 'a\r\nb\r\n')).toBe('a\nb\n');
  });

  test('change the findings of an index without a new context, and those of a CLAUDE.md with one', () => {
    const saved = lookAt({ 'CLAUDE.md': 'x', 'memory/MEMORY.md': 'x' });
    const typing = (name, text) => {
      const buffers = new Buffers();
      buffers.set(pathOf(name), text);
      const live = saved.through(buffers.over(saved.world), [...buffers.paths]);
      return [
        findingsIn(live, identify(live, [PROJECT], pathOf(name)))[0].id,
        live.context(PROJECT) === saved.context(PROJECT),
      ];
    };
    expect(typing('memory/MEMORY.md', numbered(201))).toEqual(['index-truncated', true]);
    expect(typing('CLAUDE.md', '@gone.md')).toEqual(['broken-import', false]);
  });

  test('give way to an outside write once they have no edits', () => {
    const buffers = holding('old');
    expect(read(buffers, 'old')).toBeUndefined();
    expect(read(buffers, 'written by Claude')).toBeUndefined();
  });
});
