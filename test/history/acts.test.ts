import * as fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { keep } from '../../src/app/history/actions';
import { changeReport } from '../../src/app/history/reports';
import { stateOf } from '../support/cli';
import { effort } from '../support/effort';
import { read, withHistory } from '../support/history';
import { numbered } from '../support/memoryDisk';

const BODIES = {
  tabs: 'Indent with tabs in every Go file, since the formatter insists and reviewers notice.',
  ports: 'The staging database listens on 5433, because production took the usual port.',
  queues: 'Jobs wait in Redis streams. A worker retries three times, and then alerts whoever is on call.',
  flags: 'Feature switches live in one YAML document that operations own.',
};
const titled = (name) => name.replace(/^./, (letter) => letter.toUpperCase());
const note = (name, body = BODIES[name]) => `---\nname: ${name}\ndescription: About ${name}\n---\n\n${body}\n`;
const entry = (name, file = name) => `- [${titled(name)}](${file}.md) — about ${name}\n`;
const INDEX = `# Memory\n\n${entry('tabs')}${entry('ports')}`;
const FILES = { 'MEMORY.md': INDEX, 'tabs.md': note('tabs'), 'ports.md': note('ports') };

/** Each step is one or more writes, which are then recorded. Null deletes a file. */
async function play({ at, changes }, ...steps) {
  for (const step of steps) {
    for (const [name, text] of Object.entries(step)) {
      if (text === null) fs.rmSync(at(name));
      else fs.writeFileSync(at(name), text);
    }
    await changes();
  }
  return changes();
}

const idOf = (changes, title) => changes.find((change) => change.title === title).id;

const ORDERS = {
  'in one look': (steps) => [Object.assign({}, ...steps)],
  'note first': (steps) => steps,
  'entry first': (steps) => steps.toReversed(),
};

describe.for(Object.keys(ORDERS))('recorded %s', (order) => {
  test.for([
    ['Added: Queues', [{ 'queues.md': note('queues') }, { 'MEMORY.md': INDEX + entry('queues') }]],
    ['Deleted: Tabs', [{ 'tabs.md': null }, { 'MEMORY.md': INDEX.replace(entry('tabs'), '') }]],
    [
      'Edited: Ports',
      [{ 'ports.md': note('ports', `${BODIES.ports} Really.`) }, { 'MEMORY.md': INDEX.replace('about ports', '5433') }],
    ],
    [
      'Renamed: tabs.md to style.md',
      [{ 'tabs.md': null, 'style.md': note('tabs') }, { 'MEMORY.md': INDEX.replace('tabs.md', 'style.md') }],
    ],
    [
      'Renamed: tabs.md to indentation.md',
      [
        { 'indentation.md': note('indentation', BODIES.tabs.replace('notice', 'complain')) },
        { 'MEMORY.md': INDEX.replace(entry('tabs'), entry('indentation')) },
        { 'tabs.md': null },
      ],
    ],
    ['Added: Queues', [{ 'more-queues.md': note('queues') }, { 'MEMORY.md': INDEX + entry('queues', 'more-queues') }]],
    [
      'Added: Flags',
      [
        { 'flags.md': note('flags') },
        { 'MEMORY.md': `${INDEX}\n## Operations\n\n${entry('flags')}  and who may edit it\n` },
      ],
    ],
  ])('"%s" is one change with no warning, and its revert gives back every byte', ([title, steps]) =>
    withHistory(FILES, async (place) => {
      const before = stateOf(place.home);
      const changes = await play(place, ...ORDERS[order](steps));
      expect(changes).toMatchObject([{ title, alerts: [], new: true }]);
      expect(changeReport(place.look(), changes[0].id).files.at(-1).path).toBe(place.at('MEMORY.md'));
      expect((await place.write({ op: 'undo', id: changes[0].id })).notes).toEqual([]);
      expect(stateOf(place.home)).toEqual(before);
      expect((await place.changes()).filter((change) => change.new)).toEqual([]);
    }),
  );
});

test.for([
  ['links', entry],
  ['CRLF', (name) => entry(name).replace('\n', '\r\n')],
  ['wiki links', (name) => `- [[${name}]] about ${name}\n`],
  ['bare names', (name) => `- \`${name}.md\`: about ${name}\n`],
  ['a table', (name) => `| [${name}](./${name}.md) | about ${name} |\n`],
])(
  'in an index with %s, each of several notes takes its own entry along, and the other lines are a change apart',
  ([, line]) =>
    withHistory({ ...FILES, 'MEMORY.md': line('tabs') + line('ports') }, async (place) => {
      const changes = await play(place, {
        'queues.md': note('queues'),
        'flags.md': note('flags'),
        'ports.md': null,
        'MEMORY.md': `- Ask first\n${line('tabs')}${line('queues')}${line('flags')}`,
      });
      const titles = changes.map(({ title }) => title.toLowerCase()).sort();
      expect(titles).toEqual(['added to index: ask first', 'added: flags', 'added: queues', 'deleted: ports']);
      const revert = async (pattern) => {
        await place.write({ op: 'undo', id: changes.find(({ title }) => pattern.test(title)).id });
        return read(place.at('MEMORY.md')).replace(/- Ask first\r?\n/, 'ask\n');
      };
      expect(await revert(/queues/i)).toBe(`ask\n${line('tabs')}${line('flags')}`);
      expect(await revert(/ports/i)).toBe(`ask\n${line('tabs')}${line('ports')}${line('flags')}`);
      expect(await revert(/index/)).toBe(line('tabs') + line('ports') + line('flags'));
    }),
);

test('the first note takes the index with it, and a heading stays while a later entry stands under it', () =>
  withHistory({ 'old.md': 'Old.\n' }, async (place) => {
    const first = { 'tabs.md': note('tabs'), 'MEMORY.md': `# Memory\n\n${entry('tabs')}` };
    await place.write({ op: 'undo', id: (await play(place, first))[0].id });
    expect(fs.readdirSync(place.memory)).toEqual(['old.md']);
    const changes = await play(place, first, { 'ports.md': note('ports'), 'MEMORY.md': INDEX });
    await place.write({ op: 'undo', id: changes.at(-2).id });
    expect(read(place.at('MEMORY.md'))).toBe(`# Memory\n\n${entry('ports')}`);
  }));

test('lines that moved from the index into a new note come back with its revert, even if its entry was reworded', () =>
  withHistory({ ...FILES, 'MEMORY.md': `${INDEX}- Retry three times\n- Then page someone\n` }, async (place) => {
    const before = stateOf(place.home);
    const [change] = await play(place, { 'queues.md': note('queues'), 'MEMORY.md': INDEX + entry('queues') });
    await place.write({ op: 'editHook', entry: { path: 'queues' }, hook: 'when a job fails' });
    await place.write({ op: 'undo', id: change.id });
    expect(stateOf(place.home)).toEqual(before);
  }));

test('a note that is unlike the one that went is no rename', () =>
  withHistory(FILES, async (place) => {
    const changes = await play(place, { 'tabs.md': null, 'flags.md': note('flags') });
    expect(changes.map(({ title }) => title)).toEqual(['Added: flags', 'Deleted: Tabs']);
  }));

test('a note that was kept before its entry came is new again', () =>
  withHistory(FILES, async (place) => {
    await play(place, { 'queues.md': note('queues') });
    await keep(place.look(), ['1']);
    expect(await play(place, { 'MEMORY.md': INDEX + entry('queues') })).toMatchObject([{ id: '1', new: true }]);
  }));

test('over 100 notes at once are one change, with their entries', () =>
  withHistory(FILES, async (place) => {
    const before = stateOf(place.home);
    const names = Array.from({ length: 101 }, (_, at) => `n${at}`);
    const notes = Object.fromEntries(names.map((name) => [`${name}.md`, `${name}\n`]));
    const changes = await play(place, { ...notes, 'MEMORY.md': INDEX + names.map((name) => entry(name)).join('') });
    expect(changes).toMatchObject([{ title: 'Added: 101 files' }]);
    await place.write({ op: 'undo', id: changes[0].id });
    expect(stateOf(place.home)).toEqual(before);
  }));

describe('where another change has seen to the entry since', () => {
  test('a new note whose entry Fit to Budget has moved leaves no dead entry', () =>
    withHistory({ 'MEMORY.md': numbered(210) }, async (place) => {
      const [change] = await play(place, { 'queues.md': note('queues'), 'MEMORY.md': numbered(210) + entry('queues') });
      fs.utimesSync(place.at('queues.md'), 1000, 1000);
      await place.write({ op: 'fit' });
      await place.write({ op: 'undo', id: change.id });
      expect(Object.values(stateOf(place.memory)).join()).not.toContain('queues');
    }));

  test('a deleted note whose dead entry was fixed gets it back, in its place, by an undo and by a version', async () => {
    for (const restore of [
      { op: 'undo', id: '1' },
      { op: 'restoreVersion', version: '1^' },
    ])
      await withHistory(FILES, async (place) => {
        await play(place, { 'tabs.md': null });
        await aged(place, () => play(place, { 'MEMORY.md': `# Memory\n\n${entry('ports')}- Later\n` }));
        await place.write({ ...restore, path: place.at('tabs.md') });
        expect(read(place.at('MEMORY.md'))).toBe(`${INDEX}- Later\n`);
      });
  });

  test('an entry that came or went a day before its note goes or comes back with that note', () =>
    withHistory(FILES, async (place) => {
      await play(place, { 'MEMORY.md': `# Memory\n\n${entry('ports')}${entry('queues')}` });
      await aged(place, () => play(place, { 'queues.md': note('queues'), 'tabs.md': null }));
      await place.write({ op: 'undo', ids: ['2', '3'] });
      expect(read(place.at('MEMORY.md'))).toBe(INDEX);
    }));

  test('a note that comes back while the index is missing gets its entry when that comes back too', () =>
    withHistory(FILES, async (place) => {
      const changes = await play(
        place,
        { 'tabs.md': null, 'MEMORY.md': INDEX.replace(entry('tabs'), '') },
        { 'MEMORY.md': null },
      );
      for (const { id } of changes) await place.write({ op: 'undo', id });
      expect(read(place.at('MEMORY.md'))).toBe(INDEX);
    }));

  test('an entry that mentions another note comes back too', () => {
    const index = INDEX.replace('about tabs', 'see also [the ports](ports.md)');
    return withHistory({ ...FILES, 'MEMORY.md': index }, async (place) => {
      await play(place, { 'tabs.md': null });
      await aged(place, () => play(place, { 'MEMORY.md': INDEX.replace(entry('tabs'), '') }));
      await place.write({ op: 'undo', id: '1' });
      expect(read(place.at('MEMORY.md'))).toBe(index);
    });
  });

  test('a rename whose links were mended a day later takes them back too', () =>
    withHistory({ ...FILES, 'ports.md': note('ports', 'See [[tabs]].') }, async (place) => {
      const before = stateOf(place.home);
      await play(place, { 'tabs.md': null, 'style.md': note('tabs') });
      const mended = { 'MEMORY.md': INDEX.replace('tabs.md', 'style.md'), 'ports.md': note('ports', 'See [[style]].') };
      expect((await aged(place, () => play(place, mended))).flatMap(({ alerts }) => alerts)).toEqual([]);
      await place.write({ op: 'undo', id: '1' });
      expect(stateOf(place.home)).toEqual(before);
    }));

  test('an entry does not come back without its note, and does with it', () =>
    withHistory(FILES, async (place) => {
      await play(place, { 'MEMORY.md': '# Memory\n\n' });
      await aged(place, () => play(place, { 'tabs.md': null }));
      expect((await place.write({ op: 'undo', id: '1' })).notes).toEqual([
        '1 entry stays out, since its note has gone.',
      ]);
      expect(read(place.at('MEMORY.md'))).toBe(INDEX.replace(entry('tabs'), ''));
      await place.write({ op: 'undo', id: '2' });
      expect(read(place.at('MEMORY.md'))).toBe(INDEX);
    }));

  /** Makes all that is recorded a day older, and then goes on. */
  function aged({ journal }, next) {
    for (const entry of journal.entries('done')) {
      const files = entry.files.map((file) => ({ ...file, written: file.written && file.written - 86_400_000 }));
      journal.save('done', { ...entry, files, time: new Date(Date.parse(entry.time) - 86_400_000).toISOString() });
    }
    return next();
  }
});

const OLD_CHANGES = [
  ['Add queues.md', 'queues.md', null, note('queues')],
  ['Edit MEMORY.md', 'MEMORY.md', INDEX, INDEX + entry('queues')],
  ['Edit tabs.md', 'tabs.md', note('tabs'), note('tabs', `${BODIES.tabs} Always.`)],
];

async function recordAsOld({ at, journal }, changes, fields) {
  for (const [title, name, before, after] of changes) {
    fs.writeFileSync(at(name), after);
    journal.save(
      'done',
      await journal.draw([{ path: at(name), before, after }], { title, author: 'outside', ...fields }),
    );
  }
}

test('what release 1.0.0 recorded apart is one change, which either id undoes', () =>
  withHistory(FILES, async ({ home, at, journal, changes, write }) => {
    const before = stateOf(home);
    await recordAsOld({ at, journal }, OLD_CHANGES);
    expect((await changes()).map(({ title }) => title)).toEqual(['Added: Queues', 'Edit tabs.md']);
    await write({ op: 'undo', ids: ['2', '3'] });
    expect(stateOf(home)).toEqual(before);
  }));

test('the same holds for changes of that release which were kept, once one of them is to be undone', () =>
  withHistory(FILES, async ({ home, at, journal, run }) => {
    const before = stateOf(home);
    await recordAsOld({ at, journal }, OLD_CHANGES.slice(0, 2), { kept: true });
    expect(run(['undo', '2', '--write']).stdout).toContain('Undo "Added: Queues"');
    expect(stateOf(home)).toEqual(before);
  }));

test('a new note that was added to stays with that text and its entry, and the undo says how to take it all', () =>
  withHistory(FILES, async (place) => {
    const added = { 'queues.md': note('queues'), 'MEMORY.md': INDEX + entry('queues') };
    const changes = await play(place, added, { 'queues.md': `${note('queues')}Later.\n` });
    const { notes } = await place.write({ op: 'undo', id: idOf(changes, 'Added: Queues') });
    expect([read(place.at('queues.md')), read(place.at('MEMORY.md'))]).toEqual([
      note('queues', 'Later.'),
      added['MEMORY.md'],
    ]);
    expect(notes.at(-1)).toContain('undo the later changes');
  }));

test('an edit is taken back in a note that has been renamed since', () =>
  withHistory(FILES, async (place) => {
    const edited = note('tabs', `${BODIES.tabs}\nAnd spaces.`);
    await play(place, { 'tabs.md': edited }, { 'tabs.md': null, 'style.md': edited });
    await place.write({ op: 'undo', id: '1' });
    expect([read(place.at('style.md')), fs.existsSync(place.at('tabs.md'))]).toEqual([note('tabs'), false]);
  }));

test('several changes are undone as one, which one undo brings back', () =>
  withHistory(FILES, async (place) => {
    const before = stateOf(place.home);
    const changes = await play(place, { 'tabs.md': null, 'ports.md': null, 'MEMORY.md': '# Memory\n\n' });
    const after = stateOf(place.home);
    const { id, title } = await place.write({ op: 'undo', ids: changes.map((change) => change.id) });
    expect([title, stateOf(place.home)]).toEqual(['Undo 2 changes', before]);
    expect((await place.changes()).map(({ undone }) => undone)).toEqual([true, true, false]);
    await place.write({ op: 'undo', id });
    expect(stateOf(place.home)).toEqual(after);
    expect((await place.changes()).map((change) => change.new)).toEqual([true, true, false, false]);
  }));

describe('an undo that a later write blocks', () => {
  const days = (day, more = '') => ({ 'tabs.md': note('tabs', `Deploy on ${day}.\n\nAsk first.${more}`) });

  test('writes nothing, also of the other changes that were chosen', () =>
    withHistory({ ...FILES, ...days('Monday') }, async (place) => {
      await play(place, days('Tuesday'), days('Friday'), { 'flags.md': note('flags') });
      const before = stateOf(place.home);
      await expect(place.write({ op: 'undo', ids: ['1', '3'] })).rejects.toThrow('undoing would lose that');
      expect(stateOf(place.home)).toEqual(before);
    }));

  test.for([
    [{ keepBoth: true }, 'Monday.\nDeploy on Friday', [false, true, true]],
    [{ withLater: true }, 'Monday', [false, true, false]],
  ])('goes through with %o, and keeps what is not in the way', ([way, day, news]) =>
    withHistory({ ...FILES, ...days('Monday') }, async (place) => {
      await play(place, days('Tuesday'), days('Tuesday', '\nTwice.'), days('Friday', '\nTwice.'));
      await place.write({ op: 'undo', id: '1', ...way });
      expect(read(place.at('tabs.md'))).toBe(days(day, '\nTwice.')['tabs.md']);
      expect((await place.changes()).slice(0, 3).map((change) => change.new)).toEqual(news);
    }),
  );

  test('takes each of two later changes along that have rewritten its lines', () =>
    withHistory({ 'a.md': 'a\n\nb\n' }, async (place) => {
      await play(place, ...['A\n\nB\n', 'X\n\nB\n', 'X\n\nB\nc\n', 'X\n\nY\nc\n'].map((text) => ({ 'a.md': text })));
      await place.write({ op: 'undo', id: '1', withLater: true });
      expect(read(place.at('a.md'))).toBe('a\n\nb\nc\n');
    }));

  test('takes a new note away with all that was written to it, if the later changes go too', () =>
    withHistory(FILES, async (place) => {
      const before = stateOf(place.home);
      const added = { 'queues.md': note('queues'), 'MEMORY.md': INDEX + entry('queues') };
      const changes = await play(
        place,
        added,
        { 'queues.md': note('queues', 'Other.') },
        { 'queues.md': note('queues', 'Other.\nMore.') },
      );
      await place.write({ op: 'undo', id: idOf(changes, 'Added: Queues'), withLater: true });
      expect(stateOf(place.home)).toEqual(before);
    }));
});

test('whichever of the changes are reverted, and in any order, each note has one entry and each entry its note', () => {
  const names = ['tabs', 'ports', 'queues', 'flags'];
  const act = fc.record({ rename: fc.boolean(), order: fc.constantFrom(...Object.keys(ORDERS)), onTop: fc.boolean() });
  const acts = fc.array(act, { minLength: 4, maxLength: 4 });
  return fc.assert(
    fc.asyncProperty(
      acts,
      fc.shuffledSubarray([0, 1, 2, 3], { minLength: 1 }),
      fc.boolean(),
      (list, reverted, atOnce) =>
        withHistory(FILES, async (place) => {
          let index = INDEX;
          const steps = list.flatMap(({ rename, order, onTop }, at) => {
            const name = names[at];
            const notes =
              at >= 2
                ? { [`${name}.md`]: note(name) }
                : { [`${name}.md`]: null, ...(rename && { [`${name}2.md`]: note(name) }) };
            if (at < 2) index = index.replace(entry(name), rename ? entry(name, `${name}2`) : '');
            else index = onTop ? index.replace('\n\n', `\n\n${entry(name)}`) : index + entry(name);
            return ORDERS[order]([notes, { 'MEMORY.md': index }]);
          });
          const changes = await play(place, ...(atOnce ? [Object.assign({}, ...steps)] : steps));
          expect(changes).toHaveLength(4);
          for (const at of reverted) {
            await place.write({ op: 'undo', id: changes[at].id });
            const linked = read(place.at('MEMORY.md')).match(/\w+\.md/g) ?? [];
            expect([...linked, 'MEMORY.md'].sort()).toEqual(fs.readdirSync(place.memory).sort());
          }
        }),
    ),
    { ...effort(10), endOnFailure: true },
  );
}, 600_000);
