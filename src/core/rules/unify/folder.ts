// One folder's files, and the edits that any step makes to them.
import { realOf, type World } from '../../model/world';
import type { Draft } from '../../plan/draft';
import { type Edit, splice } from '../../plan/edits';
import { bomOf, eolOf, withEol, withoutEnd } from '../../text/lines';
import { type Copy, SHARED_NAME } from './copies';
import { type Document, type Named, readDocument, syncNotesOf } from './document';
import { isAside, openingOf, type Passage } from './outline';
import { linesOf, withContext } from './placing';

export class Folder {
  /** As agents and imports name it. */
  readonly sharedPath: string;

  constructor(
    readonly draft: Draft,
    readonly root: string,
    readonly dir: string,
  ) {
    this.sharedPath = draft.world.paths.join(dir, SHARED_NAME);
  }

  get world(): World {
    return this.draft.world;
  }

  shared(otherTitle?: string): Document {
    return readDocument(this.world, realOf(this.world, this.sharedPath), otherTitle);
  }

  /** A copy and the shared file, each read with the other's first heading in mind. */
  pair({ path }: Copy): { copy: Document; shared: Document } {
    const shared = this.shared(openingOf(readDocument(this.world, path).top)?.key);
    return { shared, copy: readDocument(this.world, path, openingOf(shared.top)?.key) };
  }

  named(path = this.sharedPath): Named {
    const { paths } = this.world;
    return {
      name: paths.relative(this.dir, path),
      label: this.label(path),
      isAtTop: this.dir === this.root,
      wayFrom: (from) => paths.relative(paths.dirname(from), path),
    };
  }

  label(path: string): string {
    return this.world.paths.relative(this.root, path);
  }

  /** The new lines get the line ends of the document, or if that is empty, those of `from`, where they come from. */
  edit(document: Document, edits: readonly Edit[], from = document): void {
    const eol = eolOf(document.source || from.source);
    const adapted = edits.map((edit) => ({ ...edit, text: withEol(edit.text, eol) }));
    if (edits.length > 0) this.write(document, splice(document.source, adapted), from);
  }

  /**
   * Leaves these passages of a document, under their headings, and puts the line `opening` above the first. If the last announces
   * a copy of the shared file, the line takes that copy's place. `shortened` gives some a new text.
   */
  reduce(
    document: Document,
    stays: ReadonlySet<Passage>,
    opening?: string,
    shortened?: ReadonlyMap<Passage, string>,
  ): void {
    const { source, top, passages } = document;
    const kept = withContext(top, stays);
    const [isKept, last] = [new Set(kept), kept.at(-1)];
    const partsText = (passage: Passage, at: number): boolean => {
      const before = passages[at - 1];
      return (
        passage.kind === 'break' && before !== undefined && isKept.has(before) && passage.start < (last?.start ?? 0)
      );
    };
    const all = passages.filter((passage, at) => isKept.has(passage) || partsText(passage, at));
    const isAnnounced =
      last !== undefined && last !== passages.at(-1) && syncNotesOf(document, this.named()).includes(last);
    const lead = isAnnounced
      ? all.length
      : all.findLastIndex(
          ({ kind }, at) => (kind === 'header' || kind === 'title') && all.slice(0, at).every(isAside),
        ) + 1;
    const verbatim = (passage: Passage): string =>
      shortened?.get(passage) ?? withoutEnd(source.slice(passage.head.start, passage.head.end));
    const parts = opening
      ? [linesOf(source, all.slice(0, lead), verbatim), opening, linesOf(source, all.slice(lead), verbatim)]
      : [linesOf(source, all, verbatim)];
    const text = parts.filter(Boolean).join('\n\n');
    const bom = bomOf(source);
    // Gemini CLI follows no import that stands right after a BOM.
    const gap = bom && text.startsWith('@') ? '\n' : '';
    this.write(document, bom + withEol(text && `${gap}${text}\n`, eolOf(source)), document);
  }

  private write({ path }: Document, text: string, from: Document): void {
    const hasLoneCrs = /^[^\n]*\r[^\n]*$/.test(this.draft.read(path) ?? '');
    this.draft.write(path, hasLoneCrs ? text.replaceAll('\n', '\r') : text, from.path === path ? undefined : from.path);
  }
}
