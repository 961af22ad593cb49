import { groupBy } from '../../core/lists';
import { Refusal } from '../../core/refusal';
import { KEEPS_IN_STEP } from '../../core/rules/generators/otherSyncs';
import type { Candidate } from '../../core/rules/importing/candidates';
import type { Left } from '../../core/rules/importing/found';
import { GENERATES } from '../../core/rules/importing/sources';
import type { Place } from '../../core/rules/place';
import { labelIn } from '../../core/rules/sync/outcome';
import { count, firstInWords, inWords } from '../../core/text/figures';
import type { Importable, ImportChoices, ImportOptions, InList } from '../../protocol/rules';
import type { Done, Scope } from '../changes/scope';
import { sum } from '../rows/parts';
import type { Snapshot } from '../snapshot';
import { offerOf } from './importOffer';
import { importInto } from './importPlanning';
import { ImportTrials, movesIfNamed, movesIfPicked } from './importTrials';
import { placeFor } from './reports';

/** So many generated files are all named. */
const MAX_GENERATED = 10;
const UNIFY = 'To give every agent the rest, use Unify Instructions: memlens rules unify';

export function importChoices(
  snapshot: Snapshot,
  start: string,
  args: InList & { files?: readonly string[] },
): ImportChoices {
  const place = placeFor(snapshot.world, snapshot.requireFolder(start), args);
  const { candidates, left, notes } = offerOf(snapshot, start, place, args.files);
  return { candidates: candidates.map((one) => importable(place, one)), notes: [...notes, ...aboutLeft(place, left)] };
}

export function importPicked(scope: Scope, args: ImportOptions): Done {
  const { draft, snapshot, start } = scope;
  const place = placeFor(snapshot.world, start, args);
  const offer = offerOf(snapshot, start, place, args.files);
  const ids = new Set(args.ids);
  const picked = offer.candidates.filter(({ id }) => ids.has(id));
  if (picked.length < ids.size)
    throw new Refusal('bad-input', 'A rule that you picked has changed since it was listed. Pick again.');

  const picking = args.files?.length ? 'named' : args.onlyUseful ? 'useful' : 'picked';
  const trials = new ImportTrials(place, snapshot.facts, offer, picking);
  const { kept, notes, sync } = importInto(scope, place, trials, picked);
  const narrowed = kept.flatMap(({ id }) => trials.narrowed.get(id) ?? []);
  for (const note of [
    ...notes,
    ...offer.notes,
    ...byReason('Not for every agent, since', narrowed),
    ...aboutLeft(place, [...trials.left, ...offer.left]),
  ])
    draft.note(note);
  const moved = sum(kept, ({ fresh, twins }) => fresh.length + twins.length);
  return { title: `Import ${count(moved, 'rule')}`, sync };
}

function importable(place: Place, { id, fresh, places, rule }: Candidate): Importable {
  const { text, when = '', paths = [], tools = [] } = rule;
  const sources = places.map(({ path, line, section }) => ({
    path,
    line: line + 1,
    label: labelIn({ place }, path),
    section,
  }));
  return { id, text, when, paths, tools, listed: fresh.length === 0, sources };
}

/** Unify works on a project, and leaves generated files alone too. */
function aboutLeft({ scope }: Place, left: readonly Left[]): string[] {
  const canUnify =
    scope === 'project' && left.some(({ why }) => !why.endsWith(GENERATES) && !why.endsWith(KEEPS_IN_STEP));
  const command = `memlens rules import${scope === 'global' ? ' --global' : ''}`;
  const picking = `To move some rules all the same, list them with ${command}, and give their numbers to --pick.`;
  const naming = `To import a rule file all the same, or rules that no further agent would get, name the file: Import Rules from File, or ${command} FILE`;
  return [
    ...byReason('Left where it is, since', left),
    ...(canUnify ? [UNIFY] : []),
    ...(left.some(movesIfPicked) ? [picking] : []),
    ...(left.some(movesIfNamed) ? [naming] : []),
  ];
}

function byReason(opening: string, all: readonly Left[]): string[] {
  return [...groupBy(all, ({ why }) => why)].map(([why, alike]) => {
    const names = [...new Set(alike.map(({ what }) => what))];
    const isFew = why.endsWith(GENERATES) && names.length <= MAX_GENERATED;
    return `${opening} ${why}: ${isFew ? inWords(names) : firstInWords(names, (name) => name)}.`;
  });
}
