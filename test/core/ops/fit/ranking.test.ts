import { describe, expect, test } from 'vitest';
import { DAY, NOW, note, numbered } from '../../../support/memoryDisk';
import { linesOf } from '../../../support/plans';
import { fitted, indexOf, section } from './fitted';

const FILLER = ['Billing', 'Search', 'Uploads', 'Mail', 'Reports', 'Exports', 'Maps', 'Chat'];
/** 176 lines of sections that give no sign. */
const plain = FILLER.map((name) => section(name, 20)).join('');
const dayOf = (age) => new Date(NOW - age * DAY).toISOString().slice(0, 10);
const entriesIn = (index) => [...index.matchAll(/\(n(\d+)\.md\)/g)].map(([, n]) => Number(n));

describe('wherever it stands', () => {
  const among = (text) => fitted(`# Memory\n\n${plain.replace('## Mail', `${text}\n## Mail`)}`);

  test.for([
    'Project Overview',
    'Standing rules',
    'User Preferences',
    'Current Status',
    'Migration — IN PROGRESS',
    'Outstanding Debt',
    'Remaining Gaps (v3.0)',
    'Remaining uploads (2 of 5 DONE)',
    'Coding standards',
    'Working — live state, handoff buffers',
    'Grant research — CURRENT',
    'Uploader (DO NOT ASK, JUST DO)',
    'Próximos passos',
    'Complete reference — READ THIS',
    'Règles du projet',
    'Wichtige Regeln',
    '作業ルール',
    '작업 규칙',
    '用户偏好',
  ])('a section called %s stays', (heading) => {
    expect(among(section(heading, 25)).index).toContain(section(heading, 25).trim());
  });

  test.for([
    'Session log',
    'Completed work',
    '2026-03-01 rollout',
    'Importer (SUPERSEDED)',
    'Critical Bugs - ALL RESOLVED',
    'Remaining uploads (Priority 9 — COMPLETE)',
    'Standard library — COMPLETE',
    'Fixed bugs',
    'Batch du lundi — TERMINÉ',
    'Erledigt',
    '已完成',
  ])('a section called %s goes first', (heading) => {
    const { index, at } = fitted(`${plain.slice(0, plain.indexOf('## Chat'))}${section(heading, 20)}## Last\n- fact\n`);
    expect(index).not.toContain(`## ${heading}`);
    expect(linesOf(at('memory/more-history.md')).slice(6)).toEqual(linesOf(section(heading, 20)));
  });

  test.for([
    '- Never restart the server without asking.',
    '- The cache is shared, so do not flush it.',
    '- All services MUST take their clock as an argument.',
    '- Ne jamais écraser les exports.',
    '- main 브랜치에 직접 푸시 금지',
    '- 生产库禁止直接修改',
    '**Do not touch the old importer again**',
  ])('the ban %j stays under its heading, though that is finished work', (ban) => {
    const lines = linesOf(among(`${section('Importer — DONE', 12)}${ban}\n`).index);
    expect(lines[lines.indexOf('## Importer — DONE') + 1]).toBe(ban);
  });

  test('"never" in a story is no ban', () => {
    expect(among(`${section('Importer — DONE', 12)}- The flag was unused, never checked.\n`).index).not.toContain(
      'never checked',
    );
  });

  test('sections that differ only in a version have a pointer that spans them', () => {
    const versions = [1, 2, 3].map((n) => section(`1.${n} Protocol`, 8)).join('');
    expect(linesOf(fitted(versions + section('Rules', 156)).index)[0]).toContain('1.1 Protocol to 1.3 Protocol');
  });
});

test.for(['Session log', 'Completed work', 'Old notes', '2026-03-01 rollout'])(
  '%s goes first also from the very top',
  (heading) => {
    const { index } = fitted(`# Memory\n\n${section(heading, 8)}${section('Rules', 150)}${section('Queue', 3)}`);
    expect(index.match(/^## .*/gm)).toEqual(['## Rules', '## Queue']);
  },
);

describe('a heading is no log', () => {
  const first = (text) => fitted(`${text}\n${plain}`).index;

  test.for([
    'Complete reference',
    'Testing Time<Fixed>',
    'Fixed width layout',
    'Price history chart',
    'Key resolved decisions',
    "Rejected proposals (don't revisit)",
    'Why the old way fails',
  ])('for a word in %j', (heading) => {
    expect(first(section(heading, 5))).toContain(`## ${heading}`);
  });

  test('if it says how to read logs', () => {
    expect(first('## Logs\n```sh\ntail main.log\n```\n')).toContain('tail main.log');
  });
});

// Neither name has a learnt weight, so only the sign tells the two apart.
describe('among sections of facts, the one that leaves is that with', () => {
  const facts = (heading, text) => `## ${heading}\n${numbered(15, (n) => `- ${text} ${'x'.repeat(n)}`)}\n`;
  const rules = section('Rules', 132);

  test.for([
    ['a date', `Kiln (${dayOf(3)})`, 'The kiln holds'],
    ['a version', 'Kiln 0.25', 'The kiln holds'],
    ['a story', 'Kiln', 'A retry was added to'],
    ['commits', 'Kiln', 'In 4c1b356 the kiln holds'],
  ])('%s', ([, heading, text]) => {
    const { moved } = fitted(`${rules}${facts(heading, text)}${facts('Loom', 'The loom holds')}`);
    expect(moved.match(/^## .*/gm)).toEqual([`## ${heading}`]);
  });

  test.for(['It lives in `src/kiln/`', 'It runs ONLY on the worker'])('nothing like %j', (text) => {
    const { moved } = fitted(`${rules}${facts('Kiln', text)}${facts('Loom', 'The loom holds')}`);
    const swapped = fitted(`${rules}${facts('Loom', 'The loom holds')}${facts('Kiln', text)}`).moved;
    expect((moved + swapped).match(/^## .*/gm)).toEqual(['## Loom', '## Loom']);
  });
});

test.for([
  ['is about basics', section('Physics / Engine Architecture', 25)],
  ['has a ban', `${section('Physics', 25).trim()}\n- Never step twice.\n`],
])('a long section that %s keeps its opening, and gives up its detail', ([, text]) => {
  const { index } = fitted(`${section('Rules', 145)}${text}`);
  const kept = index.slice(index.indexOf('## Physics')).match(/item \d+/g);
  expect([kept.length > 3, kept]).toEqual([true, kept.map((_, at) => `item ${at + 1}`)]);
  expect(linesOf(index)[0]).toContain('— more on Physics');
});

test('不要 is a ban in Chinese, and only "needless" in Japanese', () => {
  const log = `## Session log\n- 不要直接修改生产数据库\n- 不要なコンポーネントを削除した\n${numbered(20)}\n`;
  const { index } = fitted(log + section('Rules', 151));
  expect(index.match(/不要.*/g)).toEqual(['不要直接修改生产数据库']);
});

test('"always" holds no section of a look-up series in view, but a ban does', () => {
  const lines = ['Always send the palette.', 'Never send the palette.', 'A palette is sent.'];
  const versions = lines.map((line, n) => `${section(`1.${n} Protocol`, 10)}- ${line}\n\n`).join('');
  expect(fitted(versions + section('Rules', 155)).index.match(/^## 1.*/gm)).toEqual(['## 1.1 Protocol']);
});

test('of several long lists, at most one is left in part', () => {
  const { index, moved } = fitted(`${plain}${section('Rules', 60)}`);
  expect(FILLER.filter((name) => [index, moved].every((text) => text.includes(`## ${name}`))).length).toBeLessThan(2);
});

test('a checklist at the end stays longer than the figures of a run above it', () => {
  const figures = `## Coverage metrics\n${numbered(10, (n) => `- OrderService${n}: ${n}/12 tests, 8${n}% covered`)}\n`;
  const checklist = `## Review checklist\n${numbered(10, (n) => `- Check part ${'x'.repeat(n)} before you approve`)}`;
  expect(fitted(section('Rules', 142) + figures + checklist).moved.match(/^## .*/gm)).toEqual(['## Coverage metrics']);
});

describe('a log of sessions', () => {
  const session = (name, age, part) => `## ${name} (${dayOf(age)})\n${section(part, 20).replace('##', '###')}`;

  test('loses its earlier days whole, even what was in progress then, and keeps the latest', () => {
    const earlier = [2, 3].map((age) => session('Previous session', age, 'Aliases — IN PROGRESS')).join('');
    const { index } = fitted(`${session('Latest session', 1, 'Race — DONE')}${earlier}${section('Rules', 120)}`);
    expect(index.match(/^###? .*/gm)).toEqual([`## Latest session (${dayOf(1)})`, '### Race — DONE', '## Rules']);
    expect(linesOf(index)[0]).toContain(`— Previous session, ${dayOf(3)} to ${dayOf(2)}. Open`);
  });

  test('that has the newest first loses the end of a day first', () => {
    const log = numbered(170, (n) => `- ${dayOf(Math.ceil(n / 50))}: event ${n}.`);
    expect(fitted(log).index).toMatch(/event 159\.$/);
  });

  test('is known by its numbers, and named by them', () => {
    const log = numbered(
      12,
      (n) => `- **Session ${n}${n % 2 ? ' continued' : ''}:** more of the portal, and of its pages`,
    );
    const { index } = fitted(`## Portal\n${log}- It runs on port 3002\n\n${plain}`);
    expect(linesOf(index)[0]).toMatch(/Session 1 to Session \d+[;.]/);
  });

  test('takes the phases of finished work to the same file', () => {
    const phases = [1, 2, 3].map((n) => section(`Phase ${n}`, 8).replace('##', '###')).join('');
    const { plan } = fitted(`${section('Audit — DONE', 14)}${phases}${section('Rules', 150)}`);
    expect(plan.changes.map(({ path }) => path.replace(/.*\//, ''))).toEqual(['more-history.md', 'MEMORY.md']);
  });
});

describe('entries', () => {
  test('are not as old as the date in their heading', () => {
    const { 'memory/MEMORY.md': entries, ...notes } = indexOf(170);
    const text = `## Strategy (${dayOf(90)})\n${entries.replace('- [Title 6]', `\n## Other\n- As of ${dayOf(1)} it runs\n$&`)}`;
    expect(entriesIn(fitted({ ...notes, 'memory/MEMORY.md': text }).index).slice(0, 5)).toEqual([1, 2, 3, 4, 5]);
  });

  test('keep the facts of their section with them', () => {
    const entry = '## Queue\n- [Queue](n1.md) — hook\n';
    const { moved } = fitted({
      ...indexOf(1),
      'memory/MEMORY.md': `${section('Rules', 138)}${section('Cache', 15)}${entry}${section('Queue', 6).replace(/.*\n/, '')}`,
    });
    expect(moved.match(/^## .*/gm)).toEqual(['## Cache']);
  });

  test('stay longer if their title names a policy', () => {
    const tree = indexOf(250);
    tree['memory/MEMORY.md'] = tree['memory/MEMORY.md'].replace('[Title 170]', '[Temp folder policy]');
    expect(entriesIn(fitted(tree).index).filter((n) => n > 160 && n < 180)).toEqual([170]);
  });
});

describe('work that goes on', () => {
  const among = (text) => fitted(plain.replace('## Mail', `${text}\n## Mail`)).index;
  const recent = `## Notes\n${numbered(10, (n) => `- As of ${dayOf(n)} the queue is shard ${n}`)}\n`;

  test('is what the last "Current state" says, however old that is, and not what an earlier one said', () => {
    const state = (age) => section(`Current state (${dayOf(age)})`, 20);
    expect(among(state(200) + state(100) + recent).match(/^## Current.*/gm)).toEqual([
      `## Current state (${dayOf(100)})`,
    ]);
  });

  test('is the latest of a state that is written anew each day, even if the others are recent', () => {
    const days = [0, 1, 2, 3].map((age) => `Project state (${dayOf(age)}${age === 1 ? ', awaiting review' : ''})`);
    const index = among(days.map((heading) => section(heading, 12)).join(''));
    expect(index.match(/(?<=^## )Project state.*/gm)).toEqual(days.slice(0, 1));
  });

  test.for([
    ['under a heading for each', (name, day) => `## ${name}\n#${section(`Current state (${day})`, 12)}`],
    ['named in each heading', (name, day) => section(`Current state: ${name} (${day})`, 12)],
  ])('is the state of each of several projects, %s', ([, stateOf]) => {
    const states = ['Shop', 'Blog', 'Wiki'].map((name, age) => stateOf(name, dayOf(age)));
    expect(among(states.join('')).match(/^#+ Current state/gm)).toHaveLength(3);
  });

  test('is what each of several recent days has left to do', () => {
    const lists = [0, 1, 2].map((age) => section(`TODO (${dayOf(age)})`, 12));
    expect(among(lists.join('')).match(/^## TODO/gm)).toHaveLength(3);
  });

  test.for(['ACTIVE: solver rewrite, after run-14', '積み残しタスク', '手動待ちタスク', '남은 작업'])(
    'stays under %s, though its lines read like a story',
    (heading) => {
      const work = `## ${heading}\n${numbered(20, (n) => `- OrderService${n} was added in part, ${n}/12 tests`)}`;
      expect(among(work)).toContain(work.trim());
    },
  );

  test('is not aged by a deadline', () => {
    const work = section(`Rollout — in progress (${dayOf(2)})`, 20);
    expect(among(`${work}## Runners\n- Update the actions before ${dayOf(-90)}\n`)).toContain(work.trim());
  });

  test('is what the last phase has left, and not what an earlier one had', () => {
    const index = among([4, 6].map((n) => section(`Phase ${n} remaining gaps`, 20)).join(''));
    expect(index.match(/^## Phase.*/gm)).toEqual(['## Phase 6 remaining gaps']);
  });

  test('is also in an entry of finished work that says what is left', () => {
    const tree = indexOf(170, {
      hookOf: (n) => (n > 20 ? 'hook' : n === 7 ? 'audit DONE, two leaks remaining' : 'audit DONE'),
    });
    const kept = entriesIn(fitted(tree).index);
    expect([1, 6, 7, 8].filter((n) => kept.includes(n))).toEqual([7]);
  });
});

describe('what only looks finished stays while a log can go:', () => {
  const log = `## Session log\n${numbered(12, (n) => `- ${dayOf(1)}: event number ${n}`)}\n`;

  test.for([
    ['a list of what to do', '### ✅ DO:\n- Write the test first\n- Ask before a large change\n'],
    ['a checklist', '## Review checklist\n1. ✅ Check the types\n2. ✅ Check the tests\n3. ✅ Ask the user\n'],
    ['a convention', `## Streams (R27 — completed ${dayOf(90)})\n- Use \`toList()\` in place of a collector.\n`],
    ['a heading with "log" in a name from the code', '## console.log (HIGH)\n- The error page is the exception\n'],
  ])('%s', ([, text]) => {
    expect(fitted(`${text}\n${section('Rules', 148)}${log}${section('Completed', 4)}`).index).toContain(text.trim());
  });
});

test('stars on most of an index pin nothing, and a pin among them still does', () => {
  const starred = numbered(170, (n) => `- ${n === 9 ? '📌' : '★'} ${dayOf(200 - n)}: event number ${n}`);
  const { index } = fitted(`${starred}\n${section('Overview', 10)}`);
  for (const text of [section('Overview', 10).trim(), '📌']) expect(index).toContain(text);
});

test('dated decisions are no log', () => {
  const dated = (heading, age) =>
    `## ${heading}\n${numbered(15, (n) => `- ${dayOf(age)}: ${heading} has part ${n}`)}\n`;
  const { moved } = fitted(section('Rules', 132) + dated('Decisions', 60) + dated('Queue', 30));
  expect(moved.match(/^## .*/gm)).toEqual(['## Queue']);
});

test('one ban in the list of a report stays without the rest of that list', () => {
  const results = numbered(14, (n) => `- OrderService${n}Test: fixed in 4c1b35${n % 10}, ${n}/12 tests passed`);
  const report = `## Test run, phase 2 (${dayOf(40)}) — DONE\nResults:\n${results}- Never run them on prod.\n`;
  expect(fitted(section('Rules', 150) + report).index).toMatch(/\nResults:\n- Never run them on prod\.$/);
});

test('a long wrapped paragraph is not cut inside a sentence', () => {
  const sentence = (n) =>
    `Step ${n} of the run went through the whole of the queue and then it\nwas handed to the worker that is known to everyone here as\n` +
    `the last resort, which then wrote its long and detailed report\nREPORT-${n} to the disk.\n`;
  for (const rules of [140, 141, 142, 143]) {
    const { index, moved } = fitted(
      `${section('Rules', rules)}## Session log\n${numbered(9, sentence).replaceAll('\n\n', '\n')}`,
    );
    expect(
      numbered(9, sentence)
        .split('\n\n')
        .filter((own) => ![index, moved].some((text) => text.includes(own.trim()))),
    ).toEqual([]);
  }
});

describe('age', () => {
  test.for([
    ['oldest first', (n) => 221 - n],
    ['newest first', (n) => n],
  ])('is that of the dates in a log that has the %s', ([, ageOf]) => {
    const { index } = fitted(numbered(220, (n) => `- ${dayOf(ageOf(n))}: event of age ${ageOf(n)}.`));
    const ages = [...index.matchAll(/of age (\d+)\./g)].map(([, age]) => Number(age));
    expect([ages.length, Math.max(...ages)]).toEqual([159, 159]);
  });

  test.for(['Mar 3, 2026', '3 March 2026', '03.03.2026', '2026/03/03', '2026年3月3日', 'Mar 3'])(
    'is read from %j',
    (date) => {
      const log = numbered(160, (n) => `- ${dayOf(n % 50)}: event number ${n}`);
      const early = `- ${date}: ${'the first event of all, '.repeat(8)}\n`.repeat(2);
      expect(fitted(log + early).index).not.toContain(`- ${date}`);
    },
  );

  test('goes by the times of files only where nothing else tells', () => {
    const tree = indexOf(300, {
      hookOf: (n) => (n === 1 ? `decided on ${dayOf(0)}` : n === 300 ? `decided on ${dayOf(900)}` : 'hook'),
    });
    const times = Object.fromEntries(Object.keys(tree).map((name, n) => [name, NOW - (500 - n) * DAY]));
    const kept = entriesIn(fitted(tree, { times }).index);
    expect([1, 100, 200, 299, 300].filter((n) => kept.includes(n))).toEqual([1, 200, 299]);
  });

  test("goes by Claude Code's stamps where a copy has reset the files' times", () => {
    const tree = indexOf(300);
    for (let n = 1; n <= 300; n++)
      tree[`memory/n${n}.md`] = note(`n${n}`).replace('  type', `  modified: ${dayOf(n)}T00:00:00.000Z\n  type`);
    const kept = entriesIn(fitted(tree).index);
    expect([1, 100, 200, 300].filter((n) => kept.includes(n))).toEqual([1, 100]);
  });

  test('is not told by position: the top and the end of a plain list both stay', () => {
    expect(entriesIn(fitted(indexOf(250)).index)).toEqual(expect.arrayContaining([1, 2, 249, 250]));
  });

  test('ends work in progress that later dates have left far behind', () => {
    const work = (age) => section(`Rollout — in progress (${dayOf(age)})`, 20);
    const recent = `## Notes\n${numbered(10, (n) => `- As of ${dayOf(n)} the queue is shard ${n}`)}`;
    const stays = (age) =>
      fitted(plain.replace('## Mail', `${work(age)}## Mail`) + recent).index.includes('## Rollout');
    expect([stays(2), stays(120)]).toEqual([true, false]);
  });
});

test('pins, user and feedback notes stay, and superseded notes and dated logs go', () => {
  const tree = indexOf(163, { typeOf: (n) => (n === 80 ? 'user' : n === 81 ? 'feedback' : 'project') });
  tree['memory/n1.md'] = note('n1').replace('metadata:', 'superseded_by: n5\nmetadata:');
  tree['memory/MEMORY.md'] = tree['memory/MEMORY.md']
    .replace('- [Title 82]', '- 📌 [Title 82]')
    .replace('hook 2\n', 'SHIPPED in the spring\n')
    .replace('- [Title 3]', '- ✅ [Title 3]')
    .replace('hook 4\n', 'superseded by the new one\n');
  const { moved } = fitted(tree);
  expect(entriesIn(moved)).toEqual([1, 2, 3, 4]);
  const more = Object.fromEntries(
    Object.entries(indexOf(200, { first: 200 })).map(([name, text]) => [name, (tree[name] ?? '') + text]),
  );
  expect(entriesIn(fitted({ ...tree, ...more }).index)).toEqual(expect.arrayContaining([80, 81, 82]));
});

test('the title, its introduction and a Pinned section stay', () => {
  const { index } = fitted(`# Shop\n\nRead this first.\n\n## Pinned\n- keep me\n\n## Log\n${numbered(300)}`);
  expect(index).toMatch(/^# Shop\n\n- \[More: .*\n\nRead this first\.\n\n## Pinned\n- keep me\n\n## Log\n- entry \d+/);
});

test('"Feedback widget" is a feature, and no section of feedback', () => {
  const { index } = fitted(`${section('Feedback', 100)}${section('Feedback widget', 100)}`);
  expect(index).toContain(section('Feedback', 100));
});

test('the preview says so if even rules have to move', () => {
  expect(fitted(numbered(170, (n) => `- Never do thing ${n}.`)).plan.notes).toContain(
    'What moves includes 11 rules or current items.',
  );
});

describe('many dated sections', () => {
  const dated = FILLER.map((name, at) =>
    section(`${name} - ${at < 6 ? 'Feb' : 'Mar'} 2026`, 20).replace('## ', '### '),
  );

  test('leave before undated facts, also under a heading for rules and with a month alone for a date', () => {
    const [facts, places] = [section('Shipping', 10), section('File Locations', 10)];
    const { index } = fitted(`# Memory\n\n## Conventions\n- Use tabs.\n\n${dated.join('')}${facts}${places}`);
    for (const text of ['- Use tabs.', facts.trim(), places.trim(), '### Chat - Mar 2026'])
      expect(index).toContain(text);
    expect(index.match(/^### .* Feb/gm).length).toBeLessThan(6);
  });

  test('stay longer if they are lessons', () => {
    const under = (heading, sections) => `## ${heading}\n\n${sections.join('')}`;
    const { index } = fitted(`# Memory\n\n${under('Lessons', dated.slice(0, 2))}${under('Work', dated.slice(2))}`);
    expect(index.match(/^### \w+/gm).slice(0, 2)).toEqual(['### Billing', '### Search']);
  });
});

test('a long example in source code leaves before the words around it, and a block of commands does not', () => {
  const fence = (language) => `\`\`\`${language}\n${numbered(12, (n) => `step${n} ${language}`)}\`\`\`\n`;
  const around = (language) => `## On ${language}\nThe ${language} part has a helper.\n${fence(language)}\n`;
  const { index, moved } = fitted(
    `${plain.slice(0, plain.indexOf('## Maps'))}${section('Rules', 3)}${around('sh')}${around('ts')}`,
  );
  expect([index.includes('The ts part has a helper.'), index.includes(fence('sh'))]).toEqual([true, true]);
  expect(moved).toContain(fence('ts'));
});

describe('blank lines', () => {
  const airy = (name) => section(name, 18).replace('\n', '\n\n');
  const text = `# Memory\n\n${FILLER.map(airy).join('')}`;

  test('go before a fact does, but for the one above a heading', () => {
    const { plan, index } = fitted(text);
    expect([plan.changes.length, linesOf(index)]).toEqual([1, linesOf(text)]);
    expect(index).toContain('\n\n## Search\n- The search part');
  });

  test('above headings go only before lines that would be missed', () => {
    const rules = FILLER.map((name) => section(`${name} rules`, 18)).join('');
    const example = `## Output\n\`\`\`ts\n${numbered(20, (n) => `renderRow${n}(itemList, ${n});`)}\`\`\`\n`;
    const tight = fitted(`${rules}${section('Conventions', 4)}`);
    expect([tight.moved, tight.index.includes('\n\n')]).toEqual(['', false]);
    const airy = fitted(rules.slice(0, rules.indexOf('## Chat')) + section('Conventions', 4) + example);
    expect([airy.moved.includes('renderRow'), airy.index.includes('\n\n## Search')]).toEqual([true, true]);
  });

  test('stay if moving a log is enough, and in a section that is kept', () => {
    const withLog = `${text.slice(0, text.indexOf('## Chat'))}${airy('Session log')}`;
    expect(fitted(withLog).index).toContain('## Search\n\n');
    expect(fitted(text, { keep: ['Search'] }).index).toContain('## Search\n\n');
  });

  test('stay after a block of HTML, which only they end', () => {
    const html = '<details>\n<summary>More</summary>\n</details>\n\n```sh\nmake\n```\n\n';
    expect(fitted(text.replace('## Billing', `## Overview\n\n${html}## Billing`)).index).toContain(
      '</details>\n\n```sh',
    );
  });
});
