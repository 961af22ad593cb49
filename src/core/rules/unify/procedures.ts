// A numbered procedure is compared as a whole, since steps from two versions make one that nobody has written or tried.
import { withLf } from '../../text/spans';
import type { Document } from './document';
import type { Matches } from './matching';
import { below, isStatement, type Passage } from './outline';

/** Two versions of a procedure. Each is one passage, whose children are the steps. */
export interface Rivals {
  readonly passage: Passage;
  readonly twin: Passage;
  /** The copy's only adds to the shared file's. */
  readonly isLonger: boolean;
}

/** The copy's procedures that say something which their version in the shared file does not. */
export function rivalProcedures(
  copy: Document,
  shared: Document,
  matches: Matches,
  own: ReadonlySet<Passage>,
): Rivals[] {
  const theirs = proceduresOf(shared);
  const holding = new Map(theirs.flatMap((procedure) => procedure.children.map((step) => [step, procedure] as const)));
  const theirSteps = new Set([...holding.keys()].map(({ key }) => key));
  const taken = new Set([...matches.values()].map(({ twin }) => twin));
  const unmatched = new Map(
    theirs.filter(({ children }) => !children.some((step) => taken.has(step))).map((one) => [one.parent, one]),
  );
  const paired = new Set<Passage>();
  return proceduresOf(copy).flatMap((passage) => {
    const twins = passage.children.flatMap((step) => matches.get(step)?.twin ?? []);
    const place = passage.parent && matches.get(passage.parent)?.twin;
    // Without a step in common, they are rivals if they stand in the same place, where they would run into one list.
    const twin = twins.map((step) => holding.get(step)).find(Boolean) ?? (place && unmatched.get(place));
    const news = below(passage).filter(
      (one) => isStatement(one) && !own.has(one) && matches.get(one)?.relation !== 'same',
    );
    if (!twin || paired.has(twin) || news.length === 0) return [];
    paired.add(twin);
    const covered = new Set(
      below(passage).flatMap((one) => {
        const match = matches.get(one);
        return match && (match.relation === 'longer' || match.twin.key === one.key) ? match.twin : [];
      }),
    );
    // A step that stands in another procedure of the shared file would stand there twice.
    const isLonger =
      below(twin).every((one) => covered.has(one)) &&
      passage.children.every((step) => twin.children.some(({ key }) => key === step.key) || !theirSteps.has(step.key));
    // A step for one agent stays in its file, so the rest is dealt out step by step.
    return isLonger && below(passage).some((one) => own.has(one)) ? [] : { passage, twin, isLonger };
  });
}

export function proceduresOf({ top, passages, source }: Document): Passage[] {
  return [top, ...passages].flatMap((parent) => {
    const runs: Passage[][] = [];
    for (const [at, child] of parent.children.entries()) {
      if (child.kind !== 'step') continue;
      if (parent.children[at - 1]?.kind === 'step') runs.at(-1)?.push(child);
      else runs.push([child]);
    }
    return (isInStep(parent) ? [] : runs).map((children): Passage => {
      const head = { start: children[0]?.start ?? 0, end: children.at(-1)?.end ?? 0 };
      const text = withLf(source.slice(head.start, head.end)).trimEnd();
      const key = children
        .flatMap((step) => [step, ...below(step)])
        .map((one) => one.key)
        .join('\n');
      return { kind: 'step', ...head, head, text, key, level: 0, parent, children };
    });
  });
}

function isInStep({ kind, parent }: Passage): boolean {
  return kind === 'step' || (parent !== undefined && isInStep(parent));
}
