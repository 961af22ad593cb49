// Moves notes and text, and keeps every reference true. It reads what each reference means before anything moves, reads
// it again afterwards, and rewrites those that would now mean something else.
import { firstOfEach, groupBy } from '../../lists';
import type { Location } from '../../model/fileReferences';
import { displayPath } from '../../model/locations';
import type { Memory } from '../../model/memory';
import { mayNameFile } from '../../model/noteReferences';
import { isFile, readText } from '../../model/world';
import type { Draft } from '../../plan/draft';
import { type Edit, splice } from '../../plan/edits';
import { NOTHING_WRITTEN, Refusal } from '../../refusal';
import { firstInWords } from '../../text/figures';
import { requireLegible } from '../listEdits';
import { filesNaming, filesOf, instructionFilesOf, projectRootOf, type Surroundings } from './holders';
import { partedByOwner } from './managed';
import { Moves } from './moves';
import { NamedMemories } from './namedMemories';
import { newName } from './newName';
import { type Passage, partAt, passageAt } from './passage';
import { REMARKS, type Remark, remarkOn } from './remarks';
import { partAfter, type Respelling, respellings } from './respelling';

export class Relocation {
  readonly moves: Moves;
  private memories: readonly Memory[];
  private otherMemories: NamedMemories;
  private readonly roots: ReadonlyMap<string, string | undefined>;
  private readonly holders: Map<string, Passage>;
  /** The files that have moved or been copied as they were. */
  private readonly carried: { readonly holder: Passage; readonly to: string }[] = [];
  private readonly remarks: { readonly remark: Remark; readonly path: string }[] = [];

  /** Make it before anything moves. `from` is the memory that files leave, and `others` are those that get some. */
  constructor(
    private readonly draft: Draft,
    private readonly surroundings: Surroundings,
    from: Memory,
    ...others: Memory[]
  ) {
    const { world } = draft;
    this.moves = new Moves(world);
    this.memories = [from, ...others].map((memory) => memory.in(world));
    this.otherMemories = new NamedMemories(surroundings, world);
    this.roots = new Map(this.memories.map((memory) => [memory.dir, projectRootOf(surroundings, memory)]));
    for (const memory of this.memories) requireLegible(draft, memory);
    const paths = [
      ...this.memories.flatMap(({ dir }) => filesOf(world, dir).map(({ path }) => path)),
      ...instructionFilesOf(surroundings),
      ...filesNaming(surroundings, from, this.otherMemories.holding(from.indexPath)?.name),
    ].sort((a, b) => Number(draft.isLink(a)) - Number(draft.isLink(b)));
    this.holders = new Map(
      firstOfEach(paths, (path) => world.files.realPath(path)).flatMap((path) =>
        mayNameFile(world, readText(world, path) ?? '') ? [[path, this.read(path)]] : [],
      ),
    );
  }

  /** Reads a part of the file `path`, for `put`. Call it before anything moves. */
  lift(path: string, text: string): Passage {
    return partAt(this.draft.world, this.locate(path), text);
  }

  /** The text of a lifted passage as it has to be written in the file `path`. */
  put(passage: Passage, path: string): string {
    const found = this.respell(passage, path);
    const isImport = ({ reference }: Respelling): boolean => reference.form === 'import';
    const barred = !passage.memory && found.find((each) => isImport(each) && each.loss);
    if (barred)
      throw new Refusal(
        'bad-input',
        `The text imports ${barred.reference.text}, which other people who get ${this.nameOf(path)} do not have. Leave that line out.${NOTHING_WRITTEN}`,
      );
    this.record(
      found.filter((each) => !isImport(each)),
      path,
    );
    return partAfter(passage, found);
  }

  move(from: string, to: string): void {
    const holder = this.holderAt(from);
    this.draft.move(from, to);
    this.moves.add(from, to);
    this.arrive(holder, to);
  }

  copy(from: string, to: string): void {
    const holder = this.holderAt(from);
    this.draft.copy(from, to);
    this.arrive(holder, to);
  }

  /** References to the file then lead to `heir`. Without one, they become plain words. */
  remove(path: string, heir?: string): void {
    this.draft.remove(path);
    this.moves.add(path, heir);
  }

  /** Says that the text of a file is not to be touched, and that references to it are to lead to `heir`. */
  passOver(path: string, heir: string): void {
    this.holders.delete(path);
    this.moves.add(path, heir);
  }

  /** Rewrites the references in every file, once all have moved. A file that is gone by then is passed over. */
  follow(): void {
    const { draft } = this;
    const { world } = draft;
    // A note answers to its `name` too, so that changes before any reference is read again.
    const carried = this.carried.map((file) => ({ ...file, edits: newName(world, file.holder.path, file.to) }));
    for (const { to, edits } of carried) draft.edit(to, edits);
    this.memories = this.memories.map((memory) => memory.in(world));
    this.otherMemories = new NamedMemories(this.surroundings, world);
    const staying = [...this.holders.values()]
      .filter(({ path }) => isFile(world, path))
      .map((holder) => ({ holder, to: holder.path, edits: [] }));
    const changes = [...carried, ...staying].map((file) => ({ ...file, found: this.respell(file.holder, file.to) }));
    for (const { holder, to, edits, found } of changes) this.write(holder, to, found, edits);
    this.remark();
  }

  /** Tells of the links that could not stay links. `follow` does so too. */
  remark(): void {
    for (const [remark, all] of groupBy(this.remarks.splice(0), (each) => each.remark)) {
      const paths = [...new Set(all.map(({ path }) => path))];
      this.draft.note(REMARKS[remark](firstInWords(paths, (path) => this.nameOf(path))));
    }
  }

  private arrive(holder: Passage | undefined, to: string): void {
    this.moves.addNew(to);
    if (holder) this.carried.push({ holder, to });
  }

  private holderAt(path: string): Passage | undefined {
    return /\.md$/i.test(path) ? (this.holders.get(path) ?? this.read(path)) : undefined;
  }

  private read(path: string): Passage {
    const { world } = this.draft;
    return passageAt(world, this.locate(path), readText(world, path) ?? '');
  }

  private locate(path: string): Location {
    const { paths } = this.draft.world;
    const { otherMemories } = this;
    const memory = this.memories.find(({ dir }) => paths.isBelow(dir, path));
    if (memory) return { path, memory, projectRoot: this.roots.get(memory.dir), otherMemories };
    const roots = this.surroundings.contexts.map(({ session }) => session.root);
    return { path, projectRoot: roots.find((root) => paths.contains(root, path)), otherMemories };
  }

  private respell(passage: Passage, path: string): Respelling[] {
    const { world } = this.draft;
    if (passage.references.length === 0) return [];
    return respellings(world, this.moves, passage, passageAt(world, this.locate(path), passage.text));
  }

  private write(holder: Passage, path: string, found: readonly Respelling[], others: readonly Edit[]): void {
    const { draft } = this;
    const [ours, managed] = partedByOwner(draft.world, holder, found);
    const losesImport = ours.some(({ reference, loss }) => reference.form === 'import' && loss);
    if (losesImport && !holder.memory) this.surroundings.onBarred?.(true);
    const edits = ours.flatMap((each) => each.edits);
    const refusal =
      edits.length > 0 && draft.attempt(() => draft.write(path, splice(holder.text, [...others, ...edits])));
    if (refusal && holder.memory && holder.path === path) throw refusal;
    if (refusal) this.barred(ours, `Links stay as they are in one file. ${refusal.why}`);
    else this.record(ours, path);
    if (managed.length > 0)
      this.barred(
        managed,
        `${this.nameOf(path)} has its link to the note from a rule list or a generator. Mend it there.`,
      );
  }

  private barred(found: readonly Respelling[], remark: string): void {
    const { onBarred } = this.surroundings;
    if (onBarred) onBarred(found.some(({ reference }) => reference.form === 'import'));
    else this.draft.note(remark);
  }

  private record(found: readonly Respelling[], path: string): void {
    const isInstructions = this.locate(path).memory === undefined;
    for (const each of found) {
      const remark = remarkOn(each, isInstructions);
      // The judge tells of a broken import in the projects that it looks at.
      const isTold = remark === 'import' && instructionFilesOf(this.surroundings).includes(path);
      if (remark && !isTold) this.remarks.push({ remark, path });
    }
  }

  private nameOf(path: string): string {
    const [start] = this.surroundings.contexts;
    return displayPath(this.draft.world, path, this.locate(path).memory?.dir ?? start?.session.root);
  }
}
