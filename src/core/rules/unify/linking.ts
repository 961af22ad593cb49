// How a copy reaches the shared file, in the spelling that its agents follow.
import { importLinks } from '../../model/importLinks';
import { spellImport } from '../../model/importSyntax';
import { readText, realOf, type World } from '../../model/world';
import { type Edit, replace } from '../../plan/edits';
import { findReferences } from '../../text/references';
import { importsOf, present } from '../hosts/reading';
import { type Copy, SHARED_NAME } from './copies';
import { type Document, importedBy, readDocument } from './document';
import type { Folder } from './folder';

/** Whether the file, or another of its agent's in the folder, imports the shared file, directly or not. */
export function isImported({ world, dir, sharedPath }: Folder, { path, host }: Copy): boolean {
  const shared = realOf(world, sharedPath);
  if (host === 'gemini-cli') return geminiImports(world, path).includes(shared);
  const own = present(world, world.paths.join(dir, 'CLAUDE.md'), world.paths.join(dir, '.claude', 'CLAUDE.md'));
  const direct = own.flatMap((read) => [realOf(world, read.path), ...importedBy(readDocument(world, read.path))]);
  const further = importsOf(world, present(world, ...direct)).map((read) => realOf(world, read.path));
  return [...direct, ...further].includes(shared);
}

/**
 * Copilot reads AGENTS.md and CLAUDE.md, and follows a plain import, so it would get the text twice. An import in bold is
 * followed by Claude Code alone.
 */
export function importLine(folder: Folder, { path, host }: Copy, isHidden: boolean): string {
  const way = folder.named().wayFrom(path);
  if (host === 'gemini-cli') return spellImport(`./${way}`);
  return isHidden ? `**${spellImport(way)}**` : spellImport(way);
}

/** The copies that Gemini CLI reads: its own, through a symlink too, and those that it imports. */
export function geminisAmong(world: World, copies: readonly Copy[]): Copy[] {
  const own = copies.filter(({ hosts }) => hosts.includes('gemini-cli'));
  const imported = own.flatMap(({ path }) => geminiImports(world, path));
  return copies.filter((copy) => own.includes(copy) || imported.includes(copy.path));
}

/** The copy whose import is to be in bold, if the repository has these `hosts`. */
export function copilotsAmong(
  world: World,
  root: string,
  hosts: readonly string[],
  copies: readonly Copy[],
): Copy | undefined {
  const copy = copies.find(({ path }) => path === world.paths.join(root, 'CLAUDE.md'));
  return copy && hosts.includes('copilot') && !geminisAmong(world, copies).includes(copy) ? copy : undefined;
}

/** Puts an import that was there already in bold if the shared file has changed since `before`, or Copilot would get the new text twice. */
export function hideImport(folder: Folder, before: World, { path }: Copy): void {
  const { world, sharedPath } = folder;
  if (readText(world, sharedPath) === readText(before, sharedPath)) return;
  const document = readDocument(world, path);
  const { source } = document;
  const plain = importLinks(world, path, source).filter(
    ({ target, start, end }) =>
      realOf(world, target) === realOf(world, sharedPath) &&
      /^\s*$/.test(source.charAt(start - 2) + source.charAt(end)),
  );
  folder.edit(
    document,
    plain.map(({ start, end, text }) => replace({ start: start - 1, end }, `**@${text}**`)),
  );
}

/** For an agent that reads the shared file by itself. Some of its other uses, such as reviews on a server, may not. */
export function pointerLine(folder: Folder, { path }: Copy): string {
  return `Follow the instructions in [${SHARED_NAME}](${folder.named().wayFrom(path)}).`;
}

/** Gemini CLI gets the shared file twice if its settings name it and its own file imports it, so a pointer takes that line's place. */
export function replaceImport(folder: Folder, file: Copy): void {
  const document = readDocument(folder.world, file.path);
  const shared = realOf(folder.world, folder.sharedPath);
  const lines = [...document.imports].filter(
    ([{ text }, targets]) => /^@\S+\s*$/.test(text) && targets.includes(shared),
  );
  folder.edit(
    document,
    lines.map(([{ head }]) => replace(head, `${pointerLine(folder, file)}\n`)),
  );
}

/** Puts backticks around each `@word` that is no file, since Gemini CLI replaces it with an error message. */
export function quotingMentions(world: World, document: Document): Edit[] {
  const { source, path, imports } = document;
  const importing = [...imports.keys()].map(({ head }) => head);
  return geminiMentions(world, source).flatMap(({ start, text }) => {
    const word = text.replace(/[.,;:!?)\]*_"']+$/, '').replace(/[^\x21-\x7e].*/, '');
    const exists =
      world.files.stat(world.paths.resolveWritten(world.paths.dirname(path), word.slice(1)))?.type === 'file';
    const isImport = exists && importing.some((span) => span.start <= start && start < span.end);
    return isImport || word.includes('`') ? [] : replace({ start, end: start + word.length }, `\`${word}\``);
  });
}

/** The real paths of the files that Gemini CLI imports from this one, directly or not. */
export function geminiImports(world: World, path: string, seen = new Set<string>()): string[] {
  for (const { text } of geminiMentions(world, readText(world, path) ?? '')) {
    const target = realOf(world, world.paths.resolveWritten(world.paths.dirname(path), text.slice(1)));
    if (!seen.has(target) && readText(world, target) !== undefined) geminiImports(world, target, seen.add(target));
  }
  return [...seen];
}

/** Gemini CLI takes all from an `@` to the next white space for a path, with any full stop or emphasis. */
function geminiMentions({ parser }: World, text: string): { start: number; text: string }[] {
  const mentions = text.includes('@') ? (parser.run(findReferences, text)?.mentions ?? []) : [];
  return mentions.filter(
    ({ start, text: word }) => /^[ \t\r\n]?$/.test(text.charAt(start - 1)) && /^@[./A-Za-z]/.test(word),
  );
}
