import { groupBy } from '../../lists';
import { readText, realOf } from '../../model/world';
import type { Draft } from '../../plan/draft';
import { removeLines, splice } from '../../plan/edits';
import { withoutBom } from '../../text/lines';
import type { Span } from '../../text/spans';
import { chunksOf } from '../chunks';
import type { Host } from '../hosts/host';
import { foundHosts } from '../hosts/hosts';
import { identityOf } from '../hosts/reading';
import { requireList } from '../list';
import { addRules, changeRules } from '../listEdits';
import type { Place } from '../place';
import { type Outside, Survey } from '../sync/survey';
import { aletheiaBlock, isSpent } from './aletheia';
import { type Candidate, keyOf } from './candidates';
import { isRuleFile } from './found';
import { isRedundant } from './headings';
import { bodyOf } from './markdown';

/** Moves the rules into the list. */
export function importRules(draft: Draft, place: Place, picked: readonly Candidate[], confirmed: string): void {
  const list = requireList(place);
  // The copy that goes was in force for every agent that read it.
  const firstByKey = new Map(list.rules.toReversed().map((own) => [keyOf(own), own]));
  const twins = picked.flatMap(({ rule }) => firstByKey.get(keyOf(rule)) ?? []);
  const narrower = twins.filter(({ off, tools }) => off || tools?.length);
  changeRules(draft, list, new Map(narrower.map((rule) => [rule, { off: false, tools: [] }])));
  const fresh = picked.filter(({ listed }) => !listed);
  addRules(
    draft,
    requireList({ ...place, world: draft.world }),
    fresh.map(({ rule }) => ({ ...rule, confirmed })),
    fresh[0]?.places[0]?.path,
  );
  for (const { path } of fresh.flatMap(({ places }) => places.slice(0, 1))) draft.keepAsPrivate(list.path, path);
  const copies = groupBy(
    picked.flatMap(({ places }) => places).filter(({ span }) => span),
    ({ path }) => realOf(draft.world, path),
  );
  const carried = picked.map(({ rule }) => `${rule.when} ${rule.text}`).join('\n');
  for (const [path, own] of copies) {
    const cut = without(
      draft.text(path),
      own.flatMap(({ span }) => span ?? []),
    );
    const block = aletheiaBlock(cut);
    const rest = block && isSpent(cut, block) ? without(cut, [block]) : cut;
    if (block) draft.note("Switch Aletheia's rule sync off, or it writes these rules back.");
    const isBare = chunksOf(rest, bodyOf(rest)).every(
      ({ kind, start, end }) =>
        kind === 'break' || (kind === 'heading' && isRedundant(rest.slice(start, end), carried)),
    );
    const isUnwanted = isRuleFile(place.root, path) ? isBare : withoutBom(rest).trim() === '' && !isNamed(place, path);
    if (isUnwanted) draft.remove(path);
    else draft.write(path, rest);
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

/** Whether another instruction file links to it or may import it. The user's own files are often links. */
function isNamed({ world, root, scope }: Place, path: string): boolean {
  const { paths } = world;
  const others = [
    'CLAUDE.md',
    'AGENTS.md',
    'GEMINI.md',
    'CLAUDE.local.md',
    '.claude/CLAUDE.md',
    '.github/copilot-instructions.md',
  ]
    .map((name) => paths.join(root, name))
    .filter((other) => other !== path);
  const names = (other: string): boolean =>
    identityOf(world, other) === identityOf(world, path) ||
    (readText(world, other) ?? '').includes(paths.basename(path));
  return scope === 'global' || others.some(names);
}

/** From the last up, so that each sees the gap that the one below it has left. */
function without(text: string, spans: readonly Span[]): string {
  return spans
    .toSorted((a, b) => b.start - a.start)
    .reduce((rest, span) => splice(rest, [removeLines(rest, span)]), text);
}
