import { remember } from '../../lists';
import { inWords } from '../../text/figures';
import type { Read } from '../hosts/host';
import { identityOf } from '../hosts/reading';
import type { Place } from '../place';
import type { Arrival } from '../sync/delivery';
import type { Reader, Reading } from '../sync/survey';
import type { Sync } from '../sync/sync';
import type { Wanted } from '../sync/wanted';
import type { Candidate } from './candidates';

/** How an import would serve some agent worse than the files do now. */
export interface Drawback {
  /** Words to follow "since". */
  readonly why: string;
  /** If the rule is for these hosts alone, that may not happen. */
  readonly tools?: readonly string[];
}

/** Compares how a rule's text reaches each agent before an import, and after it and its sync. */
export class Arrivals {
  private readonly identities = new Map<string, string>();

  constructor(
    private readonly place: Place,
    private readonly before: Reading,
    private readonly sync: Sync,
  ) {}

  /** `wanted` are the rules that the candidate has become. */
  drawbackOf(candidate: Candidate, wanted: readonly Wanted[]): Drawback | undefined {
    const { chosen, after } = this.sync;
    const isScoped = Boolean(candidate.rule.paths?.length);
    const had = (reader: Reader): Read[] => this.readsOf(reader, candidate);
    const isLost = (reader: Reader): boolean => {
      const reads = had(reader);
      // In a file that was cut off before, even the markers push out some text that arrived.
      const wasCut = reads.some(({ cut }) => cut);
      const fails = ({ isCut, read }: Arrival): boolean => isCut || (wasCut && read.cut !== undefined);
      return reads.length > 0 && wanted.some((one) => after.of(reader, one).every(fails));
    };
    const losers = chosen.filter(isLost);
    if (losers.length > 0) return { why: `${namesOf(losers)} would lose text that arrives now` };

    const isBurdened = (reader: Reader): boolean => {
      const most = isScoped && had(reader).every(({ scoped }) => scoped) ? 0 : 1;
      return wanted.some((one) => after.of(reader, one).filter(({ read }) => !read.scoped).length > most);
    };
    const burdened = chosen.filter(isBurdened);
    if (burdened.length === 0) return undefined;
    const keeps = chosen.filter((reader) => had(reader).length > 0 || (isScoped && !burdened.includes(reader)));
    return {
      why: `${namesOf(burdened)} would get it ${isScoped ? 'in every conversation' : 'twice'}`,
      tools: [...new Set(keeps.map(({ host }) => host.id))],
    };
  }

  /** Whether some agent gets the rule that lacked it. */
  spreads(candidate: Candidate, wanted: readonly Wanted[]): boolean {
    const { chosen, after } = this.sync;
    return chosen.some(
      (reader) =>
        this.readsOf(reader, candidate).length === 0 && wanted.some((one) => after.of(reader, one).length > 0),
    );
  }

  private readsOf(reader: Reader, { places }: Candidate): Read[] {
    const identity = (path: string): string =>
      remember(this.identities, path, () => identityOf(this.place.world, path));
    const own = places.flatMap(({ path, span }) => (span ? identity(path) : []));
    return (this.before.get(reader) ?? []).filter(({ path, later }) => !later && own.includes(identity(path)));
  }
}

function namesOf(readers: readonly Reader[]): string {
  return inWords([...new Set(readers.map(({ host }) => host.name))]);
}
