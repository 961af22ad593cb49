import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { effort } from '../../../support/effort';
import { lookAt, MEMORY, note, numbered, PROJECT, pathOf } from '../../../support/memoryDisk';
import { byPath, linesOf, lostLines, run, undone } from '../../../support/plans';
import { memories } from '../../../support/randomMemory';
import { fitted, INDEX, indexOf, section } from './fitted';

/** Without blank lines, which Fit may take out between blocks. */
const closeUp = (text) => linesOf(text).join('\n');

test.for(['[the wiki][W]', '[the wiki][w]: a page', '[W][]', '[w]'])(
  'the link %j has its definition in whichever file it ends up',
  (link) => {
    const definitions = '[d]: https://example.com/deploys\n[w]: https://example.com/wiki\n';
    const { index, moved } = fitted(
      `- 📌 See [the deploys][D]\n\n## Log\n- Then ${link} was moved\n${numbered(250)}\n${definitions}`,
    );
    expect(index.match(/^\[\w\]: /gm)).toEqual(['[d]: ']);
    expect(moved).toContain(`- Then ${link} was moved`);
    expect(moved.match(/^\[\w\]: /gm)).toEqual(['[w]: ']);
  },
);

test('a definition that stays does not hold the heading of a section that moves', () => {
  const { index } = fitted(
    `- 📌 See [this][d]\n\n${section('Rules', 150)}${section('Log', 20)}[d]: https://example.com\n`,
  );
  expect([index.includes('## Log'), index.endsWith('\n\n[d]: https://example.com')]).toEqual([false, true]);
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

  test('a section whose heading has a dead link, which would otherwise stand in two files', () => {
    const tasks = `## Tasks, see [the plan](gone.md)\n### Done\n${numbered(12)}### Remaining\n- the rest\n`;
    const { index, moved } = fitted(`${tasks}\n${section('Rules', 135)}${section('Cache', 20)}`);
    expect([index.includes(tasks), moved.includes('gone.md')]).toEqual([true, false]);
  });

  test('a section whose heading has a secret, for the same reason', () => {
    const staging = `## Staging (password: hunter2abc)\n### Done\n${numbered(12)}### Remaining\n- the rest\n`;
    const { index, moved } = fitted(`${staging}\n${section('Rules', 135)}${section('Cache', 20)}`);
    expect(`${index}${moved}`.match(/hunter2abc/g)).toHaveLength(1);
  });

  test('the steps of a procedure, and the rows of a table', () => {
    const steps = numbered(8, (n) => `${n}. step`);
    const table = `| a | b |\n| - | - |\n${numbered(8, (n) => `| ${n} | row |`)}`;
    for (const whole of [steps, table])
      expect(fitted(`## Log\n${numbered(3)}\n${whole}\n${numbered(152, (n) => `- new ${n}`)}`)).toSatisfy(
        ({ index, moved }) => index.includes(whole) || moved.includes(whole),
      );
  });

  test('the facts of a section, with the rule that closes it and an empty subheading', () => {
    const sections = [...'abcdefghij'].map((name) => `${section(`Topic ${name}`, 10)}### Later ${name}\n\n---\n\n`);
    const { index, moved } = fitted(section('Rules', 80) + sections.join(''));
    expect(moved).toContain('---\n\n## Topic');
    expect(sections.filter((own) => !closeUp(`${index}\n${moved}`).includes(closeUp(own)))).toEqual([]);
  });
});

test('a secret in a heading gets into no file name and no hook', () => {
  const { plan, index } = fitted({
    'memory/MEMORY.md': `## Other\n${numbered(150)}## Staging (password: hunter2abc) — DONE\n${numbered(12)}`,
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
  const TOPICS = ['Billing', 'Search', 'Uploads', 'Mail', 'Reports', 'Exports', 'Maps', 'Chat', 'Audio', 'Video'];
  const topics = TOPICS.map((name) => section(name, 18)).join('');
  const pointersIn = (index) => linesOf(index).filter((line) => line.startsWith('- [More:'));

  test('goes to one file, behind a pointer that names its sections', () => {
    const { index, plan, moved } = fitted(topics);
    const gone = TOPICS.filter((name) => moved.includes(section(name, 18).trim()));
    const inPart = TOPICS.filter((name) => [index, moved].every((text) => text.includes(`## ${name}`)));
    expect([gone.length > 0, inPart.length, plan.changes.length]).toEqual([true, 1, 2]);
    expect(pointersIn(index)).toEqual([
      `- [More: other notes](more-notes.md) — ${gone.join('; ')}; more on ${inPart}. Open it when nothing here covers your task.`,
    ]);
    expect(moved).toMatch(/^---\nname: more-notes\n.*\nmetadata:\n {2}type: reference\n---\n\n## /);
  });

  describe('has a pointer that', () => {
    const named = (text) => /— (.*)\. Open/.exec(fitted(`${text}${section('Rules', 146)}`).index)[1];
    const done = (n) => `- The importer was moved in step ${n}\n`.repeat(9);

    test('names the section, and not a label that other sections have too', () => {
      const reviews = ['Billing', 'Search'].map(
        (name, n) => `## ${name} (done)\n- Never skip the ${name} review\n\n**What changed:**\n${done(n)}\n`,
      );
      expect(named(reviews.join('')).split('; ').sort()).toEqual(['more on Billing', 'more on Search']);
    });

    test.for([
      ['Cosine >= 0.999 in v2->v3 — DONE', 'Cosine ≥ 0.999 in v2→v3'],
      ['Endless loop after the "Shut down your team at once" message — DONE', 'Endless loop after'],
    ])('keeps the sense of %s', ([heading, topic]) => {
      expect(named(section(heading, 20))).toBe(topic);
    });

    test('gives the date of two sections of one day once', () => {
      const days = [1, 2].map((n) => `## 2026-02-07 (${n})\n${done(n)}\n`).join('');
      expect(named(days + section('Preferences', 8))).toBe('2026-02-07');
    });
  });

  test('has finished work apart from what still holds, if there is enough of both', () => {
    const stems = (count) =>
      fitted(topics + section('Completed', count)).plan.changes.map(({ path }) => path.replace(/.*\//, ''));
    expect([stems(2), stems(20)]).toEqual([
      ['more-notes.md', 'MEMORY.md'],
      ['more-notes.md', 'more-history.md', 'MEMORY.md'],
    ]);
  });

  test('is longer than its pointer, which has only whole words', () => {
    const { index, moved } = fitted(numbered(161, (n) => `- e${n}`));
    expect(pointersIn(index)[0].length).toBeLessThan(moved.replace(/^---[\s\S]*?---/, '').length);
    const title = 'Reconciliation of the international subsidiaries and their counterparties';
    const long = fitted(`${section(`${title} — DONE`, 25)}${section('Rules', 140)}`);
    expect(long.index).toContain('— Reconciliation of the international subsidiaries. Open');
  });

  test.for(['Shop: ', 'projects/'])('is named without the %j that all its titles start with', (prefix) => {
    const tree = indexOf(163);
    const text = tree['memory/MEMORY.md'].replace(/Title (\d+)/g, (_, n) => prefix + TOPICS[n % TOPICS.length]);
    const [, named] = /— (.*)\. Open/.exec(fitted({ ...tree, 'memory/MEMORY.md': text }).index);
    expect(TOPICS).toEqual(expect.arrayContaining(named.replace('; and more', '').split('; ')));
  });

  test("never lands in a note of the user's", () => {
    const { at } = fitted({ ...indexOf(300), 'memory/more-notes.md': 'Mine.' });
    expect([at('memory/more-notes.md'), at('memory/more-notes-2.md')]).toEqual([
      'Mine.',
      expect.stringContaining('.md) — hook'),
    ]);
  });

  test('joins the files that release 1.0.0 made for a type or a section, and leaves their pointers alone', () => {
    const list = (label) =>
      `---\nname: x\ndescription: Moved out of MEMORY.md to keep it within budget - ${label}\n---\n\n- earlier\n`;
    const pointers = '- [More: project notes](more-project.md) — mine\n- [More: Log](more-log.md) — mine too\n';
    const tree = {
      ...indexOf(170),
      'memory/more-project.md': list('project notes'),
      'memory/more-log.md': list('Log'),
    };
    const { index, plan } = fitted({
      ...tree,
      'memory/MEMORY.md': `${pointers}${tree['memory/MEMORY.md']}## Log\n${numbered(20)}`,
    });
    expect(plan.changes.filter(({ before }) => before === null)).toEqual([]);
    expect(pointersIn(index)).toEqual(linesOf(pointers));
  });

  test('in a later run does not come under a heading that it did not have', () => {
    const first = fitted(topics);
    const { at } = fitted({
      ...first.files,
      [INDEX]: `${first.index.split('\n')[0]}\n${numbered(200, (n) => `- loose fact ${n}`)}`,
    });
    expect(at('memory/more-notes.md')).toMatch(/---\n\n- loose fact \d+\n[^#]*\n## /);
  });

  test('in a later run joins the same file, and its pointer names that too, unless the user has reworded it', () => {
    const first = fitted(topics);
    const again = (index) => fitted({ ...first.files, [INDEX]: `${index}\n\n${section('Rules', 20)}` });
    const { index, moved, plan } = again(first.index);
    const named = /— (.*)\. Open/.exec(index)[1].split('; ');
    expect([named.length > 2, plan.changes.length]).toEqual([true, 2]);
    expect(new Set(named.map((name) => name.replace('more on ', '')))).toEqual(new Set(moved.match(/(?<=^## ).*/gm)));
    const own = '- [More: other notes](more-notes.md) — the rarer features';
    expect(pointersIn(again(first.index.replace(/.*/, own)).index)).toEqual([own]);
  });

  test('is not dealt out to two files if it was one section', () => {
    const mixed = `## Queue\n${numbered(14, (n) => `- Step ${n} DONE`)}${numbered(14, (n) => `- It has shard ${'x'.repeat(n)}`)}\n`;
    expect(fitted(mixed + section('Rules', 155)).plan.changes).toHaveLength(2);
  });

  test('is more of a log, in place of a second file of shortened entries', () => {
    const hookOf = (n) =>
      `${n > 20 ? 'DONE' : 'Open'}: it took the team a long while to agree. ${'There is more to say. '.repeat(9)}`;
    const { index, plan } = fitted(indexOf(170, { hookOf }));
    expect([index.includes('…'), plan.changes.length]).toEqual([false, 2]);
  });

  test('never makes more than a few files, however often the index grows', () => {
    let { files } = fitted(topics);
    for (const name of 'abcdefghijkl')
      ({ files } = fitted({ ...files, [INDEX]: `${files[INDEX]}\n${section(`Part ${name}`, 25)}` }));
    expect(Object.keys(files).length).toBeLessThanOrEqual(7);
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
      expect(`${index}\n${moved}`).toContain(`one ${n}\n\n- two ${n}\n`);
      for (const part of piece(n).split(/\n\n(?=Run)/)) expect(closeUp(`${index}\n${moved}`)).toContain(closeUp(part));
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
    ['rules that would become front matter', `intro\n\n${'x'.repeat(30_000)}\n\n---\n\nkeep\n\n---\n`],
  ])('%s', ([, text]) => {
    expect(fitted({ 'memory/MEMORY.md': text }).plan.changes).not.toEqual([]);
  });

  test('lines that end in CR alone are refused, with the cause', () => {
    expect(() => fitted(numbered(4000).replaceAll('\n', '\r'))).toThrow('end in CR alone');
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
  const { 'memory/MEMORY.md': more, ...notes } = indexOf(100, { first: 251 });
  const second = fitted({ ...first.files, ...byPath(notes), [INDEX]: first.files[INDEX] + more });
  expect(second.plan.changes.map(({ path, before }) => [path, before !== null])).toEqual([
    [`${MEMORY}/more-notes.md`, true],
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
