import { firstOfEach } from '../../lists';
import { secretsIn } from '../../model/secrets';
import { realOf } from '../../model/world';
import { Draft } from '../../plan/draft';
import { Refusal } from '../../refusal';
import { grouped } from '../../text/figures';
import { oneLine } from '../../text/lines';
import { gist } from '../../text/statements';
import { checksum } from '../checksum';
import { refusalFor } from '../fault';
import { identityOf, present } from '../hosts/reading';
import { requireList } from '../list';
import { globalPlace, type Place, projectPlace } from '../place';
import type { Rule } from '../rule';
import { isPrivate, type Outside, Survey } from '../sync/survey';
import { isExport, rulesInBlock, rulesInExport } from './aletheia';
import { type Found, isRuleFile } from './found';
import { rulesInMarkdown } from './markdown';
import { requireSource, sourceOrNothing } from './sources';

const MAX_FOUND = 10_000;
/** Files that no agent may be reading at the moment, and that hold rules all the same. */
const ALSO = ['CLAUDE.md', 'AGENTS.md', '.cursorrules', '.windsurfrules'];
const INSTRUCTION_NAME =
  /^(?:AGENTS?(?:\.override)?|CLAUDE|GEMINI|copilot-instructions|global_rules)\.md$|^\.\w+rules$/;

/** One rule, wherever it is written. */
export interface Candidate {
  /** The same for as long as the rule is. */
  readonly id: string;
  readonly rule: Rule;
  readonly places: readonly Found[];
  /** The list has it already, so importing it only takes the copies out. */
  readonly listed: boolean;
}

export interface Source {
  readonly place: Place;
  readonly outside: Outside;
  /** The folder that the user is in. */
  readonly start: string;
  /** Without any, the files that agents read. */
  readonly files?: readonly string[];
}

export function findCandidates(source: Source): Candidate[] {
  const { place, files = [] } = source;
  const { world } = place;
  const loaded = filesOf(place, source.outside);
  // A document that an instruction file imports, such as the README, is left alone unless it is named.
  const usual = loaded.filter(
    (path) => INSTRUCTION_NAME.test(world.paths.basename(path)) || isRuleFile(place.root, path),
  );
  const named = gather(files, (path) => {
    const text = new Draft(world).text(path);
    if (isExport(text)) return rulesInExport(place, path, text);
    if (/\.jsonl?$/i.test(path))
      throw new Refusal('bad-input', `${path} is neither Markdown nor an export of Aletheia's.`);
    const own = rulesIn(place, path, requireSource(place, path));
    const folder = nestedFolderOf(place, path);
    if (folder) return own.map((found) => ({ ...found, rule: { ...found.rule, paths: [`${folder}/**`] } }));
    // From a file that no agent loads, a rule is copied.
    const isLoaded = loaded.some((other) => identityOf(world, other) === identityOf(world, path));
    return own.map((found) => (isLoaded ? found : { ...found, span: undefined }));
  });
  const textOf = files.length > 0 ? sourceOrNothing : requireSource;
  const written = [
    ...gather(usual, (path) => rulesIn(place, path, textOf(place, path))),
    ...inOtherBlocks(source, usual),
  ];
  const listed = new Set(requireList(place).rules.map(keyOf));
  const asListed = (found: Found): Found => {
    const bare = { ...found.rule, text: found.bare ?? found.rule.text };
    return listed.has(keyOf(bare)) ? { ...found, rule: bare } : found;
  };
  const byKey = new Map<string, Found[]>(
    (files.length > 0 ? named : written).map((found) => [keyOf(asListed(found).rule), []]),
  );
  const placeOf = ({ path, line }: Found): string => `${realOf(world, path)}:${line}`;
  for (const found of firstOfEach([...named, ...written], placeOf).map(asListed))
    byKey.get(keyOf(found.rule))?.push(found);
  return [...byKey].flatMap(([key, places]) => {
    const rule = places[0]?.rule;
    // A rule with a secret is not synced, so moving it would take it from every agent.
    if (!rule || secretsIn(world, rule.text)?.length !== 0 || (listed.has(key) && !places.some(({ span }) => span)))
      return [];
    return [{ id: checksum(key), rule, places, listed: listed.has(key) }];
  });
}

/** The files of this scope that agents read, but for the user's private ones. */
function filesOf(place: Place, outside: Outside): string[] {
  const { world, root, scope } = place;
  const reads = [...Survey.ofMachine(place, outside).reading(world).values()].flat().filter(({ later }) => !later);
  const also = scope === 'project' ? present(world, ...ALSO.map((name) => world.paths.join(root, name))) : [];
  return firstOfEach([...reads, ...also], ({ path }) => identityOf(world, path))
    .map(({ path }) => path)
    .filter((path) => /\.mdc?$|rules$/i.test(path) && !place.objection(path))
    .filter((path) => scope === 'global' || (world.paths.contains(root, path) && !path.endsWith('.local.md')))
    .filter((path) => !isPrivate(outside, place, path));
}

/** The part of the project that a nested instruction file is for. */
function nestedFolderOf({ world: { paths }, scope, root, objection }: Place, path: string): string | undefined {
  const folder = paths.relative(root, paths.dirname(path));
  const isNested = scope === 'project' && /^[^.]/.test(folder) && paths.isBelow(root, path) && !objection(path);
  return isNested && INSTRUCTION_NAME.test(paths.basename(path)) ? folder.replace(/\/\.claude$/, '') : undefined;
}

function rulesIn(place: Place, path: string, text: string): Found[] {
  return [...rulesInMarkdown(place, path, text), ...rulesInBlock(place, path, text)];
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
  return (project ? filesOf(project, outside) : [])
    .filter((path) => !usual.includes(path))
    .flatMap((path) => rulesInBlock(globalPlace(place.world), path, sourceOrNothing(place, path)));
}

/** Of two copies only one is kept, so they may differ in no more than wrapping, the first letter's case and a full stop. */
export function keyOf({ text, when = '', paths = [] }: Rule): string {
  const words = oneLine(text)
    .replace(/^./, (first) => first.toLowerCase())
    .replace(/\.$/, '');
  return JSON.stringify([words, gist(when).replace(/^when /, ''), paths]);
}
