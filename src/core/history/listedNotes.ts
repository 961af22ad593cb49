// Which notes an index names. Unlike `noteReferences`, this needs no note to exist, so it can read any version.
import { OVERFLOW_DESCRIPTION, OVERFLOW_PREFIX, titleOf } from '../model/entries';
import { noteLinks } from '../model/noteLinks';
import { INDEX_NAME, looseName } from '../model/notes';
import type { World } from '../model/world';
import { fieldsEnd } from '../text/frontMatter';
import { splitLines } from '../text/lines';
import type { Paths } from '../text/paths';
import { findReferences } from '../text/references';
import { maskedPart, maskIn } from '../text/secrets';

/** Whether a file of a memory folder is its index, or one that Fit to Budget has moved entries to. */
export function isList(paths: Paths, memoryDir: string, path: string, read: () => string | null | undefined): boolean {
  const name = paths.basename(path);
  if (paths.dirname(path) !== memoryDir) return false;
  if (!name.startsWith(OVERFLOW_PREFIX)) return name === INDEX_NAME;
  const text = read() ?? '';
  return text.slice(0, fieldsEnd(text)).includes(OVERFLOW_DESCRIPTION);
}

/** A note's name in the one spelling that every way of naming it shares. Undefined for a file outside the folder. */
export function noteKey(paths: Paths, memoryDir: string, path: string): string | undefined {
  return paths.contains(memoryDir, path) ? looseName(paths.withSlashes(paths.relative(memoryDir, path))) : undefined;
}

/** For each line, the keys of the notes that it names. A bare file name counts only in a line without a link. */
export function notesByLine(world: World, path: string, text: string): string[][] {
  const { parser, paths } = world;
  const folder = paths.dirname(path);
  const { wikiLinks = [], fileNames } = parser.run(findReferences, text) ?? {};
  const linked = [
    ...noteLinks(world, path, text).map(({ start, target }) => ({ start, key: noteKey(paths, folder, target) })),
    ...wikiLinks.map(({ start, text: name }) => ({ start, key: looseName(name) })),
  ];
  const bare = (fileNames?.() ?? []).map(({ start, text: name }) => ({
    start,
    key: looseName(name.replace(/^(?:\.|.*\bmemory)\//, '')),
  }));
  const lines = splitLines(text);
  const bareByLine = byLine(lines, bare);
  return byLine(lines, linked).map((keys, at) => (keys.length > 0 ? keys : (bareByLine[at] ?? [])));
}

export function notesNamedIn(world: World, path: string, text: string): Set<string> {
  return new Set(notesByLine(world, path, text).flat());
}

/** What an index calls a note, if that is more than its file's name. */
export function listedTitle(world: World, path: string, text: string, key: string): string | undefined {
  const entries = world.parser.remember(listedTitle, text, () => {
    const lines = splitLines(text);
    return new Map(
      notesByLine(world, path, text)
        .map(([first], at) => [first, lines[at] ?? ''] as const)
        .reverse(),
    );
  });
  const line = entries.get(key) ?? '';
  const title = line.includes('](') ? titleOfLine(text, line) : '';
  return title === '' || /\.md$/i.test(title) ? undefined : title;
}

/** What some lines of a text are called. A secret may show only by the lines around it, so it is masked in its place. */
export function titleOfLine(text: string, line: string): string {
  const start = text.indexOf(line);
  return titleOf({ text: start < 0 ? maskIn(line) : maskedPart(text, { start, end: start + line.length }) });
}

function byLine(lines: readonly string[], names: readonly { start: number; key?: string }[]): string[][] {
  const sorted = names.toSorted((a, b) => a.start - b.start);
  let [end, next] = [0, 0];
  return lines.map((line) => {
    const first = next;
    end += line.length;
    while ((sorted[next]?.start ?? Infinity) < end) next++;
    return sorted.slice(first, next).flatMap(({ key }) => key ?? []);
  });
}
