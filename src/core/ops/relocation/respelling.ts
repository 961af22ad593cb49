// Decides what becomes of each reference in a text when the text, or a file that it names, has moved.
import { type FileReference, QUALIFIED_NAME } from '../../model/fileReferences';
import { isAbsolutePath, spellLink } from '../../model/linkSpelling';
import { fileKey, type Memory } from '../../model/memory';
import { INDEX_NAME } from '../../model/notes';
import { readText, type World } from '../../model/world';
import { type Edit, replace, splice } from '../../plan/edits';
import { linkAround } from '../../text/linkSyntax';
import { holds, unlink } from '../links';
import { bodyOf } from '../noteText';
import { sharedFolderOf } from './holders';
import { Moves } from './moves';
import { type Passage, partAt, passageAt } from './passage';
import { isPortable, portableEdits } from './portability';
import { pointAt } from './spelling';

export interface Respelling {
  /** The reference, as it was read at the old place. */
  readonly reference: FileReference;
  readonly edits: readonly Edit[];
  /** Why it cannot lead to its file as it did. An import then has no edits. */
  readonly loss?: 'gone' | 'private' | 'elsewhere' | 'unportable';
}

/** `from` and `to` have one text: as it was read before the files moved, and afterwards. */
export function respellings(world: World, moves: Moves, from: Passage, to: Passage): Respelling[] {
  const journey = new Journey(world, moves, from, to);
  return from.references.flatMap((was, at) => {
    const now = to.references[at];
    return journey.inTitle(was, from.references[at + 1]) ?? (now && journey.respell(was, now)) ?? [];
  });
}

class Journey {
  /** Where the memory that the text was in is now. */
  private readonly home?: string;
  private readonly stays: boolean;
  private readonly leavesMemory: boolean;
  private sharing?: { readonly folder?: string };

  constructor(
    private readonly world: World,
    private readonly moves: Moves,
    private readonly from: Passage,
    private readonly to: Passage,
  ) {
    this.home = from.memory && moves.placeOf(from.memory.dir);
    this.stays = from.path === to.path;
    this.leavesMemory = this.home !== to.memory?.dir;
  }

  /** The folder that other people get together with the text, if they get that. */
  private get shared(): string | undefined {
    this.sharing ??= { folder: sharedFolderOf(this.world, this.to) };
    return this.sharing.folder;
  }

  /** A file's name in the title of its link is no path. It changes only with that name. */
  inTitle(name: FileReference, next?: FileReference): Respelling | undefined {
    const { paths } = this.world;
    const link = name.form === 'name' && next?.form === 'link' ? linkAround(this.from.text, next) : undefined;
    if (!link || !next?.target || !holds(link, name)) return undefined;
    const old = paths.basename(next.target);
    const fresh = paths.basename(this.moves.placeOf(next.target) ?? old);
    const isRenamed = old !== fresh && name.text.endsWith(old);
    return {
      reference: name,
      edits: isRenamed ? [replace({ start: name.end - old.length, end: name.end }, fresh)] : [],
    };
  }

  /** `was` and `now` are one reference, as it read before and as it would read if it were left alone. */
  respell(was: FileReference, now: FileReference): Respelling | undefined {
    const { from, to, stays, leavesMemory, world } = this;
    const { form, target: before, text } = was;
    if (before === undefined || !this.moves.existed(before)) return this.misleads(now) ? this.lose(was) : undefined;
    // Notes speak of MEMORY.md in general, and every memory has one.
    if (form === 'name' && text === INDEX_NAME && !was.lead) return undefined;
    const target = this.moves.placeOf(before);
    if (target === undefined) return this.lose(was, 'gone');

    const isUnmoved = target === before;
    const isStillTrue =
      this.isSame(now.target, target) && (!now.isLoose || (was.isLoose && isUnmoved && !leavesMemory));
    if (isStillTrue && stays) return undefined;
    // The bare name of a project's file is read from the top of the project, wherever it stands.
    const isProjects = this.isIn(from.projectRoot, before) && !this.isIn(from.memory?.dir, before);
    if (form === 'name' && isUnmoved && isProjects && !text.startsWith('../')) return undefined;
    if (leavesMemory && this.leadsToTwin(now, target)) return undefined;

    const hasWords = form !== 'import';
    const isMergedHere = to.memory && this.isSame(target, to.path) && !this.isSame(before, from.path);
    if (hasWords && isMergedHere) return this.lose(was);
    if (this.isPrivate(target, before)) return this.lose(was, 'private');
    const leadsOut =
      this.home === from.memory?.dir && this.isIn(this.home, before) && !this.isIn(to.memory?.dir, target);
    if (hasWords && to.isList && leadsOut) return this.lose(was, 'elsewhere');
    if (form === 'link' && was.isLoose && isProjects && to.memory && this.isIn(to.projectRoot, target))
      return this.fromProjectRoot({ ...was, target: before }, target);

    // Other people have the project at another path.
    const mustBeRelative = isAbsolutePath(text) && !stays && this.isIn(this.shared, target);
    if (isStillTrue && !mustBeRelative) return undefined;
    const portable = hasWords ? this.withoutPath(was, before, target) : undefined;
    if (portable) return portable;
    const written = mustBeRelative ? text.replace(/^.*[/\\]/, '') : text;
    return { reference: was, edits: [pointAt(world, to, { ...was, text: written, target: before }, target)] };
  }

  private lose(reference: FileReference, loss?: Respelling['loss']): Respelling {
    return { reference, edits: unlink(this.world, reference, this.from.text), loss };
  }

  /** A link that its note spells from the top of the project goes on doing so. */
  private fromProjectRoot(reference: FileReference & { target: string }, target: string): Respelling | undefined {
    const { world, to } = this;
    const text = spellLink(world, reference, world.paths.join(to.projectRoot ?? '', INDEX_NAME), target);
    return text === reference.text ? undefined : { reference, edits: [replace(reference, text)] };
  }

  /** What was true on every machine stays so. A path that was not is its author's choice, and merely follows its file. */
  private withoutPath(was: FileReference, before: string, target: string): Respelling | undefined {
    const { world, from, to } = this;
    const { form, text, lead = '', isLoose } = was;
    if (isAbsolutePath(lead + text) || isPortable(world, to, target)) return undefined;
    const isQualified = (form === 'wiki' || form === 'field') && QUALIFIED_NAME.test(text);
    if (!isQualified && !isLoose && !isPortable(world, from, before)) return undefined;
    const roots = [to.projectRoot, from.projectRoot, sharedFolderOf(world, { path: target })];
    const edits = portableEdits(world, to, was, target, roots);
    return edits && { reference: was, edits, loss: isQualified ? undefined : 'unportable' };
  }

  /** What led nowhere must not come to name another project's note, nor show others a path in the home folder. */
  private misleads({ form, target, text }: FileReference): boolean {
    // A bare name that leads to no note is more likely that of a project's file.
    if (!this.leavesMemory || target === undefined || form === 'name') return false;
    const { memory } = this.to;
    if (memory?.noteAt(target) ?? memory?.archive.noteAt(target)) return true;
    return isAbsolutePath(text) && this.isIn(this.world.env.home, target) && this.isPrivate(target, target);
  }

  /** Other people get this text, and not that file. What they got before is no news to them. */
  private isPrivate(target: string, before: string): boolean {
    const { shared } = this;
    if (shared === undefined || this.isIn(shared, target)) return false;
    return sharedFolderOf(this.world, this.from) !== shared || this.isIn(shared, before);
  }

  /** The new memory has that note too, as after both were copied. */
  private leadsToTwin({ target, isLoose }: FileReference, original: string): boolean {
    if (target === undefined || isLoose || !this.to.memory?.noteAt(target)) return false;
    const [body, other] = [target, original].map((path) => bodyOf(readText(this.world, path) ?? ''));
    return body !== '' && body === other;
  }

  private isSame(one: string | undefined, other: string): boolean {
    return one !== undefined && fileKey(this.world, one) === fileKey(this.world, other);
  }

  private isIn(folder: string | undefined, path: string): boolean {
    return folder !== undefined && this.world.paths.contains(folder, path);
  }
}

/** Lines of one of a memory's lists, as they have to be written in another. */
export function spelledFor(world: World, memory: Memory, lines: string, from: string, to: string): string {
  const before = partAt(world, { path: from, memory }, lines);
  const after = passageAt(world, { path: to, memory }, before.text);
  return partAfter(before, respellings(world, new Moves(world), before, after));
}

/** The text of a passage from `partAt`, with its references respelled. */
export function partAfter({ text }: Passage, found: readonly Respelling[]): string {
  return splice(
    text,
    found.flatMap(({ edits }) => edits),
  ).slice(1);
}
