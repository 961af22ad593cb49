import type { Context } from '../model/context';
import { importsInText, resolveImport, spellImport } from '../model/importSyntax';
import { displayPath } from '../model/locations';
import type { Memory } from '../model/memory';
import { noteLinks } from '../model/noteLinks';
import { looseName, type Note } from '../model/notes';
import type { Draft } from '../plan/draft';
import { replace } from '../plan/edits';
import { Refusal } from '../refusal';
import { findReferences } from '../text/references';
import { yamlText } from '../text/yamlText';
import { retarget, rewriteReferences } from './links';
import { noteName } from './names';

/** Returns the new path. The `name` in the front matter follows if it was the file's name. */
export function renameNote(draft: Draft, context: Context, memory: Memory, note: Note, typed: string): string {
  const { world } = draft;
  const { paths } = world;
  const name = noteName(typed);
  const to = paths.join(memory.dir, name);
  if (to === note.path) return to;
  if (draft.exists(to)) throw new Refusal('name-taken', `${name} already exists. Choose another name.`);
  const nameFollows = note.title !== undefined && looseName(note.title) === looseName(paths.basename(note.path));

  rewriteReferences(draft, memory, note.path, (reference, from) => {
    const byName = reference.form === 'wiki' || reference.form === 'field';
    const stillResolves = byName && !nameFollows && looseName(reference.text) === looseName(note.title ?? '');
    return stillResolves ? undefined : retarget(world, reference, from, to);
  });
  updateInstructions(draft, context, note.path, to);
  draft.move(note.path, to);
  if (typeof note.content === 'string' || !note.content.validUtf8) return to;

  const { text } = note.content;
  const { start = 0, end = 0 } = note.frontMatter?.yaml ?? {};
  const value = nameFollows ? /^name:[ \t]*(.*?)[ \t]*\r?$/dm.exec(text.slice(start, end))?.indices?.[1] : undefined;
  const changesFolder = paths.dirname(to) !== paths.dirname(note.path);
  draft.edit(to, [
    ...(value
      ? [
          replace(
            { start: start + value[0], end: start + value[1] },
            yamlText(paths.basename(to).slice(0, -'.md'.length)),
          ),
        ]
      : []),
    ...noteLinks(world, note.path, text)
      .filter((link) => link.target === note.path || (changesFolder && !/^[~/]|^[A-Za-z]:/.test(link.text)))
      .map((link) => retarget(world, { ...link, form: 'link' }, to, link.target === note.path ? to : link.target)),
  ]);
  return to;
}

/** A CLAUDE.md may import a note, or link to it. */
function updateInstructions(draft: Draft, { instructions }: Context, from: string, to: string): void {
  const { world } = draft;
  const { files, parser, paths } = world;
  for (const { path, content } of instructions) {
    if (!content.text.includes(paths.basename(from)) || draft.read(path) !== content.text) continue;
    const spell = (written: string): string =>
      /^[~/]/.test(written)
        ? paths.withSlashes(displayPath(world, to))
        : paths.relative(paths.dirname(files.realPath(path)), to);
    const imports = (parser.run(findReferences, content.text)?.mentions ?? []).flatMap(({ start, text }) => {
      const [name] = importsInText(text);
      if (!name || resolveImport(world, path, name) !== from) return [];
      return [replace({ start, end: start + spellImport(name).length }, spellImport(spell(name)))];
    });
    const links = noteLinks(world, path, content.text).filter(({ target }) => target === from);
    draft.edit(path, [...imports, ...links.map((link) => retarget(world, { ...link, form: 'link' }, path, to))]);
  }
}
