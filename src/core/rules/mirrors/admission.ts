import { groupBy } from '../../lists';
import { secretsIn } from '../../model/secrets';
import { strayScopeIn } from '../hosts/hosts';
import { excessOfGlobs, MAX_LIST_UNITS, MAX_SCOPES } from '../limits';
import { whyOffLimits } from '../offLimits';
import type { Place } from '../place';
import { FOR_REVIEW, isForCopilotsReview } from '../reviewTitle';
import { labelIn } from '../sync/outcome';
import { isPrivate, type Outside } from '../sync/survey';
import type { RuleFile } from './ruleFiles';

/** A file that is not mirrored. */
export interface Held {
  readonly path: string;
  readonly why: string;
}

/** More rules that load by their description are a catalogue, such as one of personas, and each would cost a line in every conversation. */
const MAX_DESCRIBED = 10;
/** Teams write a few dozen rule files at most. More come from an installer, with a set for each language. */
const MAX_IN_FOLDER = 40;
const IF_ASKED = '`memlens rules sync --mirror` takes such files too';

/** The files that are mirrored only if the user asks for all, each with the reason as a clause. */
export function optionalAmong(
  place: Place,
  files: readonly RuleFile[],
  inStep: ReadonlySet<string>,
): Map<RuleFile, string> {
  const catalogued = [...groupBy(files, ({ path }) => place.world.paths.dirname(path)).values()].flatMap((all) => {
    const described = all.filter(({ condition }) => condition.loads === 'described');
    const many = all.length > MAX_IN_FOLDER ? all : described.length > MAX_DESCRIBED ? described : [];
    // A folder that is mirrored already does not lose its mirrors by growing.
    return many.some(({ path }) => inStep.has(labelIn({ place }, path))) ? [] : many;
  });
  const nested = files.filter(({ base }) => base !== undefined);
  return new Map([
    ...catalogued.map(
      (file) => [file, `its folder has so many rules that it looks like an installed collection. ${IF_ASKED}`] as const,
    ),
    ...nested.map((file) => [file, `its subfolder may be a project of its own. ${IF_ASKED}`] as const),
  ]);
}

/** Decides which files may be copied, within limits that hold for them all together. */
export class Admission {
  readonly held: Held[] = [];
  private units = 0;
  private files = 0;

  constructor(
    private readonly place: Place,
    private readonly outside: Outside,
    private readonly unwanted: ReadonlyMap<RuleFile, string>,
  ) {}

  admits(file: RuleFile): boolean {
    const why = this.whyNot(file) ?? this.unwanted.get(file);
    if (why) this.held.push({ path: file.path, why });
    else {
      this.units += file.text.length;
      this.files++;
    }
    return !why;
  }

  private whyNot({ path, text, body, condition }: RuleFile): string | undefined {
    const { place, outside } = this;
    const { world, root } = place;
    const bar = whyOffLimits(place, path);
    if (bar) return bar;
    const stray = strayScopeIn(text);
    if (stray) return `it has a scope that no agent reads: ${stray}`;
    if (condition.only) return `it is for ${condition.only} alone`;
    if (isForCopilotsReview(path, body)) return FOR_REVIEW;
    if (/[`>\p{Cc}]/u.test(world.paths.relative(root, path))) return 'its name cannot be quoted. Rename it';
    const excess = excessOfGlobs([{ paths: condition.globs }]);
    if (excess) return `it ${excess.cause}`;
    if (this.units + text.length > MAX_LIST_UNITS || this.files >= MAX_SCOPES)
      return 'the mirror would be past its limits';
    if (isPrivate(outside, place, path)) return 'git ignores it, and would commit the copy';
    if (secretsIn(world, text)?.length !== 0) return 'it holds a secret';
    return undefined;
  }
}
