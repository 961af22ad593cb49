import { type FrontMatter, readFrontMatter } from '../text/frontMatter';
import { hasLoadableExtension, MAX_IMPORT_HOPS, resolveImport } from './importSyntax';
import { type Body, readBody } from './markdown';
import { scopeOf } from './rulePaths';
import type { Session } from './session';
import { leavesStartFolder, type Reason, type Skip } from './skips';
import type { Kind, Slot } from './slots';
import { type Content, isFile, isFolder, MAX_FILE_BYTES, MAX_FILES, MAX_FOLDERS } from './world';

/** A file that Claude Code has read and found text in. */
export interface Instruction {
  /** As Claude Code reports it. */
  readonly path: string;
  readonly kind: Kind;
  readonly content: Content;
  readonly body: Body;
  readonly frontMatter?: FrontMatter;
  /** Set if it was reached through a rules folder, where `paths` takes effect. */
  readonly rule?: { readonly scope?: readonly string[]; readonly base: string };
  /** The file that imports it. */
  readonly parent?: Instruction;
}

/** Hears of every file that is read, and of every one that is passed over. */
export interface Trace {
  read(file: Instruction): void;
  skip(skip: Skip): void;
}

export const UNHEARD: Trace = { read: () => {}, skip: () => {} };

/** One pass over instruction files, their imports and rules, in which each real file is taken once. */
export class Loader {
  private readonly seen = new Set<string>();

  constructor(
    private readonly session: Session,
    private readonly trace: Trace,
    /** Why files outside the start folder are left out in this pass, if they are. */
    private readonly outside: Reason | undefined,
  ) {}

  /** Counts a file as taken, under this path and its real one. */
  take(path: string): void {
    const { files, paths } = this.session.world;
    this.seen.add(paths.key(path)).add(paths.key(files.realPath(path)));
  }

  has(path: string): boolean {
    return this.seen.has(this.session.world.paths.key(path));
  }

  /** The slot's files with their imports, depth first. Path-scoped rules are included. */
  load(slot: Slot): Instruction[] {
    return slot.type === 'file'
      ? this.file(slot.path, slot)
      : this.rules(slot.path, slot, { folders: new Set(), files: 0 });
  }

  private rules(folder: string, slot: Slot, visited: { folders: Set<string>; files: number }): Instruction[] {
    const { world } = this.session;
    const { files, paths } = world;
    const real = files.realPath(folder);
    if (visited.folders.has(real)) return [];
    visited.folders.add(real);
    if (slot.veto && leavesStartFolder(slot.veto)) return files.stat(folder) ? this.skip(folder, slot.veto) : [];
    if (visited.folders.size > MAX_FOLDERS) return this.skip(slot.path, { code: 'too-many-folders' });
    const { entries, fault } = files.list(real);
    visited.files += entries.length;
    if (visited.files > MAX_FILES) return this.skip(slot.path, { code: 'too-many-files' });
    if (fault && fault !== 'missing') this.trace.skip({ path: folder, code: fault });
    return entries.flatMap(({ name, type }) => {
      const listed = paths.join(folder, name);
      const path = files.realPath(paths.join(real, name));
      const inner = { ...slot, veto: slot.veto ?? (type === 'link' ? this.outsideReason(path, slot) : undefined) };
      if (isFolder(world, path)) return this.rules(listed, inner, visited);
      if (!name.endsWith('.md')) {
        const code = /\.(?:md[cx]?|markdown)$/i.test(name) ? 'misnamed' : 'other-name';
        return name.startsWith('.') ? [] : this.skip(listed, { code, subject: 'rules that end in .md' });
      }
      if (type === 'file' && files.read(path, MAX_FILE_BYTES) === 'missing') this.skip(path, { code: 'missing' });
      return this.file(path, { ...inner, veto: inner.veto ?? this.exclusion(listed, slot) });
    });
  }

  private file(path: string, slot: Slot, parent?: Instruction, hops = 0): Instruction[] {
    const { world } = this.session;
    const { files, parser, paths } = world;
    if (this.has(path) || (parent && !isFile(world, path))) return [];
    const veto = slot.veto ?? this.exclusion(path, slot) ?? (parent && this.importVeto(path, slot, hops));
    if (veto) return files.stat(path) ? this.skip(path, veto, parent) : [];
    const real = files.realPath(path);
    if (this.has(real)) return this.skip(path, { code: 'same-file', subject: real }, parent);
    if (!hasLoadableExtension(paths, path))
      return this.skip(path, { code: 'extension', subject: paths.extension(path) }, parent);
    this.take(path);
    const content = files.read(path, MAX_FILE_BYTES);
    if (typeof content === 'string') return content === 'missing' ? [] : this.skip(path, { code: content }, parent);

    const body = readBody(parser, content.text);
    const frontMatter = readFrontMatter(parser, content.text);
    const rule =
      slot.type === 'rules' ? { scope: scopeOf(world, frontMatter?.data.paths), base: slot.base } : undefined;
    const file = { path, kind: slot.kind, content, body, frontMatter, rule, parent };
    this.trace.read(file);
    if (body.text.trim() === '') return this.skip(path, { code: 'empty' }, parent);
    return [file, ...body.imports.flatMap((name) => this.file(resolveImport(world, path, name), slot, file, hops + 1))];
  }

  private importVeto(path: string, slot: Slot, hops: number): Reason | undefined {
    const real = this.session.world.files.realPath(path);
    if (hops > MAX_IMPORT_HOPS) return { code: 'too-many-hops' };
    return this.outsideReason(path, slot) ?? this.outsideReason(real, slot);
  }

  private outsideReason(path: string, { kind }: Slot): Reason | undefined {
    return kind === 'user' || this.session.world.paths.contains(this.session.cwd, path) ? undefined : this.outside;
  }

  private exclusion(path: string, { kind }: Slot): Reason | undefined {
    const pattern = kind === 'managed' ? undefined : this.session.excludedBy(path);
    return pattern === undefined ? undefined : { code: 'excluded', subject: pattern };
  }

  private skip(path: string, reason: Reason, parent?: Instruction): [] {
    this.trace.skip({ ...reason, path, parent: parent?.path });
    return [];
  }
}

/** Why a pass that honours the user's approval leaves out files beyond the start folder, if it does. */
export function approvalReason({ externalApproved }: Session): Reason | undefined {
  return externalApproved ? undefined : { code: 'needs-approval' };
}

export function isScoped(file: Instruction): boolean {
  return file.rule?.scope !== undefined;
}
