import { remember } from '../../lists';
import { Draft } from '../../plan/draft';
import { inWords } from '../../text/figures';
import { isOfGeminiExtension } from '../hosts/geminiExtension';
import type { Read } from '../hosts/host';
import { identityOf } from '../hosts/reading';
import type { Place } from '../place';
import type { Arrival } from '../sync/delivery';
import { type Makeshift, makeshiftsOf } from '../sync/makeshifts';
import { labelIn } from '../sync/outcome';
import type { Outside, Reader, Reading } from '../sync/survey';
import type { Sync } from '../sync/sync';
import type { Wanted } from '../sync/wanted';
import { readDocument, sendsTo } from '../unify/document';
import { Folder } from '../unify/folder';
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
  private readonly sendings = new Map<string, boolean>();
  /** Finding them takes questions to git, which an import of named files has no need of. */
  private makeshifts?: readonly Makeshift[];

  constructor(
    private readonly place: Place,
    private readonly before: Reading,
    private readonly sync: Sync,
    private readonly outside: Outside,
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

    const isShipped = (reader: Reader): boolean =>
      wanted.some((one) => after.of(reader, one).some(({ read }) => isOfGeminiExtension(this.place.world, read.path)));
    if (chosen.some(isShipped)) {
      const tools = chosen.flatMap(({ host }) => (host.id === 'gemini-cli' ? [] : host.id));
      return { why: 'the users of the Gemini CLI extension would get it from GEMINI.md', tools: [...new Set(tools)] };
    }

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

  /** Why the files would be worse to keep, though each agent gets the rule. */
  clutterOf(candidate: Candidate, wanted: readonly Wanted[]): Drawback | undefined {
    const { place, sync } = this;
    const arriving = (reader: Reader): Arrival[] => wanted.flatMap((one) => sync.after.of(reader, one));
    const [holders, gainers] = [true, false].map((had) =>
      sync.chosen.filter((reader) => this.readsOf(reader, candidate).length > 0 === had),
    );
    for (const { path } of candidate.places) {
      const sent = gainers?.filter((reader) => arriving(reader).length > 0 && this.isSentTo(reader, path)) ?? [];
      if (sent.length > 0)
        return { why: `${namesOf(sent)} would get it twice, being told to read ${labelIn({ place }, path)}` };
    }
    this.makeshifts ??= makeshiftsOf(sync, this.outside);
    const makeshift = this.makeshifts.find(({ path, reader }) =>
      arriving(reader).some(({ read }) => read.path === path),
    );
    if (makeshift) return { why: `${makeshift.reader.host.name} would need ${makeshift.what}` };
    const isInDocument = candidate.places.some((one) => one.isInDocument);
    const fresh = holders?.flatMap(arriving).find(({ read }) => !place.world.files.stat(read.path));
    return isInDocument && fresh
      ? { why: `it would only move from its document to a new file, ${labelIn({ place }, fresh.read.path)}` }
      : undefined;
  }

  /** Whether a file of this agent's opens by telling it to read that one. */
  private isSentTo(reader: Reader, target: string): boolean {
    const { world, root } = this.place;
    return (this.before.get(reader) ?? []).some(
      ({ path, scoped, later }) =>
        !scoped &&
        !later &&
        remember(this.sendings, `${path}\n${target}`, () =>
          sendsTo(readDocument(world, path), new Folder(new Draft(world), root, root).named(target)),
        ),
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
