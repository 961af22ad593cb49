import * as fs from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { usageReport } from '../../src/app/transcripts/usage';
import { Paths } from '../../src/core/text/paths';
import { shellUses } from '../../src/core/transcripts/shell';
import { atOnce } from '../../src/host/steps';
import { Activities } from '../../src/host/transcripts/activities';
import { effort } from '../support/effort';
import { read, withHistory } from '../support/history';
import { note, numbered } from '../support/memoryDisk';
import { withScratch, writeTree } from '../support/scratch';
import { transcriptOf } from '../support/transcripts';

const day = (n) => Date.UTC(2026, 2, n);
const FILES = { 'MEMORY.md': '- [A](a.md)\n', 'a.md': 'A', 'b.md': 'B', 'c.md': 'C' };
const opensIn = ({ look, project }) => {
  const snapshot = look();
  const { period, notes } = usageReport(snapshot.world, snapshot.context(project).memory);
  return {
    period,
    opens: notes.map(({ path, opened }) => [path.slice(-4), opened.map((time) => new Date(time).getUTCDate())]),
  };
};

test('counts opens from subfolders, subagents and the shell, once for a fork, and not those that failed', () =>
  withHistory(
    FILES,
    (place) => {
      const { home, project, at } = place;
      expect(opensIn(place).period).toBeNull();
      const main = transcriptOf(home, project);
      main.start([[at('MEMORY.md'), '']], day(1));
      main.read(at('a.md'), day(2));
      main.read(at('c.md'), day(2), true);
      main.call('Write', { file_path: at('c.md') }, { time: day(3) });
      fs.copyFileSync(main.path, main.path.replace('talk-1', 'fork'));
      transcriptOf(home, project, 'talk-1/subagents/agent-1').read(at('a.md'), day(4));
      transcriptOf(home, join(project, 'src'), 'talk-2').call(
        'Bash',
        { command: `head -5 ${at('b.md')}` },
        { time: day(9) },
      );
      transcriptOf(home, join(home, 'other'), 'talk-3').start([], day(20));
      expect(opensIn(place)).toEqual({
        period: { from: new Date(day(1)).toISOString(), to: new Date(day(9)).toISOString(), conversations: 3 },
        opens: [
          ['a.md', [4, 2]],
          ['b.md', [9]],
          ['c.md', []],
        ],
      });
    },
    { '.git/HEAD': '', 'src/x': '' },
  ));

test('passes over unknown, broken and huge rows, and takes a BOM and CRLF', () =>
  withHistory(FILES, (place) => {
    const talk = transcriptOf(place.home, place.project);
    talk.read(place.at('a.md'), day(1));
    const odd = [
      '',
      'null',
      '[1]',
      '{"type":"new","message":7,"x":"tool_use .md"}',
      '{"type":"assistant","message":{"content":[{"type":"tool_use","input":".md"},3]}}',
      '{"cut":"tool_use .md',
    ];
    fs.appendFileSync(talk.path, `${odd.join('\n')}\n`);
    for (const megabytes of [2, 17]) talk.row({ type: 'user', image: 'x'.repeat(megabytes * 2 ** 20) }, day(2));
    talk.read(place.at('b.md'), day(3));
    fs.writeFileSync(talk.path, `\uFEFF${read(talk.path).replaceAll('\n', '\r\n')}`);
    expect(opensIn(place).opens).toEqual([
      ['a.md', [1]],
      ['b.md', [3]],
      ['c.md', []],
    ]);
  }));

test('a transcript that is read as it grows, cut at any bytes, gives what it gives when it is read whole', () =>
  withScratch((home) => {
    const talk = transcriptOf(home, '/p');
    for (let n = 1; n <= 6; n++) talk.read(`/m/部署-${n}.md`, day(n), n === 3);
    const bytes = fs.readFileSync(talk.path);
    const folders = [join(talk.path, '..')];
    const deedsOf = (activities) => {
      atOnce(activities.catchUp(folders));
      return [...activities.known(folders)[0].deeds];
    };
    const whole = deedsOf(new Activities());
    expect(whole.length).toBe(5);
    fc.assert(
      fc.property(fc.array(fc.integer({ min: 1, max: bytes.length }), { maxLength: 12 }), (cuts) => {
        const activities = new Activities();
        for (const cut of [...cuts.sort((a, b) => a - b), bytes.length]) {
          fs.writeFileSync(talk.path, bytes.subarray(0, cut));
          deedsOf(activities);
        }
        expect(deedsOf(activities)).toEqual(whole);
      }),
      { ...effort(100), endOnFailure: true },
    );
  }));

test('Fit to Budget keeps the entry of an old note that Claude opens', () => {
  const names = numbered(210, (n) => `n${n}`)
    .trim()
    .split('\n');
  const index = names.map((name) => `- [${name}](${name}.md) — hook\n`).join('');
  return withHistory({}, async ({ home, project, memory, at, write }) => {
    writeTree(memory, { 'MEMORY.md': index, ...Object.fromEntries(names.map((name) => [`${name}.md`, note(name)])) });
    for (const name of ['n101.md', 'n102.md']) fs.utimesSync(at(name), 1, 1);
    transcriptOf(home, project).read(at('n102.md'), day(1));
    await write({ op: 'fit' });
    expect(read(at('MEMORY.md')).match(/\(n10[12]\.md\)/g)).toEqual(['(n102.md)']);
  });
});

test.for([
  ['cd ~/m && rm -rf "a b.md" c.md', ['remove /h/m/a b.md', 'remove /h/m/c.md']],
  ['git rm --cached a.md; test -f x && rm b.md; true || rm c.md', []],
  ['sed -Ei -f x a.md', ['write /p/x', 'write /p/a.md']],
  ['git mv a.md b.md', ['write /p/b.md', 'remove /p/a.md']],
  ["cat >> a.md <<'EOF'\nrm b.md\nEOF", ['write /p/a.md']],
  ["cat <<'EOF' > a.md\nrm b.md\nEOF", ['write /p/a.md']],
  ['echo "rm a.md; cat b.md" | grep x', []],
])('the shell command %j', ([command, uses]) => {
  expect(shellUses(new Paths('linux'), '/h', '/p', command).map(({ action, path }) => `${action} ${path}`)).toEqual(
    uses,
  );
});
