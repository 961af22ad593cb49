import { posix } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Refusal } from '../../../src/core/refusal';
import { effort } from '../../support/effort';
import { HOME, MEMORY, PROJECT } from '../../support/memoryDisk';
import { applied, byPath, planOn, undone } from '../../support/plans';
import { memories } from '../../support/randomMemory';
import { type Link, readLinks } from './linkReader';

const OTHER = `${HOME}/other`;
const MEMORIES = [MEMORY, `${HOME}/.claude/projects/-home-u-other/memory`];
/** Both projects have notes of these names, with different facts. */
const NAMES = ['db.md', 'cache.md', 'my notes (1).md', 'sub/deep.md'];
const INSTRUCTIONS = [
  `${HOME}/.claude/CLAUDE.md`,
  `${PROJECT}/CLAUDE.local.md`,
  `${PROJECT}/CLAUDE.md`,
  `${OTHER}/.claude/rules/r.md`,
];

const encoded = (path) => encodeURI(path).replaceAll('(', '%28').replaceAll(')', '%29');
const stem = (path) => posix.basename(path, '.md');
/** Each takes the path from the link's file, the whole path, and a number. */
const ANYWHERE = [
  (path) => `[the note](${encoded(path)})`,
  (path) => `[the note](./${encoded(path)}#part "A title")`,
  (path) => `[the note](<${path}>)`,
  (path) => `[${posix.basename(path)}](${encoded(path)}:12)`,
  (path) => `<a href="${encoded(path)}">the note</a>`,
  (_, whole) => `[the note](${encoded(whole.replace(HOME, '~'))})`,
  (_, whole) => `[the note](${encoded(whole)})`,
  (path, _, n) => `[the note][r${n % 2}x${n}]\n\n[r${n % 2}x${n}]: ${encoded(path)}`,
];
const IN_MEMORY = [
  ...ANYWHERE,
  (path) => `[[${stem(path)}]]`,
  (path) => `[[${stem(path)}|an alias]]`,
  (path) => `\`${path}\``,
];
const IN_INSTRUCTIONS = [
  ...ANYWHERE,
  (path) => `@${path.replaceAll(' ', '\\ ')}`,
  (_, whole) => `@${whole.replace(HOME, '~').replaceAll(' ', '\\ ')}`,
];
const ENTRIES = [
  (link) => `- ${link} — a summary`,
  (link) => `- ${link} — a summary\n  - A nested fact`,
  (link) => `\n## Section of its own\n\n- ${link} — a summary\n\n## More`,
  (link) => `\n| Note | Summary |\n| --- | --- |\n| ${link} | a summary |\n`,
];

/** Two projects whose notes, indexes and instruction files link each other. `pick` makes every choice. */
function projects(pick: (count: number) => number): Record<string, string> {
  const files = {
    [`${HOME}/.claude.json`]: JSON.stringify({ projects: { [PROJECT]: {}, [OTHER]: {} } }),
    [`${PROJECT}/docs/guide.md`]: 'Fact F99.\n',
  };
  const one = (list) => list[pick(list.length)];
  let labels = 0;
  const factOf = (memory, name) => `F${MEMORIES.indexOf(memory)}${NAMES.indexOf(name)}`;
  const line = (holder, spellings, memory, name, fact = factOf(memory, name)) => {
    const whole = posix.join(memory, name);
    return `L${++labels}_to_${fact}: ${one(spellings)(posix.relative(posix.dirname(holder), whole), whole, labels)}`;
  };
  for (const memory of MEMORIES) {
    for (const name of NAMES) {
      const path = `${memory}/${name}`;
      const others = NAMES.filter((other) => other !== name);
      const related = one(others.filter((other) => !other.includes(' ')));
      files[path] = [
        `---\nname: ${stem(name)}\ndescription: About it\nrelated_L${++labels}_to_${factOf(memory, related)}: ${stem(related)}\n---`,
        `Fact ${factOf(memory, name)}.`,
        ...[0, 1, 2].map(() => line(path, IN_MEMORY, memory, one(others))),
        `${line(path, ANYWHERE, PROJECT, 'docs/guide.md', 'F99')}\n`,
      ].join('\n\n');
    }
    const index = `${memory}/MEMORY.md`;
    const entries = NAMES.map((name) =>
      one(ENTRIES)(line(index, [ANYWHERE[0], ANYWHERE[1], ANYWHERE[2]], memory, name)),
    );
    const prose = [0, 1].map(() => `\nA sentence with more to it, ${line(index, IN_MEMORY, memory, one(NAMES))}\n`);
    const filler = pick(4) === 0 ? Array.from({ length: 190 }, (_, n) => `- Did thing ${n} on 2025-01-02`) : [];
    files[index] = ['# Memory\n', ...entries, ...prose, '## Log\n', '- One line', ...filler, ''].join('\n');
  }
  for (const path of INSTRUCTIONS) {
    const memory = MEMORIES[Number(path.startsWith(OTHER))];
    files[path] = `${[0, 1].map(() => line(path, IN_INSTRUCTIONS, memory, one(NAMES))).join('\n\n')}\n`;
  }
  const eol = one(['\n', '\r\n']);
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replaceAll('\n', eol)]));
}

const isNote = (path) => /\/(?:memory|personal)\/.*\.md$/.test(path) && !/\/(?:MEMORY|more-[^/]*)\.md$/.test(path);
const isArchived = (path) => path.includes('/.archive/');
const isList = (path) => /\/(?:MEMORY|more-[^/]*)\.md$/.test(path);
const isShared = (path) => [PROJECT, OTHER].some((root) => path.startsWith(`${root}/`)) && !path.endsWith('.local.md');
const OF_THIS_MACHINE = /-home-u-|\/home\/u\/|~\/|\.\.\/(?:p|other)\//;
/** Only such a link may come to spell a path of this machine. An import has no other way to be written. */
const isLocal = ({ holder, line }: Link) => holder.endsWith('.local.md') || line.includes('@');

function operationFor(kind: string, files: Record<string, string>, pick: (count: number) => number) {
  const one = (list) => list[pick(list.length)];
  const notes = Object.keys(files).filter(isNote).sort();
  const note = one(notes.filter((path) => isArchived(path) === (kind === 'restore')));
  if (!note) return undefined;
  const beside = notes.filter((path) => path !== note && !isArchived(path) && path.slice(0, 40) === note.slice(0, 40));
  const to = note.startsWith(MEMORY) ? OTHER : PROJECT;
  const selection = () => {
    const path = one([note, ...INSTRUCTIONS]);
    const lines = files[path].split('\n');
    const line = one([...lines.keys()].filter((at) => /^L\d+_to_[^@]*$|^\[r/.test(lines[at]))) ?? 0;
    return { path, range: { start: { line, character: 0 }, end: { line: line + 1, character: 0 } } };
  };
  const name = () => one(['db', 'cache', 'deep', 'new name', 'sub/inner', 'a/b/c']);
  const args = {
    newNote: () => ({ title: name(), type: 'project', body: 'Something new.' }),
    rename: () => ({ note, name: name() }),
    merge: () => ({ note, into: one(beside) ?? note }),
    move: () => ({ note, to }),
    copy: () => ({ note, to }),
    promote: () => ({ note, to: one(['project', 'local', 'user', 'rule', 'user-rule', 'personal']) }),
    extractNote: () => ({ selection: selection(), title: name(), type: 'project' }),
    extractRule: () => ({ selection: selection(), title: name(), paths: ['**/*.md'] }),
    pin: () => ({ entry: { path: note } }),
    fit: () => ({}),
    relink: () => ({ from: MEMORIES[1] }),
  };
  return { op: kind, ...(args[kind]?.() ?? { note }) };
}

/** The reasons for which a link may stop being one. An import has no words to leave, and stays. */
function isExcused({ state, holder, line, fact }: Link, op: string, files: Record<string, string>): boolean {
  if (state === 'wrong') return false;
  // An @ in a note loads nothing, and Promote keeps it so.
  if (line.includes('\\@')) return true;
  const isLeft = state === 'words' || line.includes('@');
  const isSelf = files[holder].includes(`Fact ${fact}.`);
  return isLeft && (op === 'delete' || isShared(holder) || (state === 'words' && (isList(holder) || isSelf)));
}

const KINDS = [
  ...['archive', 'restore', 'move'].flatMap((kind) => [kind, kind]),
  ...[
    'newNote',
    'rename',
    'merge',
    'copy',
    'promote',
    'extractNote',
    'extractRule',
    'delete',
    'pin',
    'fit',
    'relink',
    'undo',
  ],
];
const choices = fc.infiniteStream(fc.nat(9999));
const picker = (stream) => (count) => stream.next().value % Math.max(1, count);

test('no series of operations leaves a link dead that was alive, leading to another note, or true on one machine only', () => {
  const made = new Set<string>();
  fc.assert(
    fc.property(
      fc.noBias(choices),
      fc.array(fc.constantFrom(...KINDS), { minLength: 6, maxLength: 12 }),
      (stream, kinds) => {
        const pick = picker(stream);
        let files = projects(pick);
        expect(readLinks(files).filter(({ state }) => state !== 'true')).toEqual([]);
        const past = [];
        const wasBound = new Set<string>();
        const told: unknown[] = [];
        for (const kind of kinds) {
          if (kind === 'undo') {
            const { plan, before = files } = past.pop() ?? {};
            if (plan) expect(undone(files, plan)).toEqual(before);
            files = before;
            told.push('undo');
            made.add(kind);
            continue;
          }
          const operation = operationFor(kind, files, pick);
          let plan;
          try {
            plan = operation && planOn(files, operation);
          } catch (error) {
            if (!(error instanceof Refusal)) throw error;
          }
          if (!plan?.changes.length) continue;
          const before = files;
          files = applied(files, plan);
          past.push({ plan, before });
          told.push(operation);
          made.add(kind);

          const lost = new Set(readLinks(before).flatMap(({ label, state }) => (state === 'true' ? [] : label)));
          const fresh = readLinks(files).filter(({ label, state }) => state !== 'true' && !lost.has(label));
          expect(
            fresh.filter((link) => !isExcused(link, kind, files)),
            JSON.stringify(told),
          ).toEqual([]);
          if (fresh.some(({ state, line }) => state === 'dead' && line.includes('@')))
            expect(plan.notes.join(), JSON.stringify(told)).toMatch(/import/i);
          const loaded = readLinks(files).filter(({ holder }) => isList(holder) && !isArchived(holder));
          expect(
            loaded.filter(({ line }) => line.includes('.archive/')),
            JSON.stringify(told),
          ).toEqual([]);
          const bound = (tree) => readLinks(tree).filter(({ spelling }) => OF_THIS_MACHINE.test(spelling));
          for (const { label } of [...bound(before), ...readLinks(before).filter(isLocal)]) wasBound.add(label);
          expect(
            bound(files).filter((link) => !wasBound.has(link.label) && !isLocal(link)),
            JSON.stringify(told),
          ).toEqual([]);
          const homeward = (tree) =>
            readLinks(tree).filter(
              ({ holder, target = '', state }) =>
                isShared(holder) && state === 'true' && /\.claude\/projects|\.memlens/.test(target),
            );
          const known = new Set(homeward(before).map(({ label }) => label));
          expect(
            homeward(files).filter(({ label }) => !known.has(label)),
            JSON.stringify(told),
          ).toEqual([]);
        }
      },
    ),
    { ...effort(25), endOnFailure: true },
  );
  expect([...made].sort()).toEqual([...new Set(KINDS)].sort());
});

/** Archives some notes and restores them, with the steps in an order that `pick` chooses. */
function thereAndBack(original, notes: readonly string[], pick: (count: number) => number) {
  let files = original;
  const waiting = [...new Set(notes.slice(0, 5).map(() => notes[pick(notes.length)]))];
  const archived: string[] = [];
  while (waiting.length + archived.length > 0) {
    const restores = waiting.length === 0 || (archived.length > 0 && pick(3) === 0);
    const [note] = restores ? archived.splice(pick(archived.length), 1) : waiting.splice(0, 1);
    if (!restores) archived.push(note);
    files = applied(files, planOn(files, { op: restores ? 'restore' : 'archive', note }));
  }
  return files;
}

test('archiving and restoring in any order gives back every spelling of a link', () => {
  fc.assert(
    fc.property(fc.noBias(choices), (stream) => {
      const original = projects(picker(stream));
      expect(thereAndBack(original, NAMES, picker(stream))).toEqual(original);
    }),
    { ...effort(15), endOnFailure: true },
  );
});

test('archiving and restoring in any order gives back every shape of an index', () => {
  fc.assert(
    fc.property(memories({ maxLength: 10 }), fc.noBias(choices), ({ tree, notes }, stream) => {
      expect(thereAndBack(byPath(tree), notes, picker(stream))).toEqual(byPath(tree));
    }),
    { ...effort(40), endOnFailure: true },
  );
});
