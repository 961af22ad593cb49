import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { versionsReport } from '../../src/app/history/reports';
import { stateOf } from '../support/cli';
import { effort } from '../support/effort';
import { read, withHistory } from '../support/history';
import { note, numbered } from '../support/memoryDisk';
import { writeTree } from '../support/scratch';

const FILES = { 'MEMORY.md': '- [A](a.md) — first\n- [B](b.md) — second\n', 'a.md': note('a'), 'b.md': note('b') };

test('the first look lists nothing; then each added, edited and deleted file is one change, once', () =>
  withHistory(
    FILES,
    async ({ home, project, at, titles }) => {
      expect(await titles()).toEqual([]);
      fs.appendFileSync(at('a.md'), 'More.\n');
      fs.rmSync(at('b.md'));
      writeTree(home, { '.claude/projects/-new/memory/first.md': 'New.\n', '.claude/CLAUDE.md': 'Mine.\n' });
      writeTree(project, { 'CLAUDE.md': 'Other.\n', 'api/CLAUDE.md': 'Nested.\n', 'README.md': 'Not ours.\n' });
      const expected = [
        'Added: CLAUDE.md',
        'Added: CLAUDE.md',
        'Added: first.md',
        'Deleted: B',
        'Edited: A',
        'Edited: CLAUDE.md',
      ];
      for (const _ of [1, 2]) expect((await titles()).sort()).toEqual(expected.map((title) => `outside: ${title}`));
    },
    { 'CLAUDE.md': 'Old.\n' },
  ));

test('our own change is no outside one, comes after what it found, and is the only one that a bare undo takes', () =>
  withHistory(FILES, async ({ at, titles, write }) => {
    fs.appendFileSync(at('MEMORY.md'), '- before\n');
    await write({ op: 'newNote', title: 'C', type: 'user' });
    await write({ op: 'createInstructions', level: 'local' });
    await write({ op: 'undo' });
    fs.appendFileSync(at('MEMORY.md'), '- after\n');
    expect((await titles()).map((title) => title.slice(0, 13))).toEqual([
      'outside: Adde',
      'memlens: Add ',
      'memlens: Crea',
      'memlens: Undo',
      'outside: Adde',
    ]);
    await write({ op: 'undo' });
    expect(read(at('MEMORY.md'))).toBe(`${FILES['MEMORY.md']}- before\n- after\n`);
    await expect(write({ op: 'undo' })).rejects.toThrow('no change to undo');
  }));

test('an index in a subfolder is followed too', () =>
  withHistory({ 'team/MEMORY.md': '- Ours\n' }, async ({ at, changes, write }) => {
    fs.rmSync(at('team/MEMORY.md'));
    await write({ op: 'undo', id: (await changes())[0].id });
    expect(read(at('team/MEMORY.md'))).toBe('- Ours\n');
  }));

test('a stale write that takes our change back is recorded', () =>
  withHistory(FILES, async ({ at, titles, write }) => {
    await write({ op: 'pin', entry: { path: 'b' } });
    fs.writeFileSync(at('MEMORY.md'), FILES['MEMORY.md']);
    expect((await titles()).at(-1)).toBe('outside: Edited in index: B');
  }));

test('a revert keeps later changes, and refuses where one edited the same line', () =>
  withHistory(FILES, async ({ at, changes, write }) => {
    const edit = async (from, to) => {
      fs.writeFileSync(at('MEMORY.md'), read(at('MEMORY.md')).replace(from, to));
      return (await changes()).at(-1).id;
    };
    const [one, two] = [await edit('first', '1st'), await edit('second', '2nd'), await edit('2nd', 'last')];
    await write({ op: 'undo', id: one });
    await expect(write({ op: 'undo', id: two })).rejects.toThrow('undoing would lose that');
    expect(read(at('MEMORY.md'))).toBe(FILES['MEMORY.md'].replace('second', 'last'));
    expect((await changes()).map((change) => change.new)).toEqual([false, true, true, false]);
  }));

test('a deleted folder is one change, and comes back with every byte, mode and time', () =>
  withHistory(
    {
      ...FILES,
      '.archive/old.md': 'Old.\n',
      'sub/c.md': '\uFEFFc\r\n',
      'wide.md': Buffer.from('\uFEFFwide', 'utf16le'),
    },
    async ({ home, memory, at, changes, write }) => {
      fs.chmodSync(at('a.md'), 0o640);
      fs.utimesSync(at('a.md'), 1000, 1000);
      await changes();
      const before = stateOf(home);
      fs.rmSync(dirname(memory), { recursive: true });
      const [change, ...others] = await changes();
      expect([change.title, others]).toEqual(['Deleted: the memory folder, with 6 files', []]);
      await write({ op: 'undo', id: change.id });
      expect(stateOf(home)).toEqual(before);
      expect(fs.statSync(at('a.md'))).toMatchObject({ mode: 0o100640, mtimeMs: 1_000_000 });
    },
  ));

test('versions follow a rename and a change of encoding, and each can be restored', () =>
  withHistory(FILES, async ({ at, look, titles, write }) => {
    expect(versionsReport(look(), at('a.md')).versions).toMatchObject([{ id: 'start' }]);
    fs.writeFileSync(at('a.md'), Buffer.from('caf\xE9', 'latin1'));
    await titles();
    fs.renameSync(at('a.md'), at('z.md'));
    expect((await titles()).at(-1)).toBe('outside: Renamed: a.md to z.md');
    expect(versionsReport(look(), at('z.md')).versions.map(({ id }) => id)).toEqual(['2', '1', '1^']);
    await write({ op: 'restoreVersion', path: at('z.md'), version: '1^' });
    expect(read(at('z.md'))).toBe(note('a'));
    await write({ op: 'restoreVersion', path: at('z.md'), version: '1' });
    expect(fs.readFileSync(at('z.md'), 'latin1')).toBe('caf\xE9');
    expect((await titles()).length).toBe(4);
  }));

test('memory that is moved behind a link is no deletion, and keeps its versions', () =>
  withHistory(FILES, async ({ home, memory, at, look, titles }) => {
    fs.renameSync(memory, join(home, 'synced'));
    fs.symlinkSync(join(home, 'synced'), memory);
    expect(await titles()).toEqual(['outside: Moved: the memory folder, with 3 files']);
    expect(versionsReport(look(), at('a.md')).versions.length).toBe(2);
  }));

test('a file that a new link leads to is not called new, since reverting that would delete it', () =>
  withHistory({}, async ({ project, titles }) => {
    writeTree(project, { 'README.md': 'Read me.\n' });
    fs.symlinkSync('README.md', join(project, 'CLAUDE.md'));
    expect(await titles()).toEqual([]);
  }));

test('a file that an import newly leads to is not called new, and is let go with its import', () =>
  withHistory(FILES, async ({ project, titles }) => {
    writeTree(project, { 'guide.md': 'One.\n', 'CLAUDE.md': '@guide.md\n' });
    await titles();
    writeTree(project, { 'guide.md': 'Two.\n' });
    await titles();
    writeTree(project, { 'CLAUDE.md': 'None.\n' });
    await titles();
    writeTree(project, { 'guide.md': 'Three.\n' });
    expect(await titles()).toEqual([
      'outside: Added: CLAUDE.md',
      'outside: Edited: guide.md',
      'outside: Edited: CLAUDE.md',
    ]);
  }));

test("what a cloned repository's links, imports and settings reach outside it is not stored", () =>
  withHistory({}, async ({ home, project, changes, stored, write }) => {
    writeTree(home, {
      'private/a.md': 'PRIVATE-IMPORT',
      'private/b.md': 'PRIVATE-LINK',
      'private/c.md': 'PRIVATE-NOTE',
      'foreign/d.md': 'FOREIGN-NOTE',
      '.claude.json': JSON.stringify({ projects: { [project]: { hasClaudeMdExternalIncludesApproved: true } } }),
    });
    writeTree(project, {
      'CLAUDE.md': '@~/private/a.md OWN-TEXT\n',
      '.claude/settings.json': '{"autoMemoryDirectory": "~/foreign"}',
      '.claude/agent-memory/x/MEMORY.md': 'AGENT-TEXT',
    });
    fs.symlinkSync(join(home, 'private/b.md'), join(project, 'CLAUDE.local.md'));
    fs.symlinkSync(join(home, 'private/c.md'), join(project, '.claude/agent-memory/x/c.md'));
    fs.symlinkSync(join(home, 'private'), join(project, '.claude/agent-memory/y'));
    await changes();
    // A followed file that becomes such a link is not followed out either.
    fs.rmSync(join(project, '.claude/agent-memory/x'), { recursive: true });
    fs.symlinkSync(join(home, 'private'), join(project, '.claude/agent-memory/x'));
    writeTree(home, { 'private/MEMORY.md': 'PRIVATE-INDEX' });
    await changes();
    await write({ op: 'severity', id: 'secret', level: 'info' });
    expect([...new Set(stored().match(/[A-Z]+-[A-Z]+/g))].sort()).toEqual(['AGENT-TEXT', 'OWN-TEXT']);
    await write({ op: 'approve' });
    await changes();
    expect(stored()).toContain('FOREIGN-NOTE');
  }));

test.for([
  ['Added to index: Queues', '- [Queues](queues.md) — retries\n', ''],
  ['Added to index: Queues, and 1 more', '- [Queues](queues.md)\n- [Flags](flags.md)\n', ''],
  ['Added to index: Camera', '## Camera\n- It follows the player\n- It never zooms\n', ''],
  ['Removed from index: Port 5433', '', '- Port 5433\n'],
  ['Edited in index: Database', '## Database\n- Port 5434\n- No pool\n', '## Database\n- Port 5433\n'],
  ['Reordered the index', '- Two\n- One\n', '- One\n- Two\n'],
  ['Reformatted the index', '- One\r\n\r\n', '- One\n'],
])('a change to the index alone is called "%s"', ([title, after, before]) =>
  withHistory({ 'MEMORY.md': `# Memory\n${before}` }, async ({ at, titles }) => {
    fs.writeFileSync(at('MEMORY.md'), `# Memory\n${after}`);
    expect(await titles()).toEqual([`outside: ${title}`]);
  }),
);

describe('a call-out', () => {
  const entries = (count) => numbered(count, (n) => `- [Fact ${n}](fact-${n}.md) — hook ${n}`);
  test.for([
    ['a shrink', 'a.md', numbered(40), numbered(4), ['a.md shrank by 90%, from 40 lines to 4.']],
    ['an emptied file', 'a.md', 'Short.\n', '\n', ['a.md was emptied.']],
    [
      'a long cut from a longer file',
      'a.md',
      numbered(900),
      numbered(700),
      ['a.md shrank by 22%, from 900 lines to 700.'],
    ],
    [
      'a header that gave way to an empty name',
      'a.md',
      '---\nname: a\ndescription: The port\ntype: user\n---\nIt is 5433.\n',
      '---\r\nname: ""\r\nmetadata:\r\n  type: user\r\n---\r\nIt is 5433.\r\n',
      ['The header was replaced by name: "", so a.md has lost its name and description.'],
    ],
    ['a name that was empty already', 'a.md', '---\nname: ""\n---\nOne.\n', '---\nname: ""\n---\nTwo.\n', []],
    ['an empty name in the text', 'a.md', 'One.\n', 'One.\nname: ""\n', []],
    ['an entry whose link alone is new', 'MEMORY.md', '- [A](a.md) — first\n', '- [A](z.md) — first\n', []],
    ['a small edit', 'a.md', 'Short and sweet.\n', 'Short.\n', []],
    ['other line ends', 'MEMORY.md', entries(210).replaceAll('\n', '\r\n'), `\uFEFF${entries(210)}`, []],
    ['a vanished link', 'MEMORY.md', entries(4), entries(3), ['1 index entry vanished: "Fact 4".']],
    ['a vanished fact', 'MEMORY.md', '- Tabs\n- Port 5433\n', '- Tabs\n', ['1 index entry vanished: "Port 5433".']],
    [
      'a reworded or moved entry',
      'MEMORY.md',
      '- [A](a.md)\n- Use the port 5433\n',
      '- Use the port 5434\n- [Z](./a.md): new\n',
      [],
    ],
    [
      'a push past the cut',
      'MEMORY.md',
      entries(200),
      `- New\n${entries(200)}`,
      [expect.stringMatching(/pushed 1 line .*"Fact 200"/)],
    ],
    [
      'a write past the cut',
      'MEMORY.md',
      entries(205),
      entries(206),
      [expect.stringMatching(/pushed 1 line .*"Fact 206"/)],
    ],
  ])('for %s', ([, name, before, after, alerts]) =>
    withHistory({ [name]: before }, async ({ at, changes }) => {
      fs.writeFileSync(at(name), after);
      expect((await changes())[0].alerts).toEqual(alerts);
    }),
  );
});

test('undoing any series of outside changes, newest first, gives back every byte', () => {
  const name = fc.constantFrom('MEMORY.md', 'a.md', 'b.md', 'c.md', 'sub/d.md');
  const text = fc.array(fc.constantFrom('- one\n', '- two\r\n', '\uFEFF', '\n', 'three', '\xE9'), { maxLength: 4 });
  const step = fc.record({
    act: fc.constantFrom('write', 'latin1', 'append', 'remove', 'rename'),
    name,
    to: name,
    text,
    looks: fc.boolean(),
  });
  const files = (home) =>
    Object.entries(stateOf(home))
      .filter(([, bytes]) => bytes !== null)
      .sort();
  return fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 1, maxLength: 7 }), (steps) =>
      withHistory({ ...FILES, 'sub/d.md': 'd\n' }, async ({ home, at, changes, write }) => {
        const before = files(home);
        for (const { act, name, to, text, looks } of steps) {
          if (act === 'remove') fs.rmSync(at(name), { force: true });
          else if (act === 'rename') fs.existsSync(at(name)) && fs.renameSync(at(name), at(to));
          else
            fs.writeFileSync(at(name), text.join(''), {
              flag: act === 'append' ? 'a' : 'w',
              encoding: act === 'latin1' ? act : 'utf8',
            });
          if (looks) await changes();
        }
        const recorded = await changes();
        for (const { id } of recorded.toReversed()) await write({ op: 'undo', id });
        expect(files(home)).toEqual(before);
        expect((await changes()).filter(({ author }) => author !== 'memlens').length).toBe(recorded.length);
      }),
    ),
    { ...effort(20), endOnFailure: true },
  );
}, 600_000);
