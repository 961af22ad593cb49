import { groupBy } from '../../lists';
import { realOf } from '../../model/world';
import type { Draft } from '../../plan/draft';
import { appendBlock } from '../../text/lines';
import { labelNamesAgent } from '../agentNames';
import { findBlock } from '../block';
import type { Host } from '../hosts/host';
import { foundHosts } from '../hosts/hosts';
import { identityOf } from '../hosts/reading';
import { type ListedRule, requireList } from '../list';
import { addRules, changeRules, type RuleChange } from '../listEdits';
import type { Place } from '../place';
import { labelIn } from '../sync/outcome';
import { type Outside, Survey } from '../sync/survey';
import { aletheiaBlock, spentIn } from './aletheia';
import { withBlockInPlace } from './blockPlace';
import type { Candidate } from './candidates';
import { isRuleFile } from './found';
import { isNeutral } from './labels';
import { originComment, originsOf } from './origin';
import { loneTitleOf, without, withoutPassages } from './remains';

export interface Import {
  readonly place: Place;
  readonly picked: readonly Candidate[];
  /** Today's date. */
  readonly confirmed: string;
  /** Whether a file goes if nothing but its title is left. `title` is empty for a file without one. */
  mayRemove(path: string, title: string): boolean;
  /** Whether a document may get the block of the sync that follows. */
  mayGetBlock(path: string): boolean;
}

/** Moves the rules into the list, where the fresh ones come last and in their order. */
export function importRules(draft: Draft, job: Import): void {
  const { place, picked, confirmed } = job;
  const list = requireList(place);
  const changes = new Map<ListedRule, RuleChange>();
  for (const candidate of picked) {
    for (const twin of candidate.twins) {
      const comments = originsOf(twin).length > 0 ? [] : commentsFor(place, candidate);
      // The copy that goes was in force for every agent that read it.
      if (twin.off || twin.tools?.length) changes.set(twin, { off: false, tools: [], comments });
      else if (comments.length > 0) changes.set(twin, { comments });
    }
  }
  changeRules(draft, list, changes);
  const sources = picked.flatMap(({ fresh, places }) => (fresh.length > 0 ? places.map(({ path }) => path) : []));
  addRules(
    draft,
    requireList({ ...place, world: draft.world }),
    picked.flatMap((one) => one.fresh.map((rule) => ({ ...rule, confirmed, comments: commentsFor(place, one) }))),
    sources[0],
  );
  for (const path of new Set(sources)) draft.keepAsPrivate(list.path, path);
  takeOut(draft, job);
}

/** The files that these rules leave, with links resolved. */
export function sourcesOf({ world }: Place, picked: readonly Candidate[]): string[] {
  const paths = picked.flatMap(({ places }) => places.flatMap(({ path, span }) => (span ? path : [])));
  return [...new Set([...new Set(paths)].map((path) => realOf(world, path)))];
}

function commentsFor(place: Place, { places }: Candidate): string[] {
  const files = new Set(places.flatMap(({ path, span }) => (span ? labelIn({ place }, path) : [])));
  return files.size > 0 ? [originComment([...files])] : [];
}

function takeOut(draft: Draft, { place, picked, mayRemove, mayGetBlock }: Import): void {
  const copies = groupBy(
    picked.flatMap(({ places }) => places).filter(({ span }) => span),
    ({ path }) => realOf(draft.world, path),
  );
  for (const [path, own] of copies) {
    const spans = own.flatMap(({ span }) => span ?? []);
    const text = draft.text(path);
    const hasTitle = !isRuleFile(place.root, path);
    const isDocument = hasTitle && own.every(({ isInDocument }) => isInDocument);
    const holdsPlace = isDocument && mayGetBlock(path) && !findBlock(draft.world.parser, text);
    const placed = holdsPlace ? withBlockInPlace(text, spans, place.listName) : undefined;
    const cut = placed ?? withoutPassages(text, spans, hasTitle);
    const block = aletheiaBlock(cut);
    const rest = block ? without(cut, spentIn(cut, block)) : cut;
    if (block) draft.note("Switch Aletheia's rule sync off, or it writes these rules back.");
    const title = loneTitleOf(rest);
    if (title === undefined || !mayRemove(path, title)) {
      draft.write(path, rest);
      continue;
    }
    draft.remove(path);
    if (isNeutral(title) || labelNamesAgent(title)) continue;
    const remark = `<!-- ${labelIn({ place }, path)} had the title: ${title} `.replaceAll('-->', '-- >');
    draft.write(place.listPath, appendBlock(draft.text(place.listPath), `${remark}-->`), path);
  }
}

/** The rules leave their files, so every host in use that had them from there has to get them by sync. */
export function hostsToJoin(
  place: Place,
  outside: Outside,
  sources: readonly string[],
  recorded?: readonly string[],
): Host[] {
  const { world } = place;
  const identities = new Set(sources.map((path) => identityOf(world, path)));
  const readers = [...Survey.ofMachine(place, outside).reading(world)]
    .filter(([, reads]) => reads.some(({ path }) => identities.has(identityOf(world, path))))
    .map(([{ host }]) => host);
  const found = foundHosts(place);
  const others = [...new Set(readers)].filter(({ id }) => !recorded?.includes(id));
  const inUse = others.filter(({ id }) => found.includes(id));
  return inUse.length > 0 || recorded ? inUse : others;
}
