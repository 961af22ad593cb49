import { findReferences, type Reference } from '../text/references';
import { importsInText, resolveImport } from './importSyntax';
import { readBody } from './markdown';
import type { World } from './world';

/** The path after an `@`, as it is written, and the file that it names, which may not exist. */
export interface ImportLink extends Reference {
  readonly target: string;
}

/** Where the imports stand that Claude Code would follow if `text` were the instruction file `path`. */
export function importLinks(world: World, path: string, text: string): ImportLink[] {
  const { parser } = world;
  const mentions = (text.includes('@') && parser.run(findReferences, text)?.mentions) || [];
  if (mentions.length === 0) return [];
  const followed = new Set(readBody(parser, text).imports);
  return mentions.flatMap(({ start, text: mention }) => {
    // Emphasis and a link's title end an import, although no white space follows it.
    const name = [mention, mention.replace(/[*_]+[.,;:!?]*$|\]\(.*/, '')]
      .flatMap(importsInText)
      .find((candidate) => followed.has(candidate));
    if (!name) return [];
    const written = name.replaceAll(' ', '\\ ');
    return [
      { start: start + 1, end: start + 1 + written.length, text: written, target: resolveImport(world, path, name) },
    ];
  });
}
