/** Which file a sync gives a rule to depends on all the others. So an import is tried out, and cut down until it serves every agent as well as before. */

import type { Facts } from '../../core/checks/check';
import { runChecks } from '../../core/checks/checks';
import { contradiction } from '../../core/checks/contradiction';
import { duplicateRule } from '../../core/checks/duplicateRule';
import { invalidRule } from '../../core/checks/invalidRule';
import { secret } from '../../core/checks/secret';
import { rulesSubject } from '../../core/checks/subject';
import { unmatchedPaths } from '../../core/checks/unmatchedPaths';
import { groupBy } from '../../core/lists';
import { readText, type World } from '../../core/model/world';
import { Draft } from '../../core/plan/draft';
import { findBlock } from '../../core/rules/block';
import { foundHosts } from '../../core/rules/hosts/hosts';
import { Arrivals, type Drawback } from '../../core/rules/importing/arrivals';
import type { Candidate } from '../../core/rules/importing/candidates';
import { withKin } from '../../core/rules/importing/families';
import { type Found, isRuleFile, type Left } from '../../core/rules/importing/found';
import { hostsToJoin, type Import, importRules, sourcesOf } from '../../core/rules/importing/importRules';
import type { Offers } from '../../core/rules/importing/offers';
import { isHollow, loneTitleOf } from '../../core/rules/importing/remains';
import { requireList } from '../../core/rules/list';
import type { Place } from '../../core/rules/place';
import { quoted } from '../../core/rules/rule';
import { labelIn } from '../../core/rules/sync/outcome';
import { readRecord } from '../../core/rules/sync/record';
import { type Reading, Survey } from '../../core/rules/sync/survey';
import { type Choice, planSync, type Sync } from '../../core/rules/sync/sync';
import type { Wanted } from '../../core/rules/sync/wanted';

/** Each plans a sync. What is still amiss after these is for the judge of every plan. */
const MAX_TRIALS = 8;
const IN_DOCUMENT = 'it is part of a document, whose sections belong together';
const IS_SCOPED = 'it is a scoped rule file, which Unify keeps whole';
const AMONG_DOCUMENTS = 'the other files of its folder stay';
const OF_NO_USE = 'no further agent would get it';
const LIST_CHECKS = [invalidRule, duplicateRule, contradiction, unmatchedPaths, secret];

/** How the rules were chosen: all that are of use, one by one, or by the name of their file, which moves them even for no gain. */
export type Picking = 'useful' | 'picked' | 'named';

export function movesIfPicked({ why }: Left): boolean {
  return why === IN_DOCUMENT;
}

export function movesIfNamed({ why }: Left): boolean {
  return [OF_NO_USE, IS_SCOPED, AMONG_DOCUMENTS].includes(why);
}

export class ImportTrials {
  readonly left: Left[] = [];
  /** The rules that are only for some agents, by id, and why. */
  readonly narrowed = new Map<string, Left>();
  /** The files that would be left with their title, and get no block. */
  private readonly unused = new Set<string>();
  /** The sources that the sync gives no block, so that no place is held for one. */
  private readonly blockless = new Set<string>();
  /** What each agent reads without the import, which is the same for every trial. */
  private before?: Reading;

  constructor(
    private readonly place: Place,
    private readonly facts: Facts,
    /** Without any documents, the list takes the place of all files, which is of use too. */
    private readonly files: Pick<Offers, 'mentions' | 'documents' | 'left'>,
    private readonly picking: Picking,
  ) {}

  /** What can be imported of these rules. */
  settle(all: readonly Candidate[]): readonly Candidate[] {
    const unwanted = all.flatMap((one) => {
      const why = this.picking !== 'named' && one.fresh.length > 0 ? this.whyToSpare(one) : undefined;
      return why ? [[one, { why }] as const] : [];
    });
    let picked: readonly Candidate[] = this.avoiding(all, new Map(unwanted));
    for (let round = 0; round < MAX_TRIALS && picked.length > 0; round++) {
      const next = this.tryOut(picked);
      if (!next) break;
      picked = next;
    }
    return picked;
  }

  jobFor(picked: readonly Candidate[]): Import {
    const { place, facts } = this;
    const mayRemove = (path: string, title: string): boolean =>
      (isRuleFile(place.root, path) || title === '' || this.unused.has(path)) && this.isRemovable(path);
    const mayGetBlock = (path: string): boolean => !this.blockless.has(path);
    return { place, picked, confirmed: facts.dateOf(0), mayRemove, mayGetBlock };
  }

  /** The hosts of the sync that follows. */
  choiceFor(picked: readonly Candidate[]): Choice {
    const { place, facts } = this;
    const recorded = readRecord(new Draft(place.world), place)?.tools;
    const added = hostsToJoin(place, facts, sourcesOf(place, picked), recorded);
    const tools = [...(recorded ?? foundHosts(place)), ...added.map(({ id }) => id)];
    return { tools: tools.length > 0 ? tools : undefined };
  }

  /** The rules to try next, or undefined if these will do. */
  private tryOut(picked: readonly Candidate[]): readonly Candidate[] | undefined {
    const { place, facts, unused, blockless } = this;
    const draft = new Draft(place.world);
    importRules(draft, this.jobFor(picked));
    const sync = planSync({ ...place, world: draft.world }, facts, this.choiceFor(picked));
    const hasBlock = (world: World, path: string): boolean => !!findBlock(world.parser, readText(world, path) ?? '');
    const passedOver = sourcesOf(place, picked).filter(
      (path) => hasBlock(draft.world, path) && !hasBlock(sync.after.world, path) && !blockless.has(path),
    );
    for (const path of passedOver) blockless.add(path);
    if (passedOver.length > 0) return picked;

    const hollow = sourcesOf(place, picked).flatMap((path) => {
      const text = readText(sync.after.world, path);
      return text !== undefined && isHollow(text) ? [{ path, text }] : [];
    });
    const spare = hollow.filter(
      ({ path, text }) => loneTitleOf(text) !== undefined && this.isRemovable(path) && !unused.has(path),
    );
    for (const { path } of spare) unused.add(path);
    // Without those files, agents may read others.
    if (spare.length > 0) return picked;

    const drawbacks = this.drawbacksIn(sync, picked);
    for (const { path } of drawbacks.size > 0 ? [] : hollow) {
      const why = `it would leave ${labelIn({ place }, path)} hollow`;
      for (const one of picked)
        if (one.places[0]?.passage && sourcesOf(place, [one]).includes(path)) drawbacks.set(one, { why });
    }
    return drawbacks.size > 0 ? this.avoiding(picked, drawbacks) : undefined;
  }

  private drawbacksIn(sync: Sync, picked: readonly Candidate[]): Map<Candidate, Drawback> {
    const { place, facts } = this;
    const { list } = sync;
    this.before ??= Survey.ofMachine(place, facts).reading(place.world);
    const arrivals = new Arrivals(place, this.before, sync, facts);
    const findings = groupBy(
      runChecks([rulesSubject({ place: sync.place, list }, facts)], LIST_CHECKS),
      ({ range }) => range?.start.line,
    );
    const wanted = groupBy(
      sync.wanted.filter(({ path }) => path === list.path),
      ({ line }) => line,
    );
    const drawbacks = new Map<Candidate, Drawback>();
    let next = requireList(place).rules.length;
    for (const candidate of picked) {
      const lines = list.rules.slice(next, next + candidate.fresh.length).map(({ line }) => line);
      next += lines.length;
      if (!candidate.places[0]?.passage) continue;
      const [finding] = lines.flatMap((line) => findings.get(line) ?? []);
      const own = lines.flatMap((line) => wanted.get(line) ?? []);
      const drawback = finding
        ? { why: `it would raise ${finding.id} in the list` }
        : (arrivals.drawbackOf(candidate, own) ?? this.whyNotWorth(candidate, own, arrivals));
      if (drawback) drawbacks.set(candidate, drawback);
    }
    return drawbacks;
  }

  private whyNotWorth(candidate: Candidate, wanted: readonly Wanted[], arrivals: Arrivals): Drawback | undefined {
    const { picking, files } = this;
    if (picking === 'named' || candidate.fresh.length === 0) return undefined;
    const joinsCopies = picking === 'picked' && candidate.places.length > 1;
    // The list does not take the place of all files if one keeps a rest, or a rule has to be kept from some agent.
    const keepsRest = picking === 'useful' && files.left.length > 0;
    const replacesFiles = files.documents.length === 0 && !keepsRest && !this.narrowed.has(candidate.id);
    const isOfUse = replacesFiles || joinsCopies || arrivals.spreads(candidate, wanted);
    return isOfUse ? arrivals.clutterOf(candidate, wanted) : { why: OF_NO_USE };
  }

  private whyToSpare({ places, rule }: Candidate): string | undefined {
    const { root, world } = this.place;
    const { documents } = this.files;
    if (rule.paths?.length && documents.length > 0) return IS_SCOPED;
    const hasNeighbour = ({ path }: Found): boolean =>
      isRuleFile(root, path) && documents.some((other) => world.paths.dirname(other) === world.paths.dirname(path));
    if (places.some(hasNeighbour)) return AMONG_DOCUMENTS;
    return this.picking === 'useful' && places.some(({ isInDocument }) => isInDocument) ? IN_DOCUMENT : undefined;
  }

  private avoiding(picked: readonly Candidate[], drawbacks: ReadonlyMap<Candidate, Drawback>): Candidate[] {
    const { narrowed, left } = this;
    // A document gains nothing if a section only moves to its end.
    const canNarrow = (one: Candidate): boolean =>
      Boolean(drawbacks.get(one)?.tools?.length) &&
      !narrowed.has(one.id) &&
      !one.places.some(({ isInDocument }) => isInDocument);
    const hopeless = [...drawbacks.keys()].filter((one) => !canNarrow(one));
    const staying = withKin(
      picked.map(({ places }) => places),
      hopeless.map(({ places }) => places),
    );
    return picked.flatMap((one) => {
      const { why = 'it belongs with a rule that stays', tools } = drawbacks.get(one) ?? {};
      const remark = { what: quoted(one.rule), why };
      if (staying.has(one.places)) left.push(remark);
      else if (tools) narrowed.set(one.id, remark);
      return staying.has(one.places)
        ? []
        : tools
          ? { ...one, fresh: one.fresh.map((rule) => ({ ...rule, tools })) }
          : one;
    });
  }

  /** The user's own instruction files are often links, from places that we cannot see. */
  private isRemovable(path: string): boolean {
    const { scope, root } = this.place;
    return (scope === 'project' || isRuleFile(root, path)) && !this.files.mentions.namesFile(path);
  }
}
