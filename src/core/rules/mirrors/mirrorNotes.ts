import { groupBy } from '../../lists';
import { firstInWords, inWords } from '../../text/figures';
import { unformatted } from '../checksum';
import { generatorOf } from '../generated';
import { portable } from '../globs';
import { labelIn } from '../sync/outcome';
import type { Sync } from '../sync/sync';
import type { RuleFile } from './ruleFiles';

const MAX_NAMED = 12;

/** What mirroring leaves as it is, and why. */
export function mirrorNotes(sync: Pick<Sync, 'place' | 'mirroring'>): string[] {
  const { held, twins, unpointed } = sync.mirroring;
  const label = ({ path }: { readonly path: string }): string => labelIn(sync, path);
  const { world, root } = sync.place;
  const isByHand = ({ folder, path }: RuleFile): boolean => folder !== undefined && !generatorOf(world, root, path);
  const copies = twins.map((set) => set.filter(isByHand)).filter(({ length }) => length > 1);
  const equal = copies.filter(isEqual);
  const differing = copies.filter((set) => !equal.includes(set));
  return [
    ...[...groupBy(held, ({ why }) => why)].map(([why, files]) => {
      const others = files.length > 1 ? ` The same goes for ${firstInWords(files.slice(1), label)}.` : '';
      return `${firstInWords(files.slice(0, 1), label)} is not mirrored, because ${why}.${others}`;
    }),
    ...(differing.length > 0
      ? [
          `Rule files with copies that differ are left as they are: ${setsInWords(differing, label)}. To have them kept in step, merge each into one file.`,
        ]
      : []),
    ...(equal.length > 0
      ? [
          `Equal copies are kept by hand, and left as they are: ${setsInWords(equal, label)}. To have them kept in step, delete all but one of each.`,
        ]
      : []),
    ...(unpointed.length > 0
      ? [
          `No line points to ${firstInWords(unpointed, (path) => label({ path }))}, since an agent with a copy of its own would get that line too, and read both.`,
        ]
      : []),
  ];
}

/** Such as `api and db in .cursor/rules and .kiro/steering`, since copies mostly have one name in the same few folders. */
function setsInWords(sets: readonly (readonly RuleFile[])[], label: (file: RuleFile) => string): string {
  const foldersOf = (set: readonly RuleFile[]): string =>
    set.every(({ stem }) => stem === set[0]?.stem) ? inWords(set.map(({ folder = '' }) => folder)) : '';
  return [...groupBy(sets, foldersOf)]
    .map(([folders, alike]) => {
      if (!folders || alike.length === 1) return firstInWords(alike, (set) => set.map(label).join(' / '));
      const stems = alike.map(([first]) => first?.stem ?? '');
      return `${stems.length > MAX_NAMED ? firstInWords(stems, String) : inWords(stems)}, each in ${folders}`;
    })
    .join('; ');
}

function isEqual(set: readonly RuleFile[]): boolean {
  const scopes = set.flatMap(({ condition: { globs } }) => (globs.length > 0 ? JSON.stringify(portable(globs)) : []));
  return new Set(set.map(({ body }) => unformatted(body))).size === 1 && new Set(scopes).size <= 1;
}
