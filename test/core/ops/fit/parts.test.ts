import { describe, expect, test } from 'vitest';
import { numbered } from '../../../support/memoryDisk';
import { fitted, section } from './fitted';

/** Fits the text below rules of every size at which some of it has to go, and gives what stays of it each time. */
function remainsOf(text, { from, to }) {
  return Array.from({ length: to - from + 1 }, (_, at) => {
    const { index } = fitted(`${section('Rules', from + at)}${text}`);
    return index.split(/of the whole\n*/).at(-1);
  });
}

const results = (count) => numbered(count, (n) => `- OrderService${n}Test: ${n}/12 tests passed`);
const report = (line, count = 12) => `## Test run (2026-03-01) — DONE\n${results(count)}${line}\n`;
const afterReport = (line, count) =>
  fitted(section('Rules', 152) + report(line, count) + section('Session log', 9)).index;

describe('of a report that moves', () => {
  test.for([
    '- The parser gives an empty list, never raises.',
    '- The fallback had NEVER run on a real queue.',
    '- The handlers set a flag, but they do NOT call the parent.',
    '- The toolbar was moved up — always visible now.',
    '- Next steps and outlook, in chapter 9',
    '- SPEC-31: a dialog for incomplete orders',
  ])('%j goes too', (line) => {
    expect(afterReport(line)).not.toContain(line);
  });

  test.for([
    '- Deploy from main, never on a Friday.',
    '- Commit the hashes, never secrets.',
    '- It never raises, so do not wrap it.',
    '- Next step: remove the old flag',
  ])('%j stays', (line) => {
    expect(afterReport(line)).toContain(line);
  });

  test('a ban keeps the few lines that explain it', () => {
    const short = report('- Do NOT run them again.', 3);
    expect(fitted(section('Rules', 149) + short + section('Session log', 9)).index).toContain(short.trim());
  });

  test('those lines push no rule out of view', () => {
    const { index, moved } = fitted(section('Rules', 152) + report('- Do NOT run them again.', 7));
    expect(index).toContain('Do NOT run them again.');
    expect(moved.match(/^- .*/gm)).toEqual(results(7).trim().split('\n'));
  });
});

test('outside a report, what an agent never does is a rule', () => {
  const role = `${section('Kiln', 12).trim()}\n- The reviewer reads the diff, and NEVER runs the deploy.\n`;
  expect(fitted(section('Rules', 155) + role).index).toContain('NEVER runs the deploy');
});

test('a remark on an example moves with it', () => {
  const example = `\`\`\`ts\n${numbered(12, (n) => `renderRow${n}(itemList, ${n});`)}\`\`\`\n`;
  const { index, moved } = fitted(
    `${section('Rules', 150)}## Rows\nRows are drawn once.\n\n${example}\nThis saves a pass.\n`,
  );
  expect([index.endsWith('Rows are drawn once.'), moved.includes(`${example}\nThis saves a pass.`)]).toEqual([
    true,
    true,
  ]);
});

test('the labelled lists of a short section stay or move together', () => {
  const lists = ['Inputs', 'Commands', 'Figures'].map((name) => section(name, 4).replace(/## (.*)/, '**$1:**'));
  const text = `## Kiln\n${lists.join('')}`.replaceAll('of the whole', 'of it');
  const counts = remainsOf(text, { from: 144, to: 150 }).map((own) => own.match(/^\*\*/gm)?.length ?? 0);
  expect(counts.filter((count) => count !== 0 && count !== 3)).toEqual([]);
  expect(counts.at(-1)).toBe(0);
});

test('in a long section, a list that is wanted stays while the labels above it leave', () => {
  const label = (name, lines) => `**${name}:**\n${lines}\n`;
  const runs = ['Orders', 'Billing', 'Search'].map((name) => label(name, results(7).replaceAll('Order', name)));
  const commands = label(
    'Commands',
    numbered(3, (n) => `- Run \`npm run step${n}\` before a commit`),
  );
  const { index } = fitted(`${section('Rules', 145)}## Kiln\n${runs.join('')}${commands}`);
  expect([index.includes('npm run step3'), index.includes('SearchService')]).toEqual([true, false]);
});

test('a long procedure whose steps are sections loses them from its end', () => {
  const names = ['Results', 'Kiln', 'Commands', 'Figures', 'Paths', 'Loom'];
  const steps = names.map((name, at) => `#${section(`${at + 1}. ${name}`, 6)}`).join('');
  const text = `## Release procedure\n${steps}`.replaceAll('of the whole', 'of it');
  for (const own of remainsOf(text, { from: 128, to: 132 })) {
    const kept = own.match(/(?<=^### )\d/gm).join('');
    expect(kept).toBe('12345'.slice(0, kept.length));
  }
});

test('a line between two days of a log leaves with the day above it', () => {
  const log = numbered(9, (n) => `- 2026-03-0${n}: the kiln was fired\n- The same run filled shelf ${n}`);
  const { index } = fitted(`${section('Rules', 146)}## Kiln\n${log}`);
  const days = index.match(/(?<=2026-03-0)\d(?=:)/g);
  expect([days.length < 9, index.match(/(?<=shelf )\d/g)]).toEqual([true, days]);
});

test('of sections with one name, the oldest leaves first, though it is on top', () => {
  const reviews = [1, 2, 3].map((day) => section(`Known patterns (review ${'abc'[day - 1]}, 2026-03-0${day})`, 10));
  const { moved } = fitted(reviews.join('') + section('Rules', 130));
  expect(moved.match(/^## .*/gm)).toEqual(['## Known patterns (review a, 2026-03-01)']);
});

test('a short checklist is not parted from the line below it', () => {
  const text = '## Ready to ship\n- ✅ Types\n- ✅ Lint\n- ✅ Build\n\nAll three hold for the shop today.\n';
  for (const own of remainsOf(`${text}\n${report('', 6)}`, { from: 148, to: 157 }))
    expect(own.includes('✅ Lint')).toBe(own.includes('All three hold'));
});

test('a sentence that is wrapped in front of a plus sign is not parted there', () => {
  const work =
    'The kiln port is small, and its effort is wiring\n+ tests, which were merged on 2026-03-01 in PR #12.\n';
  const others = numbered(8, (n) => `\nThe loom part ${n} was merged on 2026-02-0${n} in PR #${n}.`);
  for (const own of remainsOf(`## Projects\n${work}${others}`, { from: 146, to: 158 }))
    expect(own.includes('+ tests')).toBe(own.includes('effort is wiring'));
});

test('✅ is no finished work where ❌ says what a thing does not do', () => {
  const effects = (mark) => numbered(3, (n) => `- ${mark} Affects \`userRank${n}\` in LeagueService${n}`);
  const mode = (name, mark) =>
    `### ${name}\n${numbered(6, (n) => `- Its part ${n} is in ${name}Handler`)}${effects(mark)}\n`;
  const text = `## Modes\n${mode('Public', '✅')}${mode('Private', '❌')}`;
  for (const own of remainsOf(text, { from: 137, to: 142 }))
    expect(own.includes('✅ Affects')).toBe(own.includes('PublicHandler'));
});

test('a long list is not left with one or two lines', () => {
  const text = section('Kiln', 16).replaceAll('of the whole', 'of it');
  const counts = remainsOf(text, { from: 148, to: 157 }).map((own) => own.match(/^- The kiln/gm)?.length ?? 0);
  expect([counts[0] > 2, counts.at(-1), counts.filter((count) => count === 1 || count === 2)]).toEqual([true, 0, []]);
});

describe('a long table', () => {
  const rows = numbered(
    60,
    (n) => `| ${n === 9 ? 'DESIGN.md' : `word${'abcdef'[n % 6]}${'z'.repeat(n / 6)}`} | owner |`,
  );
  const table = `## Owners\n| Word | Owner |\n| - | - |\n${rows}`;
  const rowsAfter = (rules) => fitted(section('Rules', rules) + table).index.match(/^\| .* owner \|$/gm) ?? [];

  test('loses only its last rows while most of it can stay', () => {
    const kept = rowsAfter(105);
    expect([kept.length > 40, kept]).toEqual([true, rows.split('\n').slice(0, kept.length)]);
  });

  test('moves whole once most of it has to', () => {
    expect(rowsAfter(135)).toEqual([]);
  });
});

test('a status that lists what remains stays whole, though a phase in it is nearly complete', () => {
  const status = `## Phase status
- **Phase 6**: ~85% complete
  - Done: templates and quizzes
  - Remaining: videos
- **Phase 7**: guides
`;
  const places = `## Modules\n${numbered(8, (n) => `- Part${n}: \`src/part${n}/\``)}`;
  const { index } = fitted(section('Rules', 145) + places + status + section('Session log', 30));
  expect(index).toContain(status.trim());
});

test('a pointer has "more on" a name that a section in view has too, and has it once', () => {
  const text = section('Rules', 100) + ['A', 'B', 'C'].map((batch) => section(`Batch notes: ${batch}`, 40)).join('');
  expect(fitted(text).index).toContain(') — more on Batch notes. Open it');
});
