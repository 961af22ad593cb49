import { resolveImport } from '../../model/importSyntax';
import { readBody } from '../../model/markdown';
import { respellLinks } from '../../model/respell';
import { secretsIn } from '../../model/secrets';
import { stubTarget } from '../../model/symlinkStub';
import { Lines, type Span } from '../../text/spans';
import { namesInstructionFile } from '../agentNames';
import { introducesFile } from '../boilerplate';
import { refusalFor } from '../fault';
import { conditionOf } from '../hosts/hosts';
import { proseKey } from '../likeness';
import { excessOfGlobs, LONG_RULE_UNITS } from '../limits';
import type { Mentions } from '../mentions';
import type { Place } from '../place';
import { barOn } from './bars';
import { within } from './enclosures';
import { type Found, isRuleFile } from './found';
import { fitsRules, keyOf, ruleOf } from './grouping';
import { isForOneAgent } from './oneAgent';
import { contentOf, isWritten, outlineOf, type Part, sectionsIn } from './outline';
import { Passages, type Taken } from './passages';

/** A file is a document if more than both of these is left when its rules have gone. */
const DOCUMENT = { units: 300, share: 0.1 };
const NO_RULES = 'it is a document, or does not stand on its own as rules';

export interface MarkdownFile {
  readonly path: string;
  readonly text: string;
  /** The part of the project that a nested instruction file is for. */
  readonly folder?: string;
  /** The rules of the list, by their keys. */
  readonly listed: ReadonlyMap<string, unknown>;
}

export interface Offer {
  readonly found: readonly Found[];
  /** Why some of the file is not offered, if it is not. */
  readonly why?: string;
}

/** The rules of an instruction file that stand on their own, each with its labels and the scope of its file. */
export function rulesInMarkdown(place: Place, mentions: Mentions, { path, text, folder, listed }: MarkdownFile): Offer {
  const { world, root, listPath } = place;
  const isOwnFile = isRuleFile(root, path);
  const top = outlineOf(text, !isOwnFile);
  const parts = sectionsIn(top)
    .flatMap(contentOf)
    .filter((part) => isWritten(part) && !isIntroduction(text, part));
  if (parts.length === 0 || stubTarget(world, path, text)) return { found: [] };
  const bar = barOn(place, path, text);
  if (bar) return { found: [], why: bar };
  const { globs } = conditionOf(world, path, text);
  const excess = excessOfGlobs([{ paths: globs }]);
  if (excess) throw refusalFor(path, excess);
  const isScoped = globs.length > 0;
  const paths = folder ? [`${folder}/**`] : isScoped ? globs : undefined;

  const forList = (words: string): string => (/\]|=/.test(words) ? respellLinks(world, words, path, listPath) : words);
  const take = (isDocument: boolean): Taken =>
    new Passages(text, {
      isDocument,
      isListed: (item) => listed.has(keyOf({ text: item, paths })),
      isNamed: ({ words, isTitle }) => !isTitle && mentions.hasSection(path, words),
      admits: (labels, items) =>
        fitsRules(labels.map(forList), items.map(forList)) &&
        // A long section reads better where it is, so it is taken only from a file that is a list of rules.
        (!(isDocument || isScoped) || ruleOf(labels, items).text.length <= LONG_RULE_UNITS) &&
        // A line such as "Read AGENTS.md first" is true only of the file that it stands in.
        !items.some(namesInstructionFile) &&
        !isForOneAgent(labels, items) &&
        // Copilot's file also steers its reviews on GitHub.
        !(path.endsWith('copilot-instructions.md') && items.some((item) => /\bcode reviews?\b/i.test(item))) &&
        isPortable(place, path, [...labels, ...items].join('\n\n')),
    }).of(top);
  const asList = take(false);
  const isMostlyOther = unitsOf([...within(parts, asList.passages)]) * 2 < unitsOf(parts);
  const { passages, isAll } = isMostlyOther && asList.passages.length > 0 ? take(true) : asList;
  // A scoped rule that is spread over two files is harder to keep than either.
  if (passages.length === 0 || (isScoped && !isAll)) return { found: [], why: NO_RULES };
  if (isOwnFile && mentions.namesFile(path)) return { found: [], why: 'another file names it or links to it' };

  const rest = isAll ? 0 : unitsOf(parts) - unitsOf(passages);
  // What stands beside an import is for this file's agent on purpose.
  const hasImport = sectionsIn(top).some((section) => section.parts.some(({ kind }) => kind === 'imports'));
  const isInDocument = isMostlyOther || hasImport || rest > Math.max(DOCUMENT.units, DOCUMENT.share * unitsOf(parts));
  const lines = new Lines(text);
  const found = passages.map((written): Found => {
    const { start, end, section, isNumbered } = written;
    const [labels, items] = [written.labels.map(forList), written.items.map(forList)];
    return {
      rule: ruleOf(labels, items, paths),
      path,
      span: { start, end },
      line: lines.position(start).line,
      section: section.labels.join(' › ') || (section.isTitle ? '' : section.words),
      passage: { labels, items, isNumbered, family: isScoped ? top : written.family },
      isInDocument,
    };
  });
  return { found, why: rest > 0 ? NO_RULES : undefined };
}

function isIntroduction(text: string, { kind, start, end }: Part): boolean {
  return kind === 'paragraph' && end - start <= DOCUMENT.units && introducesFile(proseKey(text.slice(start, end)));
}

function unitsOf(spans: readonly Span[]): number {
  return spans.reduce((units, { start, end }) => units + end - start, 0);
}

/** In the list an import would be text, and a rule with a secret is not synced. Either would be lost to every agent. */
function isPortable({ world, root }: Place, path: string, text: string): boolean {
  const imports = text.includes('@') ? readBody(world.parser, `x ${text}`).imports : [];
  // Some agents look for such a file from the top of the project.
  const isThere = (name: string): boolean =>
    [path, world.paths.join(root, 'AGENTS.md')].some((from) => world.files.stat(resolveImport(world, from, name)));
  return !imports.some(isThere) && secretsIn(world, text)?.length === 0;
}
