import type { Mention } from '../text/references';
import type { Span } from '../text/spans';
import type { Context } from './context';
import { resolveImport } from './importSyntax';
import type { Instruction } from './loader';
import { isFile, namesakeOf, type World } from './world';

/** A file that exists, which a failed import was evidently meant to name. */
export interface MeantFile {
  readonly path: string;
  /** How an import must name it. */
  readonly name: string;
  /** The text that was meant as the import, from its `@`. */
  readonly span: Span;
  readonly causes: readonly string[];
}

interface Reading {
  readonly name: string;
  /** Of the text after the `@`. */
  readonly length: number;
  readonly causes: readonly string[];
}

const MAX_WORDS = 5;
const TRAILER = /(?:['’]s|:\d+(?:-\d+)?|[^\p{L}\p{N}/])+$|(?<=\.[a-z]{1,5})[^\0-\x7F].*$/iu;

export function findMeantFile(context: Context, file: Instruction, mention: Mention): MeantFile | undefined {
  const { text } = file.content;
  const unspaced = /[^\s*_[>`]/.test(text.charAt(mention.start - 1)) ? ['the @ must follow white space'] : [];
  for (const reading of readings(text, mention)) {
    const found = locate(context, file, reading.name);
    if (!found) continue;
    const span = { start: mention.start, end: mention.start + 1 + reading.length };
    const badStart = /^[\w.~/-]/.test(reading.name) ? [] : ['a path must start with ./ or an ASCII letter or digit'];
    return { ...found, span, causes: [...unspaced, ...badStart, ...reading.causes, ...found.causes] };
  }
  return undefined;
}

/** The names that the writer may have had in mind, the most literal first. */
function* readings(text: string, mention: Mention): Generator<Reading> {
  const [rest = ''] = text.slice(mention.start + 1, mention.start + 300).split(/[\r\n]/, 1);
  const quoted = /^(["'])(.+?)\1/.exec(rest);
  if (quoted?.[2])
    yield { name: quoted[2], length: quoted[0].length, causes: ['quotes are taken as part of the name'] };
  const ends = [...rest.matchAll(/(?:\\ |\S)+/g)].slice(0, MAX_WORDS).map((word) => word.index + word[0].length);
  for (const [words, end] of ends.entries()) {
    const whole = rest.slice(0, end);
    for (const written of new Set([whole, whole.replace(TRAILER, '')])) {
      const trailer = whole.slice(written.length);
      const forgiven = /^[*_]*$/.test(trailer) || (/\.md$/i.test(written) && /^[.,;:!?)\]}]+$/.test(trailer));
      const name = written.replaceAll('\\ ', ' ');
      const causes = [
        words > 0 && 'a space ends the path unless it has a backslash before it',
        !forgiven && `the "${trailer}" after it is taken as part of the name`,
        name.includes('%20') && '%20 is not decoded',
        name.includes('\\') && 'a backslash ends the path, on Windows too',
      ].filter((cause) => cause !== false);
      yield { name: name.replaceAll('%20', ' ').replaceAll('\\', '/'), length: written.length, causes };
    }
  }
}

function locate(context: Context, file: Instruction, name: string): Omit<MeantFile, 'span'> | undefined {
  const { world, session } = context;
  const { files, paths } = world;
  const literal = resolveImport(world, file.path, name);
  if (name !== '' && isFile(world, literal)) return { path: literal, name, causes: [] };
  // Beyond the literal path, a bare word such as @license or an alias such as @/db.ts is too weak a clue.
  if (!/\.\w+$/.test(name) || (name.startsWith('/') && !name.endsWith('.md'))) return undefined;

  const folder = paths.dirname(files.realPath(file.path));
  const moved = (path: string, cause: string): Omit<MeantFile, 'span'> => ({
    path,
    name: name.startsWith('~/') ? `~/${paths.relative(world.env.home, path)}` : paths.relative(folder, path),
    causes: [cause],
  });
  const otherCase = inAnyCase(world, literal);
  if (otherCase) return moved(otherCase, `the file is named ${context.label(otherCase)}, in other letter case`);
  const root = session.root;
  const bases = paths.chain(paths.dirname(file.path)).filter((base) => paths.contains(root, base));
  const elsewhere = bases.map((base) => paths.join(base, name)).findLast((path) => isFile(world, path));
  if (!elsewhere) return undefined;
  return moved(
    elsewhere,
    name.startsWith('/')
      ? 'a leading / means the root of the disk, not of the project'
      : `a relative path starts at the folder of the importing file, ${context.label(folder)}`,
  );
}

function inAnyCase(world: World, path: string): string | undefined {
  const { files, paths } = world;
  const respell = (wanted: string): string | undefined => {
    if (files.stat(wanted)) return wanted;
    const folder = paths.dirname(wanted) === wanted ? undefined : respell(paths.dirname(wanted));
    const name = paths.basename(wanted);
    return folder && paths.join(folder, namesakeOf(world, paths.join(folder, name)) ?? name);
  };
  const found = respell(path);
  return found && isFile(world, found) ? found : undefined;
}
