import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { effort } from '../../support/effort';
import { DAY, lookAt, MEMORY, NOW, note, numbered, PROJECT, pathOf } from '../../support/memoryDisk';
import { byPath, linesOf, lostLines, planOn, run, undone } from '../../support/plans';
import { memories } from '../../support/randomMemory';

const FIT = { op: 'fit' };
const INDEX = pathOf('memory/MEMORY.md');

/** Fits, and expects all that Fit to Budget promises of any index. */
function fitted(tree, options) {
  const result = run(tree, FIT, options);
  const { plan, files } = result;
  const { index } = lookAt(files).context(PROJECT).memory;
  expect(index.lines).toBeLessThanOrEqual(160);
  expect(index.units).toBeLessThanOrEqual(20_000);

  const linked = [...index.text.matchAll(/\]\((more-[^)]*)\)/g)].map(([, name]) => `${MEMORY}/${name}`);
  const lists = (all) => [INDEX, ...new Set(linked)].map((path) => all[path]);
  expect(lostLines(lists(byPath(tree)), lists(files))).toEqual([]);
  expect(plan.changes.map(({ path }) => path).filter((path) => path !== INDEX && !linked.includes(path))).toEqual([]);
  expect(planOn(files, FIT).changes).toEqual([]);
  expect(undone(files, plan)).toEqual(byPath(tree));
  return { ...result, index: index.text, moved: linked.map((path) => files[path]).join('') };
}

function indexOf(count, typeOf = () => 'project', first = 1) {
  const numbers = Array.from({ length: count }, (_, at) => at + first);
  return {
    'memory/MEMORY.md': numbers.map((n) => `- [Title ${n}](n${n}.md) — hook ${n}\n`).join(''),
    ...Object.fromEntries(numbers.map((n) => [`memory/n${n}.md`, note(`n${n}`, typeOf(n))])),
  };
}

test('a link by label has its definition in whichever file it ends up', () => {
  const uses = '- 📌 See [the deploys][D]\n- An old [wiki] page\n';
  const definitions = '\n[d]: a.md\n[wiki]: https://example.com/wiki\n\n## Later\n\n';
  const { index, moved } = fitted({ 'memory/MEMORY.md': uses + definitions + numbered(250) });
  expect(index).toMatch(/\[the deploys]\[D]\n\n\[d]: a\.md\n/);
  expect([index.includes('- An old'), moved]).toEqual([
    false,
    expect.stringMatching(/An old \[wiki] page\n\n\[wiki]: https/),
  ]);
  const late = fitted({ 'memory/MEMORY.md': `${uses}${numbered(250)}\n[wiki]: https://example.com/wiki\n` });
  expect(late.moved).toMatch(/An old[\s\S]*\n\n\[wiki]: https/);
});

describe('what stays in view', () => {
  test('is pinned entries, then user and feedback notes, then the recent', () => {
    const tree = indexOf(400, (n) => (n === 2 ? 'user' : n === 3 ? 'feedback' : 'project'));
    tree['memory/MEMORY.md'] = tree['memory/MEMORY.md'].replace('- [Title 1]', '- 📌 [Title 1]');
    const times = Object.fromEntries(Object.keys(tree).map((name, n) => [name, NOW - (n === 5 ? 0 : 500 - n) * DAY]));
    const { index } = fitted(tree, { times });
    const kept = [...index.matchAll(/\(n(\d+)\.md\)/g)].map(([, n]) => Number(n));
    expect(kept).toEqual([1, 2, 3, 5, ...Array.from({ length: 155 }, (_, at) => at + 246)]);
  });

  test("goes by Claude Code's stamp where a copy has reset the file's time", () => {
    const tree = indexOf(300);
    tree['memory/n1.md'] = note('n1').replace('  type', '  modified: 2026-06-02T00:00:00.000Z\n  type');
    expect(fitted(tree).index).toContain('(n1.md)');
  });

  test('includes the title, its introduction and a Pinned section', () => {
    const { index } = fitted({
      'memory/MEMORY.md': `# Shop\n\nRead this first.\n\n## Pinned\n- keep me\n\n## Log\n${numbered(300)}`,
    });
    expect(index).toMatch(
      /^# Shop\n\n- \[More: Log\].*\n\nRead this first\.\n\n## Pinned\n- keep me\n\n## Log\n- entry \d+/,
    );
  });
});

describe('what belongs together stays together:', () => {
  test.for(['\n**Never run on prod**\n', '**Never run on prod**\n', '\nNever run on prod:\n'])(
    'a list and its label %j',
    (label) => {
      const { index } = fitted({
        'memory/MEMORY.md': `# Memory\n\n**Safe to run**\n- npm test\n${label}${numbered(220)}`,
      });
      expect(index).toMatch(/Never run on prod\W+\n- entry/);
    },
  );

  test('an entry and a line that finishes its sentence', () => {
    const entry = '- [Deploys](a.md) — deploy only when\nDana has signed off.\n';
    expect(fitted({ 'memory/MEMORY.md': entry + numbered(220), 'memory/a.md': note('a', 'feedback') }).index).toContain(
      entry,
    );
  });

  test('the steps of a procedure', () => {
    const steps = numbered(8, (n) => `${n}. step`);
    expect(
      fitted({ 'memory/MEMORY.md': `## Old\n${numbered(50)}## Steps\n${steps}## New\n${numbered(152)}` }).moved,
    ).toContain(steps);
  });
});

test('dates on the lines beat their place, and a heading counts only if it says no more than "Feedback"', () => {
  const log = numbered(220, (n) => `- ${new Date(NOW - n * DAY).toISOString().slice(0, 10)}: event ${n}.`);
  expect(fitted({ 'memory/MEMORY.md': log }).index).toMatch(/event 1\.[\s\S]*event 159\.$/);
  const { index } = fitted({
    'memory/MEMORY.md': `# Feedback\n## 用户偏好\n- mine\n## Feedback widget\n${numbered(170)}## Recent\n${numbered(50, (n) => `- new ${n}`)}`,
  });
  expect(index).toMatch(/- mine\n[\s\S]*- new 1\n/);
});

test('a secret in a heading gets into no file name and no hook', () => {
  const { plan, index } = fitted({
    'memory/MEMORY.md': `## Staging (password: hunter2abc)\n${numbered(30)}## Other\n${numbered(200)}`,
  });
  expect([plan.notes, index].join()).not.toContain('hunter2');
});

test('undoing an earlier run keeps the link to what a later one moved', () => {
  const first = fitted({ 'memory/MEMORY.md': numbered(250) });
  const { files } = fitted({ ...first.files, [INDEX]: first.files[INDEX] + numbered(45, (n) => `- later ${n}`) });
  const after = undone(files, first.plan);
  expect(after[INDEX]).toContain('](more-notes.md)');
  expect(lostLines([numbered(250), numbered(45, (n) => `- later ${n}`)], Object.values(after))).toEqual([]);
});

describe('what moves', () => {
  test('is grouped by type, behind a hook that says what is there and when to open it', () => {
    const { index, at } = fitted(indexOf(400, (n) => (n % 2 ? 'project' : 'reference')));
    expect(linesOf(index).slice(0, 2)).toEqual([
      expect.stringMatching(/^- \[More: project notes\]\(more-project\.md\) — .*such as Title \d+; .*Open it when/),
      expect.stringMatching(/^- \[More: reference notes\]\(more-reference\.md\)/),
    ]);
    expect(at('memory/more-project.md')).toMatch(
      /^---\nname: more-project\n.*\nmetadata:\n {2}type: reference\n---\n\n- \[Title 1\]\(n1\.md\) — hook 1\n- \[Title 3\]/,
    );
  });

  test('is grouped by section, under its headings, in a bounded number of files', () => {
    const { at, plan } = fitted({
      'memory/MEMORY.md': numbered(
        150,
        (n) => `## Topic ${n}\n${numbered(n === 1 ? 9 : 2, (m) => `- fact ${n}.${m}`)}`,
      ),
    });
    expect(at('memory/more-topic-1.md')).toContain('## Topic 1\n- fact 1.1\n');
    expect(plan.changes.length).toBeLessThanOrEqual(13);
  });

  test("never lands in a note of the user's", () => {
    const { at } = fitted({ ...indexOf(300), 'memory/more-project.md': 'Mine.' });
    expect([at('memory/more-project.md'), at('memory/more-project-2.md')]).toEqual([
      'Mine.',
      expect.stringContaining('(n1.md)'),
    ]);
  });
});

describe('shapes', () => {
  test('a table keeps its head in both files', () => {
    const head = '| File | Hook |\n| --- | --- |\n';
    const { index, moved } = fitted({ 'memory/MEMORY.md': head + numbered(300, (n) => `| n${n}.md | hook |`) });
    for (const text of [index, moved]) expect(text).toContain(`\n\n${head}| n`);
  });

  test('a wrapped entry and a code fence move whole, the fence with the line that leads in', () => {
    const piece = (n) => `- entry ${n}\n  wrapped ${n}\n\nRun ${n}:\n\n\`\`\`\none ${n}\n\n- two ${n}\n\`\`\`\n`;
    const { index, moved } = fitted({ 'memory/MEMORY.md': numbered(60, piece) });
    for (let n = 1; n <= 60; n++) {
      for (const part of piece(n).split(/\n\n(?=Run)/)) expect(`${index}\n${moved}`).toContain(part.trim());
    }
  });

  test.for([
    ['one huge line', 'word '.repeat(8000)],
    ['one huge line among entries', `${numbered(5)}- ${'長'.repeat(30_000)}\n${numbered(5, (n) => `- later ${n}`)}`],
    ['one huge heading', `# ${'x '.repeat(15_000)}\n\ntext\n`],
    ['one long paragraph', numbered(400, (n) => `Fact number ${n} is true.`)],
    ['one long fence that is never closed', `\`\`\`\n${numbered(400)}`],
    ['one item with hundreds below it', `- All\n${numbered(400, (n) => `  - part ${n}`)}`],
    ['CJK', numbered(150, (n) => `- ${n} ${'部署之前先检查连接数。'.repeat(20)}`)],
    ['blank lines', `first\n${'\n'.repeat(300)}last\n`],
    ['lines that end in CR alone', numbered(4000).trim().replaceAll('\n', '\r')],
    ['rules that would become front matter', `intro\n\n${'x'.repeat(30_000)}\n\n---\n\nkeep\n\n---\n`],
  ])('%s', ([, text]) => {
    expect(fitted({ 'memory/MEMORY.md': text }).plan.changes).not.toEqual([]);
  });

  test('the entries around a huge line stay, as does most of a long paragraph of facts', () => {
    expect(fitted({ 'memory/MEMORY.md': `- a\n- ${'x'.repeat(30_000)}\n- b\n` }).index).toMatch(/\n- a\n- b$/);
    expect(linesOf(fitted({ 'memory/MEMORY.md': numbered(400, (n) => `Fact ${n}.`) }).index).length).toBeGreaterThan(
      150,
    );
  });

  test('the entries after a fence that is never closed stay in view', () => {
    expect(linesOf(fitted({ 'memory/MEMORY.md': `\`\`\`\ncode\n${numbered(250)}` }).index).length).toBeGreaterThan(150);
  });

  test('CRLF and a BOM give the same result, and stay', () => {
    const tree = indexOf(250);
    const plain = fitted(tree);
    const windows = fitted({
      ...tree,
      'memory/MEMORY.md': `\uFEFF${tree['memory/MEMORY.md'].replaceAll('\n', '\r\n')}`,
    });
    expect(windows.at('memory/MEMORY.md')).toBe(`\uFEFF${plain.at('memory/MEMORY.md').replaceAll('\n', '\r\n')}`);
    expect(windows.moved).toBe(plain.moved.replaceAll('\n', '\r\n'));
  });

  test("comments cost nothing and stay, except in a subagent's index, where they count", () => {
    const text = numbered(150, (n) => `<!-- private ${n} -->\n\nFact ${n}.\n`);
    expect(fitted({ 'memory/MEMORY.md': text }).moved).not.toContain('private');
    const memoryDir = pathOf('.claude/agent-memory/a');
    const { at } = run({ [`${memoryDir}/MEMORY.md`]: text }, { op: 'fit', memoryDir });
    expect(at(`${memoryDir}/MEMORY.md`).trim().split('\n').length).toBeLessThanOrEqual(160);
  });
});

test('a run after the index has grown again reuses its files, and the notes are no orphans', () => {
  const first = fitted(indexOf(250));
  const { 'memory/MEMORY.md': more, ...notes } = indexOf(100, undefined, 251);
  const second = fitted({ ...first.files, ...byPath(notes), [INDEX]: first.files[INDEX] + more });
  expect(second.plan.changes.map(({ path, before }) => [path, before !== null])).toEqual([
    [`${MEMORY}/more-project.md`, true],
    [INDEX, true],
  ]);
  expect(second.index.match(/More:/g)).toHaveLength(1);
  const snapshot = lookAt(second.files);
  expect(snapshot.findingsOf(snapshot.context(PROJECT))).toEqual([]);
});

test('any index fits with no line lost, once and after it has grown', () => {
  fc.assert(
    fc.property(memories({ minLength: 60, maxLength: 260 }), fc.nat(150), ({ tree, times }, growth) => {
      const { files } = fitted(tree, { times });
      fitted({ ...files, [INDEX]: `${files[INDEX]}\n${numbered(growth, (n) => `- grown ${n}`)}` }, { times });
    }),
    { ...effort(25), endOnFailure: true },
  );
});
