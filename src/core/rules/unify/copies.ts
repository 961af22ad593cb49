// Which files of a repository are copies of its instructions.

import { groupBy } from '../../lists';
import { stubTarget } from '../../model/symlinkStub';
import { isFile, MAX_FILE_BYTES, namesakeOf, realOf } from '../../model/world';
import { Overlay } from '../../plan/overlay';
import { grouped } from '../../text/figures';
import { namesInstructionFile } from '../agentNames';
import { findBlock, isFault } from '../block';
import { chunksOf } from '../chunks';
import { isOfGeminiExtension } from '../hosts/geminiExtension';
import { conditionOf } from '../hosts/hosts';
import { identityOf } from '../hosts/reading';
import { isRuleFile } from '../importing/found';
import { whyOffLimits } from '../offLimits';
import type { Place } from '../place';
import { FOR_REVIEW, hasReviewTitle } from '../reviewTitle';
import { type Outside, type Reading, teamFolders, teamSurvey } from '../sync/survey';
import { saysRedirect } from './document';

export const SHARED_NAME = 'AGENTS.md';
const MAX_UNITS = 500_000;

/** Their agents read AGENTS.md only through an import. */
const IMPORTERS = { 'CLAUDE.md': 'claude-code', '.claude/CLAUDE.md': 'claude-code', 'GEMINI.md': 'gemini-cli' };
/** Their agents read AGENTS.md by themselves, and these files only at the top of a repository. */
const DOCUMENTS = {
  '.github/copilot-instructions.md': 'copilot',
  '.cursorrules': 'cursor',
  '.windsurfrules': 'windsurf',
  '.clinerules': 'cline',
};

/** A file that loads always, and may repeat the shared one. */
export interface Copy {
  /** The file itself, and no link to it. */
  readonly path: string;
  readonly folder: string;
  readonly kind: 'importer' | 'document' | 'rule';
  /** The agent whose file it is. */
  readonly host: string;
  /** That one, and those whose files are symlinks to it. */
  readonly hosts: readonly string[];
}

export interface Found {
  readonly copies: readonly Copy[];
  /** The files that Unify must not change, each with the reason as a clause. */
  readonly left: readonly (readonly [path: string, why: string])[];
}

export function geminiReadsShared(place: Place, outside: Outside): boolean {
  const { world, root } = place;
  const files = new Overlay(world);
  const [own, shared] = [world.paths.join(root, 'GEMINI.md'), world.paths.join(root, SHARED_NAME)];
  for (const path of [own, shared]) files.set({ path, before: null, after: 'text' });
  const reading = teamSurvey(place, outside, []).reading({ ...world, files });
  return [...reading].some(
    ([{ host }, reads]) => host.id === 'gemini-cli' && reads.some(({ path }) => path === shared),
  );
}

export function findCopies(place: Place, outside: Outside): Found {
  const { world, root } = place;
  const { paths } = world;
  const named = (folder: string, kind: Copy['kind'], names: Readonly<Record<string, string>>): Copy[] =>
    Object.entries(names).map(([name, host]) => ({
      path: paths.join(folder, name),
      folder,
      kind,
      host,
      hosts: [host],
    }));
  const atTop = [
    ...named(root, 'document', DOCUMENTS),
    ...ruleFiles(place, teamSurvey(place, outside, []).reading(world)),
  ];
  const found = [root, ...teamFolders(place, outside)].map((folder) => {
    const candidates = [...named(folder, 'importer', IMPORTERS), ...(folder === root ? atTop : [])];
    // The settings show that the team uses Gemini CLI, so its file is made if it is missing.
    const isDue = ({ host }: Copy): boolean =>
      host === 'gemini-cli' && isFile(world, paths.join(folder, '.gemini', 'settings.json'));
    return inFolder(
      place,
      outside,
      folder,
      candidates.filter((copy) => isFile(world, copy.path) || isDue(copy)),
    );
  });
  return { copies: found.flatMap(({ copies }) => copies), left: found.flatMap(({ left }) => left) };
}

function ruleFiles({ world, root }: Place, reading: Reading): Copy[] {
  return [...reading].flatMap(([{ host }, reads]) =>
    reads
      .filter(({ path, scoped, later }) => {
        const isOwn = host.signs.some((name) => world.paths.isBelow(world.paths.join(root, name), path));
        return isOwn && !scoped && !later && isRuleFile(root, path);
      })
      .map(({ path }): Copy => ({ path, folder: root, kind: 'rule', host: host.id, hosts: [host.id] })),
  );
}

function inFolder(place: Place, outside: Outside, folder: string, candidates: readonly Copy[]): Found {
  const { world } = place;
  const shared = world.paths.join(folder, SHARED_NAME);
  const present = candidates.filter(({ path }) => identityOf(world, path) !== identityOf(world, shared));
  if (present.length === 0 || (present.length === 1 && folder !== place.root && !isFile(world, shared)))
    return { copies: [], left: [] };
  const names = groupBy(present, ({ path }) => identityOf(world, path));
  // A file that is only reached through a link lies somewhere else, and may serve other folders too.
  const distinct = [...names.values()].flatMap((aliases) => {
    const own = aliases.find(({ path }) => world.paths.same(realOf(world, path), path));
    return own && isUnconditional(place, own) ? [{ ...own, hosts: aliases.map(({ host }) => host) }] : [];
  });
  const reasons = new Map(
    [shared, ...distinct.map(({ path }) => path)].map((path) => [path, whyLeft(place, outside, path)]),
  );
  const left = [...reasons].flatMap(([path, why]) => (why && distinct.length > 0 ? [[path, why] as const] : []));
  return { copies: reasons.get(shared) ? [] : distinct.filter(({ path }) => !reasons.get(path)), left };
}

function isUnconditional({ world }: Place, { path, kind }: Copy): boolean {
  const content = world.files.read(path, MAX_FILE_BYTES);
  if (kind !== 'rule' || typeof content === 'string') return true;
  const { loads, only, except } = conditionOf(world, path, content.text);
  return loads === 'always' && !only && !except;
}

/** Such a repository has its one source already. A file that points to another instruction file still gains by an import. */
function isRedirect(text: string): boolean {
  return saysRedirect(text) && !namesInstructionFile(text.replace(/^#.*/gm, ''));
}

function whyLeft(place: Place, { git }: Outside, path: string): string | undefined {
  const { world } = place;
  const content = world.files.read(path, MAX_FILE_BYTES);
  const namesake = namesakeOf(world, path);
  const bar = whyOffLimits(place, path);
  if (bar) return bar;
  if ([path, realOf(world, path)].some((one) => git.commitState(one) === 'ignored')) return 'git ignores it';
  if (namesake) return `it differs from ${namesake} only in letter case. Rename that file`;
  if (content === 'missing') return undefined;
  if (typeof content === 'string') return 'it cannot be read';
  if (content.text.length > MAX_UNITS) return `it has more than ${grouped(MAX_UNITS)} characters`;
  const { text } = content;
  const block = findBlock(world.parser, text);
  if (isOfGeminiExtension(world, path))
    return 'it is part of a Gemini CLI extension, whose users would get the instructions for its makers';
  if (hasReviewTitle(text)) return FOR_REVIEW;
  if (isRedirect(text)) return 'it says that it only points to rules that are kept elsewhere';
  if (isFault(block)) return `it ${block.cause}`;
  if (stubTarget(world, path, text) && git.commitState(path) === 'link') return 'git has it as a symlink';
  const isOpen = chunksOf(text, { start: 0, end: text.length }).at(-1)?.unclosed;
  return isOpen ? 'it opens a code block or a comment that it never closes' : undefined;
}
