import { findReferences, type Mention } from '../text/references';
import type { Span } from '../text/spans';
import type { Context } from './context';
import { findMeantFile } from './importGuess';
import { hasLoadableExtension, importsInText, resolveImport, spellImport } from './importSyntax';
import type { Instruction } from './loader';
import { readBody } from './markdown';
import { explain, type SkipCode } from './skips';
import { isFile, isFolder, MAX_FILE_BYTES } from './world';

/** What becomes of an `@` that is meant as an import. */
export interface ImportStatus {
  readonly span: Span;
  /** `left-out` is by the user's choice or costs nothing, as with an excluded or empty file. */
  readonly state: 'loads' | 'left-out' | 'broken';
  /** The file that is meant, if it exists. */
  readonly target?: string;
  /** Where the file was looked for, if it is nowhere. */
  readonly missing?: string;
  readonly cause?: string;
  /** Text for `span` that makes the file load. */
  readonly spelling?: string;
}

const MAX_MENTIONS = 1000;
const MAX_MENTION_UNITS = 1000;
const PROSE = new Set(['md', 'txt', 'text', '']);
const DOCUMENT = /\.(?:md[cx]?|markdown|txt|rst|adoc)$/i;
const CONFIGURATION = /^[^/]+\.(?:json|ya?ml|toml)$/i;
const CLOSING_AFTER_MD = /(?<=\.md)[.,;:!?)\]}*_]+$/i;
const HARMLESS = new Set<SkipCode>(['excluded', 'empty', 'same-file', 'same-text', 'switched-off', 'shadowed']);

/** Leaves out every `@` that is more likely a handle, a package, an alias or a decorator. */
export function diagnoseImports(context: Context, file: Instruction): ImportStatus[] {
  const { parser, paths } = context.world;
  const { text } = file.content;
  if (!text.includes('@') || !PROSE.has(paths.extension(file.path))) return [];
  return (parser.run(findReferences, text)?.mentions ?? [])
    .filter((mention) => mention.text.length <= MAX_MENTION_UNITS)
    .slice(0, MAX_MENTIONS)
    .flatMap((mention) => diagnose(context, file, mention) ?? []);
}

function diagnose(context: Context, file: Instruction, mention: Mention): ImportStatus | undefined {
  const { world } = context;
  const name = importedName(file, mention);
  const target = name === undefined ? undefined : resolveImport(world, file.path, name);
  const written = { start: mention.start, end: mention.start + mention.text.replace(CLOSING_AFTER_MD, '').length };
  if (target && isFile(world, target)) return outcome(context, written, target);
  const fault = target ? world.files.read(target, MAX_FILE_BYTES) : undefined;
  if (typeof fault === 'string' && fault !== 'missing' && fault !== 'folder') {
    return { span: written, state: 'broken', cause: explain({ code: fault }) };
  }

  const meant = findMeantFile(context, file, mention);
  if (meant) {
    const { span, path, causes } = meant;
    const spelling = spellingFor(context, file, span, path, meant.name);
    const markup = mention.inHtmlBlock
      ? 'it is inside an HTML block, which runs to the next blank line'
      : 'Markdown reads part of it as markup';
    const refused = hasLoadableExtension(world.paths, path)
      ? []
      : [explain({ code: 'extension', subject: world.paths.extension(path) })];
    const cause = [...causes, ...refused].join(', and ') || markup;
    return { span, state: 'broken', target: path, cause, spelling: refused.length > 0 ? undefined : spelling };
  }
  if (!name || !target || !looksLikeFile(context, file, name.replace(/[.,;:!?)\]}]+$/, ''))) return undefined;
  return { span: written, state: 'broken', missing: target, cause: missingCause(context, name, target) };
}

/** The path that Claude Code takes from this mention. Emphasis or a link around it may end it early. */
function importedName({ body }: Instruction, { text }: Mention): string | undefined {
  const readings = [text, text.replace(/[*_]+[.,;:!?)]*$/, ''), text.replace(/(?:\]\(|\*|<).*/, '')];
  return readings.flatMap(importsInText).find((name) => body.imports.includes(name));
}

function outcome(context: Context, span: Span, target: string): ImportStatus {
  if (context.loadedAs(target)) return { span, state: 'loads', target };
  const skip = context.skipped.find(({ path }) => path === target);
  return {
    span,
    state: !skip || HARMLESS.has(skip.code) ? 'left-out' : 'broken',
    target,
    cause: skip && explain(skip),
  };
}

/** Offered only if Claude Code's own parsing of the changed paragraph then finds the import. */
function spellingFor(
  { world }: Context,
  file: Instruction,
  span: Span,
  path: string,
  name: string,
): string | undefined {
  const { text } = file.content;
  const before = (
    text
      .slice(Math.max(0, span.start - MAX_MENTION_UNITS), span.start)
      .split(/\n\s*\n/)
      .at(-1) ?? ''
  ).trimStart();
  const [after = ''] = text.slice(span.end, span.end + MAX_MENTION_UNITS).split('\n', 1);
  const bare = spellImport(name);
  return [bare, `${bare} `, ` ${bare}`, ` ${bare} `].find((spelling) =>
    readBody(world.parser, before + spelling + after).imports.some(
      (other) => resolveImport(world, file.path, other) === path,
    ),
  );
}

function looksLikeFile({ world }: Context, file: Instruction, name: string): boolean {
  if (DOCUMENT.test(name) || CONFIGURATION.test(name) || /^(?:\.{1,2}|~)\//.test(name)) return true;
  const [first = '', ...rest] = name.split('/');
  const inOwnFolder = first !== '' && rest.length > 0 && isFolder(world, resolveImport(world, file.path, first));
  return inOwnFolder && (name.endsWith('/') || world.paths.extension(name) !== '');
}

function missingCause(context: Context, name: string, target: string): string {
  if (name.includes('*')) return 'an import names one file, and patterns are not expanded';
  if (isFolder(context.world, target)) return 'it is a folder, and an import names one file';
  return `${context.label(target).replace(/[.,;:!?)\]}]+$/, '')} does not exist`;
}
