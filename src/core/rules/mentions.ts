import { remember } from '../lists';
import { readText, realOf, type World } from '../model/world';
import { anchorOf } from '../text/references';
import { handWritten } from './block';
import { MAX_LIST_UNITS } from './limits';

/** The files that people and agents read, and those that set up tools. */
const MAY_NAME_FILES = /(?:\.(?:mdc?|markdown|jsonc?|ya?ml|toml|sh)|rules)$/i;
/** A larger project is searched only in part. */
const MAX_DOCUMENTS = 5000;
const HEADING_LINE = /^ {0,3}#{1,6} .*|^.+\n[=-]{3,}\s*$/gm;
const REFERS = /(?:\b(?:see|under|per|section|refer to) (?:the )?|§ ?|[>→] )["“'*`]*$/i;

/** Which files and sections a project's documents send their readers to. Text that is named has to stay where it is. */
export class Mentions {
  private documents?: Map<string, string>;
  private readonly pages = new Map<string, string>();

  /** `loaded` are the files that agents read, and `others` gives the rest of the project, unless that has too many. */
  constructor(
    private readonly world: World,
    private readonly loaded: readonly string[],
    private readonly others: () => readonly string[] | undefined,
  ) {}

  /** Whether another file names this one, or is a symlink to it. True also if the project has too many files to tell. */
  namesFile(path: string): boolean {
    const { world } = this;
    const name = world.paths.basename(path);
    const inFolder = `${world.paths.basename(world.paths.dirname(path))}/${name}`;
    // A bare "CLAUDE.md" means the one at the top, and not that in `.claude`.
    const isKnownByName = name.endsWith('.mdc') || (/^[A-Z.]/.test(name) && !inFolder.startsWith('.'));
    const isNear = (other: string): boolean =>
      this.loaded.includes(other) || isKnownByName || world.paths.dirname(other) === world.paths.dirname(path);
    const names = (other: string, text: string): boolean =>
      text.includes(inFolder) ||
      (isNear(other) && offsetsOf(text, name).some((at) => !/[\w-]\/?$/.test(text.slice(Math.max(0, at - 2), at))));
    const real = realOf(world, path);
    return (
      !this.others() ||
      [...this.all].some(([other, text]) => other !== path && (names(other, text) || realOf(world, other) === real))
    );
  }

  /** Whether a link or a sentence leads to the section with this heading. */
  hasSection(path: string, heading: string): boolean {
    const text = remember(this.pages, path, () => this.textAbout(path));
    const words = heading.replace(/[*`]|^[^\p{L}\p{N}]+/gu, '');
    const slug = anchorOf(words);
    if (words === '') return false;
    if ([`#${slug})`, `#-${slug})`].some((anchor) => text.includes(anchor))) return true;
    const isProperName = /^\p{Lu}.* \p{Lu}/u.test(words);
    return offsetsOf(text, words).some((at) => {
      const [before, after] = [text.slice(Math.max(0, at - 20), at), text.slice(at + words.length).slice(0, 20)];
      const isInSentence = /\p{L},? ["“'*]*$/u.test(before);
      return (isProperName && isInSentence) || REFERS.test(before) || /^["”'*`]* (?:section|above|below)/.test(after);
    });
  }

  /** The file itself, and the documents that name it. */
  private textAbout(path: string): string {
    const name = this.world.paths.basename(path);
    return [...this.all]
      .filter(([other, text]) => other === path || text.includes(name))
      .map(([, text]) => text.replace(HEADING_LINE, ''))
      .join('\n');
  }

  private get all(): ReadonlyMap<string, string> {
    const { world } = this;
    this.documents ??= new Map(
      [
        ...this.loaded,
        ...(this.others() ?? [])
          .filter((path) => MAY_NAME_FILES.test(path) && !/[/\\]\.memlens[/\\]/.test(path))
          // Markdown comes first, since a project can have thousands of data files.
          .sort((a, b) => Number(/\.mdc?$/i.test(b)) - Number(/\.mdc?$/i.test(a)))
          .slice(0, MAX_DOCUMENTS),
      ].map((path) => [path, handWritten(world.parser, (readText(world, path) ?? '').slice(0, MAX_LIST_UNITS))]),
    );
    return this.documents;
  }
}

function offsetsOf(text: string, words: string): number[] {
  const offsets: number[] = [];
  for (let at = text.indexOf(words); at >= 0; at = text.indexOf(words, at + words.length)) offsets.push(at);
  return offsets;
}
