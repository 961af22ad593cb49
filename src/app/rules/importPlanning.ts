import { HOSTS } from '../../core/rules/hosts/hosts';
import type { Candidate } from '../../core/rules/importing/candidates';
import { familiesOf } from '../../core/rules/importing/families';
import { importRules, sourcesOf } from '../../core/rules/importing/importRules';
import type { Place } from '../../core/rules/place';
import { quoted } from '../../core/rules/rule';
import { readRecord } from '../../core/rules/sync/record';
import { firstInWords, inWords } from '../../core/text/figures';
import { withoutHarm } from '../changes/judging/withoutHarm';
import type { Done, Scope } from '../changes/scope';
import type { ImportTrials } from './importTrials';
import { syncInto } from './syncing';

export interface Imported {
  readonly kept: readonly Candidate[];
  /** What was left since the result would be worse. The trials know what else was. */
  readonly notes: readonly string[];
  readonly sync: Done['sync'];
}

/** Adds to the scope's draft the import of as many of these rules as can move, and its sync. */
export function importInto(scope: Scope, place: Place, trials: ImportTrials, picked: readonly Candidate[]): Imported {
  const { draft } = scope;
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
  const level = picked.every(({ places }) => places[0]?.passage) ? 'hint' : undefined;
  const families = familiesOf(trials.settle(picked), ({ places }) => places);
  const nameOf = (family: readonly Candidate[]): string => firstInWords(family, ({ rule }) => quoted(rule));
  const notes: string[] = [];
  const kept = withoutHarm(scope, families, build, nameOf, { level, note: (text) => notes.push(text) }).flat();
  return { kept, notes, sync: kept.length > 0 ? sync : undefined };
}
