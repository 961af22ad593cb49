import { groupBy } from '../../core/lists';
import { Refusal } from '../../core/refusal';
import { HOSTS } from '../../core/rules/hosts/hosts';
import { type Candidate, findCandidates } from '../../core/rules/importing/candidates';
import { familiesOf } from '../../core/rules/importing/families';
import type { Left } from '../../core/rules/importing/found';
import { importRules, sourcesOf } from '../../core/rules/importing/importRules';
import { GENERATES } from '../../core/rules/importing/sources';
import type { Place } from '../../core/rules/place';
import { quoted } from '../../core/rules/rule';
import { labelIn } from '../../core/rules/sync/outcome';
import { readRecord } from '../../core/rules/sync/record';
import { count, firstInWords, inWords } from '../../core/text/figures';
import type { Importable, ImportChoices, ImportOptions, InList } from '../../protocol/rules';
import { withoutHarm } from '../changes/judging/withoutHarm';
import type { Done, Scope } from '../changes/scope';
import { sum } from '../rows/parts';
import type { Snapshot } from '../snapshot';
import { ImportTrials } from './importTrials';
import { placeFor } from './reports';
import { syncInto } from './syncing';

/** So many generated files are all named. */
const MAX_GENERATED = 10;
const UNIFY = 'To give every agent the rest, use Unify Instructions: memlens rules unify';

export function importChoices(
  snapshot: Snapshot,
  start: string,
  args: InList & { files?: readonly string[] },
): ImportChoices {
  const place = placeFor(snapshot.world, snapshot.requireFolder(start), args);
  const { candidates, left } = findCandidates({ place, outside: snapshot.facts, start, files: args.files });
  return { candidates: candidates.map((one) => importable(place, one)), notes: aboutLeft(place, left) };
}

export function importPicked(scope: Scope, args: ImportOptions): Done {
  const { draft, snapshot, start } = scope;
  const { world, facts } = snapshot;
  const place = placeFor(world, start, args);
  const { candidates, left, mentions, documents } = findCandidates({
    place,
    outside: facts,
    start,
    files: args.files,
  });
  const ids = new Set(args.ids);
  const picked = candidates.filter(({ id }) => ids.has(id));
  if (picked.length < ids.size)
    throw new Refusal('bad-input', 'A rule that you picked has changed since it was listed. Pick again.');

  const picking = args.files?.length ? 'named' : args.onlyUseful ? 'useful' : 'picked';
  const trials = new ImportTrials(place, facts, mentions, documents, picking);
  const recorded = readRecord(draft, place)?.tools;
  let sync: Done['sync'];
  const build = (families: readonly Candidate[][]): void => {
    const parts = families.flat();
    importRules(draft, trials.jobFor(parts));
    const choice = trials.choiceFor(parts);
    const added = HOSTS.filter(({ id }) => recorded && !recorded.includes(id) && choice.tools?.includes(id));
    if (added.length > 0)
      draft.note(`The sync takes in ${inWords(added.map(({ name }) => name))}, which read these rules until now.`);
    sync = syncInto(scope, place, choice, {}, sourcesOf(place, parts));
  };
  // Aletheia's rules are rules already, so one that is long moves all the same.
  const options = picked.every(({ places }) => places[0]?.passage) ? ({ level: 'hint' } as const) : {};
  const families = familiesOf(trials.settle(picked), ({ places }) => places);
  const nameOf = (family: readonly Candidate[]): string => firstInWords(family, ({ rule }) => quoted(rule));
  const kept = withoutHarm(scope, families, build, nameOf, options).flat();
  const narrowed = kept.flatMap(({ id }) => trials.narrowed.get(id) ?? []);
  const notes = [...byReason('Not for every agent, since', narrowed), ...aboutLeft(place, [...trials.left, ...left])];
  for (const note of notes) draft.note(note);
  const command = `memlens rules import${place.scope === 'global' ? ' --global' : ''}`;
  if (trials.hasSpared())
    draft.note(`To move some rules all the same, list them with ${command}, and give their numbers to --pick.`);
  if (trials.hasUseless())
    draft.note(`To move rules that no further agent would get, name their file: ${command} FILE`);
  const title = `Import ${count(
    sum(kept, ({ fresh, twins }) => fresh.length + twins.length),
    'rule',
  )}`;
  return { title, sync: kept.length > 0 ? sync : undefined };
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
  const canUnify = scope === 'project' && left.some(({ why }) => !why.endsWith(GENERATES));
  return [...byReason('Left where it is, since', left), ...(canUnify ? [UNIFY] : [])];
}

function byReason(opening: string, all: readonly Left[]): string[] {
  return [...groupBy(all, ({ why }) => why)].map(([why, alike]) => {
    const names = [...new Set(alike.map(({ what }) => what))];
    const isFew = why.endsWith(GENERATES) && names.length <= MAX_GENERATED;
    return `${opening} ${why}: ${isFew ? inWords(names) : firstInWords(names, (name) => name)}.`;
  });
}
