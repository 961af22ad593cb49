import { groupBy, remember } from '../../lists';
import { expandAll } from '../../model/rulePaths';
import { readText, realOf, type World } from '../../model/world';
import { findHeader } from '../../text/frontMatter';
import { oneLine, withoutBom } from '../../text/lines';
import { withLf } from '../../text/spans';
import type { Condition } from '../hosts/condition';
import type { RuleFolder } from '../hosts/host';
import { conditionOf } from '../hosts/hosts';
import { filesIn, headerGlobs, identityOf } from '../hosts/reading';
import type { Place } from '../place';
import type { Reader, Reading } from '../sync/survey';

const IN_FOLDER =
  /^(.*?(?:^|\/)(?:rules(?:-[^/]+)?|Rules|instructions|steering|\.clinerules))\/(.+?)(?:(?:\.instructions)?\.mdc?)?$/;
/** A shorter line, such as "Example:", stands in many files without being the same text. */
const MIN_LINE_UNITS = 12;
/** Two files are twins from this share of lines in common. */
const ALIKE = 0.6;
const NO_SUBJECT = /^(?:\d*|rules?|guide(?:lines)?|conventions?|standards?|patterns?|best|practices|code|and)$/;
/** So many of a file's globs are compared. */
const MAX_GLOBS = 20;

/** A file that some agent reads, whichever links lead to it. */
export interface RuleFile {
  readonly path: string;
  readonly text: string;
  /** Without front matter, and with LF line ends. */
  readonly body: string;
  readonly condition: Condition;
  /** Its folder of rules, and its name in there without the ending. A document such as AGENTS.md has neither. */
  readonly folder?: string;
  readonly stem?: string;
  /** The subfolder of the project that it is for, if its folder of rules lies in one. */
  readonly base?: string;
  /** The agents that read it, and those of them that do so at the start. */
  readonly readers: ReadonlySet<Reader>;
  readonly atStart: ReadonlySet<Reader>;
}

/** In the order of the hosts. */
export function ruleFilesIn(
  { root }: Place,
  world: World,
  reading: Reading,
  folders: readonly RuleFolder[],
): RuleFile[] {
  const { paths } = world;
  // Claude Code names a linked rule by its target, which does not show the folder that it is a rule of.
  const listed = folders.flatMap(({ path, ending, isFlat }) =>
    filesIn(world, path, /./, isFlat ? 0 : undefined).filter((read) => read.path.endsWith(ending)),
  );
  const reads = [...reading].flatMap(([reader, own]) =>
    own.filter(({ later }) => !later).map((read) => ({ ...read, reader })),
  );
  const readsOf = groupBy(reads, ({ path }) => identityOf(world, path));
  return [...groupBy([...listed, ...reads], ({ path }) => identityOf(world, path))].flatMap(([identity, names]) => {
    const inFolders = names.map(({ path }) => path).filter((own) => IN_FOLDER.test(paths.relative(root, own)));
    const path = inFolders.find((own) => paths.same(own, realOf(world, own))) ?? inFolders[0] ?? names[0]?.path;
    if (path === undefined) return [];
    const own = readsOf.get(identity) ?? [];
    return {
      ...readRuleFile(world, root, path),
      readers: new Set(own.map(({ reader }) => reader)),
      atStart: new Set(own.filter(({ scoped }) => !scoped).map(({ reader }) => reader)),
    };
  });
}

export function readRuleFile(world: World, root: string, path: string): Omit<RuleFile, 'readers' | 'atStart'> {
  const text = readText(world, path) ?? '';
  const [, folder, stem] = IN_FOLDER.exec(world.paths.relative(root, path)) ?? [];
  const body = withLf(withoutBom(text.slice(findHeader(text)?.removed.end))).trim();
  return { path, text, body, condition: asWritten(conditionOf(world, path, text), text), folder, stem };
}

/** Claude Code drops a last `/**`, and so matches `docs/**` at any depth. Other agents get what its author wrote. */
function asWritten(condition: Condition, text: string): Condition {
  const written = new Set(expandAll(headerGlobs(text, 'paths').slice(0, condition.globs.length)));
  return { ...condition, globs: condition.globs.map((glob) => (written.has(`${glob}/**`) ? `${glob}/**` : glob)) };
}

/**
 * Gives the twins of a rule file: those in other agents' folders with its name, with one of its globs and a word of its name, or
 * with mostly the same lines, and the documents that hold most of its lines.
 */
export function twinFinder(files: readonly RuleFile[]): (file: RuleFile) => RuleFile[] {
  const general = files.filter(({ condition }) => !condition.only);
  const lines = new Map(general.map((file) => [file, linesOf(file)]));
  const holding = new Map<string, RuleFile[]>();
  for (const [file, own] of lines) for (const line of own) remember(holding, line, () => []).push(file);
  const named = new Map<string, RuleFile[]>();
  for (const file of general) for (const name of namesOf(file)) remember(named, name, () => []).push(file);
  return (file) => {
    const own = lines.get(file) ?? new Set();
    const shared = groupBy(
      [...own].flatMap((line) => holding.get(line) ?? []),
      (other) => other,
    );
    const alike = [...shared].flatMap(([other, { length }]) => {
      // One line in common makes no twin of a long file and a very short one.
      const smaller = other.folder && length > 1 ? Math.min(own.size, lines.get(other)?.size ?? 0) : own.size;
      return length >= ALIKE * smaller ? [other] : [];
    });
    return [...new Set([...namesOf(file).flatMap((name) => named.get(name) ?? []), ...alike])].filter(
      // A copy in another subfolder loads for other files.
      ({ folder, base }) => folder !== file.folder && (base === undefined || base === file.base),
    );
  };
}

/** Its whole name, and each word of that with each of its globs, since `ui-kit` and `react-ui-kit` for one folder have one subject. */
function namesOf({ stem, condition: { globs } }: RuleFile): string[] {
  const words = stem?.toLowerCase().split(/[\s_/-]+/) ?? [];
  const subjects = words.filter((word) => !NO_SUBJECT.test(word));
  const pairs = globs.slice(0, MAX_GLOBS).flatMap((glob) => subjects.map((word) => `${word}\n${glob}`));
  return stem === undefined ? [] : [words.join('-'), ...pairs];
}

function linesOf({ body }: RuleFile): Set<string> {
  const lines = body.split('\n').map((line) => oneLine(line).replace(/^(?:[-*+]|\d+[.)]) /, ''));
  return new Set(
    lines.filter((line) => line.length >= MIN_LINE_UNITS && !/^(?:#|```)/.test(line) && /\p{L}/u.test(line)),
  );
}
