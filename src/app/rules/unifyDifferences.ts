// The passages that copies word differently: which wording the user wants, and how each is shown.
import { firstOfEach, remember } from '../../core/lists';
import { isFile, realOf } from '../../core/model/world';
import { Refusal } from '../../core/refusal';
import { checksum } from '../../core/rules/checksum';
import type { Place } from '../../core/rules/place';
import { type Copy, SHARED_NAME } from '../../core/rules/unify/copies';
import { type Document, readDocument } from '../../core/rules/unify/document';
import type { Kept } from '../../core/rules/unify/joining';
import { type Passage, sectionOf } from '../../core/rules/unify/outline';
import { proceduresOf } from '../../core/rules/unify/procedures';
import type { Difference } from '../../core/rules/unify/setting';
import { maskedPart, maskIn } from '../../core/text/secrets';
import { Lines, withLf } from '../../core/text/spans';
import type { UnifyDifference, UnifyOptions, Wording } from '../../protocol/unify';

export class Wordings {
  /** Where each passage stood before the change, by its key. */
  private readonly origins = new Map<string, { document: Document; passage: Passage }>();
  private readonly lines = new Map<Document, Lines>();
  private readonly dropped: ReadonlySet<string>;
  private readonly preferred: ReadonlySet<string>;

  constructor(
    private readonly place: Place,
    copies: readonly Copy[],
    { drop, prefer }: UnifyOptions,
  ) {
    const { world, root } = place;
    const shared = new Set(copies.map(({ folder }) => world.paths.join(folder, SHARED_NAME)));
    const files = [...shared, ...copies.map(({ path }) => path)].filter((path) => isFile(world, path));
    const documents = files.map((path) => readDocument(world, path));
    for (const document of documents.toReversed())
      for (const passage of wordedIn(document)) this.origins.set(passage.key, { document, passage });
    // A bare name means that file in each folder.
    const chosen = documents.filter(
      ({ path }) =>
        prefer !== undefined &&
        (world.paths.basename(path) === prefer ||
          realOf(world, path) === realOf(world, world.paths.resolve(root, prefer))),
    );
    if (prefer !== undefined && chosen.length === 0)
      throw new Refusal('bad-path', `${prefer} is none of the instruction files that are compared.`);
    this.dropped = new Set(drop);
    this.preferred = new Set(chosen.flatMap(wordedIn).map(({ key }) => key));
  }

  choose(shared: Passage, copy: Passage): Kept {
    const rank = ({ key }: Passage): number => (this.dropped.has(checksum(key)) ? -1 : Number(this.preferred.has(key)));
    return rank(shared) === rank(copy) ? 'both' : rank(shared) > rank(copy) ? 'shared' : 'copy';
  }

  /** `joined` are those that the plan settles, and `apart` those of the copies that it leaves. */
  report(joined: readonly Difference[], apart: readonly Difference[]): UnifyDifference[] {
    const all = [...joined, ...apart.map((one) => ({ ...one, kept: 'apart' as const }))];
    return firstOfEach(all, ({ shared, copy }) => [shared.key, copy.key].sort().join('\n')).map(
      ({ shared, copy, kept }) => {
        const section = sectionOf(copy)?.text.replace(/^[\s#*]+|[\s*:]+$|\n.*/g, '');

        return {
          section: section && maskIn(section),
          wordings: [this.wording(shared), this.wording(copy)],
          kept: ({ shared: 'first', copy: 'second', both: 'both', apart: 'apart' } as const)[kept],
        };
      },
    );
  }

  /** A passage that was respelled on its way to the shared file has no origin, and is shown as that file's. */
  private wording(passage: Passage): Wording {
    const { world, root } = this.place;
    const origin = this.origins.get(passage.key);
    const path = origin?.document.path ?? world.paths.join(root, SHARED_NAME);
    const lines = origin && remember(this.lines, origin.document, () => new Lines(origin.document.source));
    return {
      id: checksum(passage.key),
      path,
      label: world.paths.relative(root, path),
      line: lines ? lines.position(origin.passage.start).line + 1 : 1,
      text: origin ? withLf(maskedPart(origin.document.source, origin.passage.head)).trim() : maskIn(passage.text),
    };
  }
}

function wordedIn(document: Document): Passage[] {
  return [...document.passages, ...proceduresOf(document)];
}
