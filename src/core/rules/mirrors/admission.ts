import { secretsIn } from '../../model/secrets';
import { strayScopeIn } from '../hosts/hosts';
import { excessOfGlobs, MAX_LIST_UNITS, MAX_SCOPES } from '../limits';
import { whyOffLimits } from '../offLimits';
import type { Place } from '../place';
import { FOR_REVIEW, isForCopilotsReview } from '../reviewTitle';
import { isPrivate, type Outside } from '../sync/survey';
import type { RuleFile } from './ruleFiles';

/** A file that is not mirrored. */
export interface Held {
  readonly path: string;
  readonly why: string;
}

/** Decides which files may be copied, within limits that hold for them all together. */
export class Admission {
  readonly held: Held[] = [];
  private units = 0;
  private files = 0;

  constructor(
    private readonly place: Place,
    private readonly outside: Outside,
  ) {}

  admits(file: RuleFile): boolean {
    const why = this.whyNot(file);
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
