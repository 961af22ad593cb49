// Pairs each passage of a copy with the one in the shared file that says the same, the surest kinds of pair first.
import { groupBy } from '../../lists';
import { namelessKey } from '../agentNames';
import { forbids, likeness, shareStem, wordsOf } from '../likeness';
import { below, isAside, isStatement, isToolsBlock, type Passage, sectionOf, sizeOf } from './outline';
import { areKin, compareWords, familyOf, goesOn, hasManyWords, REWORDED, type Relation } from './rewording';

export interface Match {
  readonly twin: Passage;
  readonly relation: Relation;
}

export type Matches = ReadonlyMap<Passage, Match>;

/** A shorter line means what its heading makes of it, so under another heading it is another line. */
export const STANDS_ALONE_UNITS = 30;
/** Past this many comparisons of words, passages that are reworded count as different ones. */
const MAX_COMPARISONS = 500_000;

export function matchPassages(copy: Passage, shared: Passage, host: string): Matches {
  return new Matcher(copy, shared, host).matches;
}

/** Whether a heading such as "9 agents" has grown with its list, so that the other one is out of date. */
function countsMore(passage: Passage, twin: Passage): boolean {
  const [own, other] = [passage, twin].map(({ key, level }) => `${level} ${key.replace(/\d+/g, '0')}`);
  return passage.kind === 'section' && own === other && below(passage).length > below(twin).length;
}

class Matcher {
  readonly matches = new Map<Passage, Match>();
  private readonly taken = new Set<Passage>();
  private readonly byKey: ReadonlyMap<string, Passage[]>;
  private comparisons = 0;

  constructor(
    copy: Passage,
    shared: Passage,
    private readonly host: string,
  ) {
    const [ours, theirs] = [below(copy), below(shared)];
    this.byKey = groupBy(theirs, ({ key }) => key);
    this.pair(copy, shared);
    this.matchBlocks(ours, theirs);
    for (const passage of ours) if (this.isOpen(passage)) this.matchByContent(passage);
    for (const passage of ours) if (this.isOpen(passage)) this.matchMoved(passage);
    for (const passage of [copy, ...ours]) this.matchMovedSteps(passage);
    // A pair that is found on the way is added to the map, and so has its turn too.
    for (const [passage, { twin }] of this.matches)
      this.matchReworded(passage.children, twin.children, REWORDED.nearby);
    const isLong = (passage: Passage): boolean =>
      passage.kind !== 'row' && !this.taken.has(passage) && hasManyWords(passage);
    this.matchReworded(ours.filter(isLong), theirs.filter(isLong), REWORDED.elsewhere);
    for (const [passage, { twin }] of this.matches) this.matchInPlace(passage, twin);
    for (const passage of ours) if (passage.kind === 'lead' && this.isOpen(passage)) this.matchByList(passage);
    for (const passage of ours) if (passage.kind === 'section' && this.isOpen(passage)) this.matchByPairs(passage);
  }

  private isOpen(passage: Passage): boolean {
    return !this.matches.has(passage) && !['title', 'break', 'block'].includes(passage.kind);
  }

  /** Also pairs the children that have the same words: first those that have all the same under them, since labels repeat. */
  private pair(passage: Passage, twin: Passage, relation: Relation = 'same'): void {
    this.matches.set(passage, { twin, relation });
    this.taken.add(twin);
    if (passage.children.length === 0) return;
    const whole = (one: Passage): string => [one, ...below(one)].map(({ key }) => key).join('\n');
    const rounds: ((one: Passage, host?: string) => string)[] = [
      whole,
      ({ key }) => key,
      ({ key }, host) => namelessKey(key, host),
    ];
    for (const keyOf of rounds) {
      const open = passage.children.filter((child) => this.isOpen(child));
      const free = open.length > 0 ? twin.children.filter((child) => !this.taken.has(child)) : [];
      const waiting = groupBy(free.toReversed(), (child) => `${familyOf(child)} ${keyOf(child)}`);
      for (const child of open) {
        const found = waiting.get(`${familyOf(child)} ${keyOf(child, this.host)}`)?.pop();
        if (found) this.pair(child, found);
      }
    }
  }

  /** A tool's block is known by its first comment. Our own blocks are the sync's business. */
  private matchBlocks(ours: readonly Passage[], theirs: readonly Passage[]): void {
    const markerOf = ({ text }: Passage): string =>
      /[\w:-]+(?: [A-Za-z:-]+){0,3}/.exec(text.slice(text.indexOf('<!--') + '<!--'.length))?.[0] ?? '';
    const waiting = groupBy(theirs.filter(isToolsBlock), markerOf);
    for (const passage of ours.filter(isToolsBlock)) {
      const twin = waiting.get(markerOf(passage))?.shift();
      const isSame = twin && (twin.key === passage.key || namelessKey(twin.key) === namelessKey(passage.key));
      if (twin) this.pair(passage, twin, isSame ? 'same' : 'reworded');
    }
  }

  /** A section, table or lead that was renamed or moved is known by what stands in it. */
  private matchByContent(passage: Passage): void {
    if (passage.kind !== 'section' && passage.kind !== 'table' && passage.kind !== 'lead') return;
    const votes = groupBy(
      passage.children.filter((child) => !isAside(child)).flatMap((child) => this.freeTwins(child).slice(0, 5)),
      ({ parent }) => parent,
    );
    const sizeWith = (children: readonly Passage[]): number => sizeOf(children.flatMap((one) => [one, ...below(one)]));
    const [twin, common = []] = [...votes].sort(([, a], [, b]) => sizeWith(b) - sizeWith(a))[0] ?? [];
    if (twin?.kind !== passage.kind || twin === this.matches.get(passage.parent ?? passage)?.twin) return;
    const isMost = sizeWith(common) * 2 >= sizeOf(below(passage));
    const isTelling = shareStem(passage.key, twin.key) || sizeWith(common) >= 2 * STANDS_ALONE_UNITS;
    if (twin.key === passage.key) this.pair(passage, twin);
    else if (isMost && isTelling && !this.taken.has(twin))
      this.pair(passage, twin, passage.kind === 'lead' ? 'reworded' : countsMore(passage, twin) ? 'longer' : 'same');
  }

  /** Of two sentences that lead in to one block of code, one that only goes on further stands for both. */
  private matchByList(lead: Passage): void {
    const [code] = lead.children;
    const twin = code?.kind === 'code' ? this.matches.get(code)?.twin.parent : undefined;
    if (twin?.kind !== 'lead' || this.taken.has(twin) || !areKin(lead, twin)) return;
    const relation = goesOn(lead, twin) ? 'longer' : goesOn(twin, lead) ? 'same' : undefined;
    if (relation) this.pair(lead, twin, relation);
  }

  /** A section with a similar heading, whose text is reworded too, is known only once that text is paired. */
  private matchByPairs(section: Passage): void {
    const paired = below(section).filter((one) => isStatement(one) && this.matches.has(one));
    const homes = new Set(paired.map((one) => sectionOf(this.matches.get(one)?.twin)));
    const [twin] = homes;
    if (!twin || homes.size > 1 || this.taken.has(twin) || !areKin(section, twin)) return;
    const isAlike = likeness(wordsOf(section.key), wordsOf(twin.key)) >= REWORDED.nearby;
    if (isAlike && forbids(section.key) === forbids(twin.key)) this.pair(section, twin);
  }

  private matchMoved(passage: Passage): void {
    if (['section', 'table', 'row', 'step'].includes(passage.kind)) return;
    const isLoose = ({ parent, kind }: Passage): boolean =>
      kind !== 'step' && (parent?.kind === 'top' || parent?.kind === 'section');
    const isNear = ({ parent }: Passage): boolean =>
      [parent, passage.parent].some((one) => one?.kind === 'top') ||
      shareStem(parent?.key ?? '', passage.parent?.key ?? '');
    // Code is not torn from the sentence that leads in to it.
    const isFree = passage.kind !== 'code' || isLoose(passage);
    const isLong = passage.kind === 'comment' || (isFree && passage.key.length >= STANDS_ALONE_UNITS);
    const twin = this.freeTwins(passage).find((one) => isLong || (isLoose(passage) && isLoose(one) && isNear(one)));
    if (twin) this.pair(passage, twin);
  }

  /** Steps that stand somewhere else count only all together, or the procedure would have a gap. */
  private matchMovedSteps({ children }: Passage): void {
    const steps = children.filter((child) => child.kind === 'step');
    const twins = steps.flatMap((step) => this.freeTwins(step).find(({ kind }) => kind === 'step') ?? []);
    if (
      !steps.every((step) => this.isOpen(step)) ||
      twins.length < steps.length ||
      new Set(twins.map(({ parent }) => parent)).size !== 1
    )
      return;
    for (const [at, step] of steps.entries()) this.pair(step, twins[at] ?? step);
  }

  private freeTwins(passage: Passage): Passage[] {
    return (this.byKey.get(passage.key)?.slice(0, 50) ?? []).filter(
      (twin) => !this.taken.has(twin) && areKin(passage, twin),
    );
  }

  /** Passages that stand between the same two neighbours in both files need less in common. */
  private matchInPlace(parent: Passage, twin: Passage): void {
    const runs = (
      children: readonly Passage[],
      anchorOf: (child: Passage) => Passage | undefined,
    ): Map<Passage, Passage[]> => {
      let anchor = twin;
      const open = children.flatMap((child) => {
        anchor = anchorOf(child) ?? anchor;
        return anchorOf(child) ? [] : [{ anchor, child }];
      });
      return new Map([...groupBy(open, (one) => one.anchor)].map(([key, run]) => [key, run.map(({ child }) => child)]));
    };
    const theirs = runs(twin.children, (child) => (this.taken.has(child) ? child : undefined));
    for (const [anchor, run] of runs(parent.children, (child) => this.matches.get(child)?.twin))
      this.matchReworded(run.filter(hasManyWords), theirs.get(anchor) ?? [], REWORDED.inPlace);
  }

  private matchReworded(ours: readonly Passage[], theirs: readonly Passage[], least: number): void {
    const isWorded = (passage: Passage): boolean => isStatement(passage) && passage.kind !== 'section';
    const open = ours.filter((passage) => this.isOpen(passage) && isWorded(passage));
    if (open.length === 0 || this.comparisons + open.length * theirs.length > MAX_COMPARISONS) return;
    this.comparisons += open.length * theirs.length;
    const candidates = theirs.filter(isWorded);
    const pairs = open.flatMap((passage) => candidates.flatMap((twin) => compareWords(passage, twin, least) ?? []));
    for (const { passage, twin, relation } of pairs.sort((a, b) => b.score - a.score))
      if (this.isOpen(passage) && (relation === 'same' || !this.taken.has(twin))) this.pair(passage, twin, relation);
  }
}
