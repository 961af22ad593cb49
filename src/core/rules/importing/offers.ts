import { firstOfEach } from '../../lists';
import { isFile, realOf } from '../../model/world';
import { Draft } from '../../plan/draft';
import { Refusal } from '../../refusal';
import { grouped } from '../../text/figures';
import { refusalFor } from '../fault';
import { otherSyncIn } from '../generators/otherSyncs';
import type { Read } from '../hosts/host';
import { identityOf, present } from '../hosts/reading';
import { Mentions } from '../mentions';
import { globalPlace, type Place, projectPlace } from '../place';
import { labelIn } from '../sync/outcome';
import { isPrivate, type Outside, Survey } from '../sync/survey';
import { isExport, rulesInBlock, rulesInExport } from './aletheia';
import { type Found, isRuleFile, type Left } from './found';
import { type MarkdownFile, rulesInMarkdown } from './markdown';
import { requireSource, sourceOrNothing, whyGenerated } from './sources';

const MAX_FOUND = 10_000;
/** Files that no agent may be reading at the moment, and that hold rules all the same. */
const ALSO = ['CLAUDE.md', 'AGENTS.md', '.cursorrules', '.windsurfrules'];
const INSTRUCTION_NAME =
  /^(?:AGENTS?(?:\.override)?|CLAUDE|GEMINI|copilot-instructions|global_rules)\.md$|^\.\w+rules$/;

export interface Source {
  readonly place: Place;
  readonly outside: Outside & { filesBelow(root: string): readonly string[] | undefined };
  /** The folder that the user is in. */
  readonly start: string;
  /** Without any, the files that agents read. */
  readonly files?: readonly string[];
}

export interface Offers {
  /** What the user can pick from. */
  readonly offered: readonly Found[];
  /** The same, and whatever else may be a copy of it. */
  readonly all: readonly Found[];
  readonly left: readonly Left[];
  /** The files that some agent loads at the start. */
  readonly atStart: readonly string[];
  readonly mentions: Mentions;
  /** The files that have text, and are no lists of rules. */
  readonly documents: readonly string[];
}

/** Reads the rules of each file. */
export function findOffers(source: Source, listed: MarkdownFile['listed']): Offers {
  const { place, outside, files = [] } = source;
  const { world, scope, root } = place;
  const reads = readsOf(place, outside);
  const loaded = eachOnce(place, reads);
  // A document that an instruction file imports, such as the README, is left alone unless it is named.
  // So is an AGENT.md beside an AGENTS.md, which is mostly the prompt of one task.
  const hasShared = isFile(world, world.paths.join(root, 'AGENTS.md'));
  const isMain = (name: string): boolean => INSTRUCTION_NAME.test(name) && !(hasShared && name === 'AGENT.md');
  const usual = loaded.filter((path) => isMain(world.paths.basename(path)) || isRuleFile(root, path));
  const mentions = new Mentions(world, [...new Set(reads.map(({ path }) => path))], () =>
    scope === 'project' ? outside.filesBelow(root)?.map((name) => world.paths.join(root, name)) : [],
  );
  const left: Left[] = [];
  const documents: string[] = [];
  // The user who names a file knows what becomes of it.
  const otherSync = files.length === 0 ? otherSyncIn(place) : undefined;
  const rulesIn = (path: string, isOffered: boolean): Found[] => {
    const generated = whyGenerated(place, path) ?? otherSync;
    const text = generated || !isOffered ? sourceOrNothing(place, path) : requireSource(place, path);
    const file = { path, text, listed, folder: nestedFolderOf(place, path) };
    const { found, why } = generated ? { found: [], why: generated } : rulesInMarkdown(place, mentions, file);
    if (why && found.every(({ isInDocument }) => isInDocument)) documents.push(path);
    if (why && isOffered)
      left.push({ what: `${found.length > 0 ? 'the rest of ' : ''}${labelIn({ place }, path)}`, why });
    return [...found, ...rulesInBlock(place, path, text)];
  };
  const named = gather(files, (path) => {
    const text = new Draft(world).text(path);
    if (isExport(text)) return rulesInExport(place, path, text);
    if (/\.jsonl?$/i.test(path))
      throw new Refusal('bad-input', `${path} is neither Markdown nor an export of Aletheia's.`);
    const own = rulesIn(path, true);
    // From a file that no agent loads, a rule is copied.
    const isLoaded =
      nestedFolderOf(place, path) ?? loaded.some((other) => identityOf(world, other) === identityOf(world, path));
    return own.map((found) => (isLoaded ? found : { ...found, span: undefined }));
  });
  const offersAll = files.length === 0;
  const written = [...gather(usual, (path) => rulesIn(path, offersAll)), ...inOtherBlocks(source, usual)];
  const all = firstOfEach([...named, ...written], ({ path, line }) => `${realOf(world, path)}:${line}`);
  const atStart = eachOnce(
    place,
    reads.filter(({ scoped }) => !scoped),
  );
  return { offered: offersAll ? all : named, all, left, atStart, mentions, documents };
}

/** The files of this scope that agents read, but for the user's private ones. */
function readsOf(place: Place, outside: Outside): Read[] {
  const { world, root, scope } = place;
  const reads = [...Survey.ofMachine(place, outside).reading(world).values()].flat().filter(({ later }) => !later);
  const also = scope === 'project' ? present(world, ...ALSO.map((name) => world.paths.join(root, name))) : [];
  return firstOfEach([...reads, ...also], ({ path, scoped = false }) => `${scoped} ${path}`)
    .filter(({ path }) => /\.mdc?$|rules$/i.test(path) && !place.objection(path))
    .filter(({ path }) => scope === 'global' || (world.paths.contains(root, path) && !path.endsWith('.local.md')))
    .filter(({ path }) => !isPrivate(outside, place, path));
}

function eachOnce({ world }: Place, reads: readonly Read[]): string[] {
  return firstOfEach(reads, ({ path }) => identityOf(world, path)).map(({ path }) => path);
}

/** The part of the project that a nested instruction file is for. */
function nestedFolderOf({ world: { paths }, scope, root, objection }: Place, path: string): string | undefined {
  const folder = paths.relative(root, paths.dirname(path));
  const isNested = scope === 'project' && /^[^.]/.test(folder) && paths.isBelow(root, path) && !objection(path);
  return isNested && INSTRUCTION_NAME.test(paths.basename(path)) ? folder.replace(/\/\.claude$/, '') : undefined;
}

/** Counts as it goes, so that a folder of huge files is not read to its end. */
function gather(paths: readonly string[], find: (path: string) => Found[]): Found[] {
  let total = 0;
  return paths.flatMap((path) => {
    const found = find(path);
    total += found.length;
    if (total <= MAX_FOUND) return found;
    const cause = `takes the import past its limit of ${grouped(MAX_FOUND)} rules. Import from fewer files, by name`;
    throw refusalFor(path, { cause });
  });
}

/** Aletheia's rules for everywhere are in the project's files too, and would load from there a second time. */
function inOtherBlocks({ place, outside, start }: Source, usual: readonly string[]): Found[] {
  const project = place.scope === 'global' ? projectPlace(place.world, start) : undefined;
  return (project ? eachOnce(project, readsOf(project, outside)) : [])
    .filter((path) => !usual.includes(path))
    .flatMap((path) => rulesInBlock(globalPlace(place.world), path, sourceOrNothing(place, path)));
}
