import { importsInText, resolveImport, spellImport } from '../model/importSyntax';
import { readBody } from '../model/markdown';
import { isFile, type World } from '../model/world';
import type { Draft } from '../plan/draft';
import { insert, replace, splice } from '../plan/edits';
import { findReferences } from '../text/references';

/** Text from memory as it has to be written in the instruction file `path`, where an `@word` would be an import. */
export function asInstructions(draft: Draft, path: string, text: string): string {
  const { world } = draft;
  const { parser } = world;
  // The line on top keeps a leading --- from being read as front matter.
  const bodyOf = (source: string): ReturnType<typeof readBody> => readBody(parser, `x\n\n${source}`);
  const { imports, removed } = bodyOf(text);
  if (removed.length > 0)
    draft.note('Claude Code removes block comments from instruction files, so Claude will not see those in this text.');
  const spellings = new Set(imports.map(spellImport));
  const lengths = [...new Set([...spellings].map(({ length }) => length))];
  const mentions = (parser.run(findReferences, `x\n\n${text}`)?.mentions ?? []).filter((mention) =>
    lengths.some((length) => spellings.has(mention.text.slice(0, length))),
  );
  const escaped = splice(
    text,
    mentions.map(({ start }) => insert(start - 3, '\\')),
  );
  // In a list item even a code span can import. A backslash shows there, so only what would load gets one.
  return bodyOf(escaped)
    .imports.filter((name) => isFile(world, resolveImport(world, path, name)))
    .reduce((result, name) => result.replaceAll(` ${spellImport(name)}`, () => ` \\${spellImport(name)}`), escaped);
}

/** Text that moves from one instruction file to another, with its imports still leading where they did. */
export function withImportsKept(world: World, from: string, to: string, text: string): string {
  const edits = (world.parser.run(findReferences, text)?.mentions ?? []).flatMap(({ start, text: mention }) => {
    const [name] = importsInText(mention);
    const target = name && !/^[~/]/.test(name) && resolveImport(world, from, name);
    if (!name || !target || !isFile(world, target)) return [];
    return [
      replace(
        { start, end: start + spellImport(name).length },
        spellImport(world.paths.relative(world.paths.dirname(to), target)),
      ),
    ];
  });
  return splice(text, edits);
}
