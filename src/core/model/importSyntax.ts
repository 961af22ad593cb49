import type { Paths } from '../text/paths';
import type { World } from './world';

export const MAX_IMPORT_HOPS = 4;

const EXTENSIONS = new Set(
  `adoc asciidoc astro bash bat c cc cfg cjs clj cljc cljs cmake cmd conf config cpp cs css csv cts cxx dart diff edn
  ejs elm env erb erl ex exs f f90 f95 fish for go gql gradle graphql h hbs hpp hrl hs htm html hxx ini jade java js
  json jsx kt kts latex less lhs lock log lua make makefile md mjs ml mli mts org patch php pl pm properties proto ps1
  pug py pyi pyw r rake rb rs rst sass sbt scala scss sh sql svelte swift tex text toml ts tsx txt vue xml yaml yml
  zsh`.split(/\s+/),
);

/** Claude Code reads names without an extension and these extensions, and passes over the rest in silence. */
export function hasLoadableExtension(paths: Paths, path: string): boolean {
  const extension = paths.extension(path);
  return extension === '' ? !path.endsWith('.') : EXTENSIONS.has(extension);
}

/** The imports in a run of plain text. */
export function importsInText(text: string): string[] {
  return [...text.matchAll(/(?<=^|\s)@((?:\\ |[^\s\\])+)/g)].flatMap(([, token = '']) => {
    const path = token
      .replace(/#.*/, '')
      .replace(/(?<=\.md)[.,;:!?)\]}]+$/i, '')
      .replaceAll('\\ ', ' ');
    return /^(?:[\w.-]|~\/|\/.)/.test(path) ? [path] : [];
  });
}

/** Relative imports start at the real folder of the importing file. */
export function resolveImport({ env, files, paths }: World, importer: string, path: string): string {
  if (path.startsWith('~/')) return paths.resolve(env.home, `.${path.slice(1)}`);
  return paths.resolveWritten(paths.dirname(files.realPath(importer)), path.trim());
}

/** The text that imports `path`, which has forward slashes. */
export function spellImport(path: string): string {
  return `@${/^(?:[\w./-]|~\/)/.test(path) ? '' : './'}${path.replaceAll(' ', '\\ ')}`;
}
