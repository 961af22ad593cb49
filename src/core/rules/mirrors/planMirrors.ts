// Mirroring gives each chosen agent the rule files that it lacks. This file decides who lacks what, `placeMirrors.ts`
// where each copy goes, and `mirrorFiles.ts` compares the result with the disk.
import { readBody } from '../../model/markdown';
import { ADVISED_LINES, lineCount } from '../../text/figures';
import { withoutBom } from '../../text/lines';
import { withLf } from '../../text/spans';
import { findBlock } from '../block';
import { claudeRulesFolder } from '../hosts/claudeCode';
import type { Place } from '../place';
import { pointerTo } from '../pointer';
import { labelIn } from '../sync/outcome';
import type { SyncRecord } from '../sync/record';
import { isPrivate, type Outside, type Reader, type Survey } from '../sync/survey';
import { type Wanted, wantedOf } from '../sync/wanted';
import { Admission, type Held, optionalAmong } from './admission';
import { folderOf } from './folders';
import { nestedRuleFiles } from './nestedRuleFiles';
import { type Mirror, type Need, placeMirrors } from './placeMirrors';
import { isCopiedFrom, namesOwnCopy, pointedFile, readersOf, sendsToFolder } from './reached';
import { type RuleFile, ruleFilesIn, twinFinder } from './ruleFiles';

export interface Mirroring {
  readonly mirrors: readonly Mirror[];
  /** For the blocks: the lines that point to a file, and the text of those that always load. */
  readonly wanted: readonly Wanted[];
  /** The files that some agent gets in one of these ways. */
  readonly sources: readonly string[];
  readonly held: readonly Held[];
  /** The copies that the user keeps by hand, in sets. */
  readonly twins: readonly (readonly RuleFile[])[];
  /** The files that get no line, since it would send an agent from its own copy to a second one. */
  readonly unpointed: readonly string[];
}

export const NO_MIRRORING: Mirroring = { mirrors: [], wanted: [], sources: [], held: [], twins: [], unpointed: [] };

/** `place` has the files as they are without any block or mirror. `inStep` names the sources of those. */
export function planMirrors(
  place: Place,
  outside: Outside,
  survey: Survey,
  chosen: readonly Reader[],
  record: SyncRecord,
  inStep: ReadonlySet<string>,
): Mirroring {
  const { world, root } = place;
  const folders = survey.readers.flatMap((reader) => folderOf(survey, world, reader) ?? []);
  const files = [
    ...ruleFilesIn(place, world, survey.reading(world), folders),
    ...nestedRuleFiles(place, outside, survey),
  ];
  const candidates = files.filter(({ folder, body, text }) => folder && body !== '' && !findBlock(world.parser, text));
  const isWanted = ({ path }: RuleFile): boolean => !record.unmirrored.includes(path);
  const admission = new Admission(place, outside, record.mirror ? new Map() : optionalAmong(place, candidates, inStep));
  const claudes = claudeRulesFolder(world, place.scope === 'project' ? root : undefined);
  const inFull = (record.mirror ? candidates : []).filter(
    (file) =>
      !isConditional(file) && world.paths.isBelow(claudes, file.path) && isWanted(file) && admission.admits(file),
  );

  const twinsOf = twinFinder(files);
  const twins: RuleFile[][] = [];
  const spokenFor = new Set<RuleFile>();
  const needs: Need[] = [];
  for (const source of candidates.filter(isConditional)) {
    if (spokenFor.has(source)) continue;
    // What one machine alone has must not decide what the team gets.
    const own = source.condition.only ? [] : twinsOf(source).filter(({ path }) => !isPrivate(outside, place, path));
    const served = new Set([source, ...own].flatMap(({ readers }) => [...readers]));
    const pointed = pointedFile(place, source);
    for (const reader of pointed ? readersOf(place, outside, pointed) : []) served.add(reader);
    for (const reader of chosen) if (isCopiedFrom(reader, source)) served.add(reader);
    if (isWanted(source) && chosen.some((reader) => !served.has(reader))) {
      if (!admission.admits(source)) continue;
      const isPointedTo = record.pointedTo.includes(source.path) || lineCount(source.body) > ADVISED_LINES;
      needs.push({ source, served, isPointer: pointed !== undefined, isPointedTo });
    }
    for (const twin of own) spokenFor.add(twin);
    if (own.length > 0) twins.push([source, ...own]);
  }

  const { mirrors, unserved } = placeMirrors(place, survey, chosen, needs, files);
  const lines = [...unserved].flatMap(([source, readers]) => {
    const copies = twins.find(([first]) => first === source)?.slice(1) ?? [];
    // With `--mirror`, the user has asked for every agent to get every file.
    const misleads = !record.mirror && reachesReaderOf(copies, readers, chosen, files);
    return pointerFor(place, source, readers, files).map((line) => ({ line, misleads }));
  });
  const pointers = lines.flatMap(({ line, misleads }) => (misleads ? [] : line));
  const unpointed = lines.flatMap(({ line, misleads }) => (misleads ? line.path : []));
  const wanted = [...inFull.flatMap((file) => wholeText(place, file)), ...pointers];
  const sources = [...new Set([...mirrors.map(({ source }) => source.path), ...wanted.map(({ path }) => path)])];
  return { mirrors, wanted, sources, held: admission.held, twins, unpointed };
}

function isConditional({ condition }: RuleFile): boolean {
  return condition.loads !== 'always' || condition.only !== undefined;
}

/** Whether an agent that loads one of these copies would also get a line for the agents that are `lacking`. Claude Code never does. */
function reachesReaderOf(
  copies: readonly RuleFile[],
  lacking: readonly Reader[],
  chosen: readonly Reader[],
  files: readonly RuleFile[],
): boolean {
  const theirs = files.filter(({ atStart }) => lacking.some((reader) => atStart.has(reader)));
  return chosen.some(
    (reader) =>
      reader.host.id !== 'claude-code' &&
      copies.some(({ folder, readers }) => folder !== undefined && readers.has(reader)) &&
      theirs.some(({ atStart }) => atStart.has(reader)),
  );
}

/** No line is needed by an agent whose own files name the source, its folder or a copy of it already, or for a file that only the user calls up. */
function pointerFor(place: Place, source: RuleFile, readers: readonly Reader[], files: readonly RuleFile[]): Wanted[] {
  const name = labelIn({ place }, source.path);
  const isTold = (reader: Reader): boolean =>
    files.some(
      ({ atStart, body }) =>
        atStart.has(reader) &&
        (body.includes(name) || sendsToFolder(body, source) || namesOwnCopy(place, reader, body, source)),
    );
  const lacking = readers.filter((reader) => !isTold(reader));
  if (lacking.length === 0 || source.condition.loads === 'manual') return [];
  const rule = { text: pointerTo(name, source.condition), tools: lacking.map(({ host }) => host.id) };
  return [{ ...wantedOf(place.world, rule, source.path, 0), pointsTo: source.path }];
}

/** A file that always loads is one rule, which goes into the blocks. */
function wholeText({ world, root }: Place, { path, text }: RuleFile): Wanted[] {
  const body = withLf(withoutBom(readBody(world.parser, text).text)).trim();
  const rule = { text: `From \`${world.paths.relative(root, path)}\`:\n\n${body}` };
  return body === '' ? [] : [wantedOf(world, rule, path, 0)];
}
