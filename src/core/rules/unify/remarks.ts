// What the owner should know of a result, and cannot see in the diff.
import { groupBy } from '../../lists';
import { readText, type World } from '../../model/world';
import { firstInWords, inWords } from '../../text/figures';
import { Lines } from '../../text/spans';
import { namesAnyAgent } from '../agentNames';
import { SHARED_NAME } from './copies';
import { type Document, mentionsOf, namePattern, readDocument, statementsOf, syncNotesOf } from './document';
import { isToolsBlock, type Passage } from './outline';
import type { FolderResult } from './unifyFolder';

const MAX_NAMED = 12;

/** One sentence for each reason. `left` has the name of each file, with its reason as a clause. */
export function leftRemarks(left: readonly (readonly [name: string, why: string])[]): string[] {
  return [...groupBy(left, ([, why]) => why)].map(([why, alike]) => {
    const [first, ...others] = alike.map(([name]) => name);
    const named = others.length > MAX_NAMED ? firstInWords(others, String) : inWords(others);
    return `${first} is left as it is${named && ` (and so ${others.length > 1 ? 'are' : 'is'} ${named})`}, because ${why}.`;
  });
}

/** One sentence for each kind of remark, however many folders it is about. */
export function changeRemarks(before: World, results: readonly FolderResult[]): string[] {
  const changing = results.filter(({ changed }) => changed.length > 0);
  const found = changing.map((result) => placesIn(before, result));
  const sentence = (kind: keyof Places, words: (names: string) => string): string[] => {
    const names = firstInWords([...new Set(found.flatMap((places) => places[kind]))], String);
    return names ? [words(names)] : [];
  };
  const keeping = changing.flatMap(({ folder, keeping: own }) =>
    [...own].map(([path, why]) => ({ name: folder.label(path), why })),
  );
  return [
    ...[...groupBy(keeping, ({ why }) => why)].map(
      ([why, alike]) =>
        `${firstInWords(alike, ({ name }) => name)} ${alike.length > 1 ? 'keep' : 'keeps'} the text that ${SHARED_NAME} lacks. Otherwise ${why}.`,
    ),
    ...sentence(
      'blocks',
      (names) =>
        `Another tool kept its block in ${names} as well as in ${SHARED_NAME}. Have it write only ${SHARED_NAME}, or the text will load twice.`,
    ),
    ...sentence(
      'syncNotes',
      (names) => `The files are no longer copies, so delete or reword what says that they are: ${names}.`,
    ),
    ...sentence('addressed', (names) => `More agents now get lines that name one of them: ${names}.`),
    ...sentence('mentions', (names) => `Check that what is said of the changed files is still true: ${names}.`),
  ];
}

/** Files, or lines of them, by their names from the top of the repository. */
type Places = Record<'blocks' | 'syncNotes' | 'addressed' | 'mentions', string[]>;

function placesIn(before: World, { folder, changed, widens }: FolderResult): Places {
  const { world } = folder;
  const shared = folder.shared();
  const linesOf = ({ source, path }: Document, passages: readonly Passage[]): string[] => {
    const lines = new Lines(source);
    return passages.map(({ start }) => `${folder.label(path)}:${lines.position(start).line + 1}`);
  };
  const blocksIn = (files: World, path: string): number =>
    readDocument(files, path).passages.filter(isToolsBlock).length;
  const keys = new Set(changed.flatMap((path) => readDocument(before, path).passages.map(({ key }) => key)));
  // A line that a copy had word for word is no news to that copy's agent.
  const addressed = statementsOf(shared).filter(({ key, text }) => widens && !keys.has(key) && namesAnyAgent(text));
  const notes = new Set(changed.flatMap((path) => syncNotesOf(shared, folder.named(path))));
  // A file's name in a block of code, such as a tree of folders, is never respelled.
  const inCode = (path: string): Passage[] => {
    const pattern = namePattern(shared, folder.named(path));
    return shared.passages.filter(({ kind, text }) => kind === 'code' && text.search(pattern) >= 0);
  };
  const mentions = changed
    .flatMap((path) => [...mentionsOf(shared, folder.named(path)), ...inCode(path)])
    .filter((one) => !notes.has(one));
  const remainders = changed.map((path) => readDocument(world, path));
  return {
    blocks: changed.filter((path) => blocksIn(world, path) < blocksIn(before, path)).map((path) => folder.label(path)),
    syncNotes: [
      ...linesOf(shared, [...notes]),
      ...remainders.flatMap((copy) => linesOf(copy, syncNotesOf(copy, folder.named()))),
    ],
    addressed: linesOf(shared, addressed),
    mentions: linesOf(shared, mentions),
  };
}

export function boldImportRemarks(before: World, after: World, path: string): string[] {
  const isBold = (world: World): boolean => readText(world, path)?.includes('**@') ?? false;
  return isBold(after) && !isBold(before)
    ? [
        'The import in CLAUDE.md is in bold, which Claude Code follows and Copilot does not. Copilot reads AGENTS.md anyway, and would get it twice.',
      ]
    : [];
}
