import { type PlatformPath, posix, win32 } from 'node:path';

export type Platform = 'linux' | 'darwin' | 'win32';

/** Path arithmetic for one platform, whichever platform runs it. Bases are always absolute. */
export class Paths {
  private readonly native: PlatformPath;

  constructor(readonly platform: Platform) {
    this.native = platform === 'win32' ? win32 : posix;
  }

  join(base: string, ...names: string[]): string {
    return this.native.join(base, ...names);
  }

  /** As `join`, for one plain name in a normalised folder, and many times faster. */
  child(folder: string, name: string): string {
    return folder.endsWith(this.native.sep) ? folder + name : folder + this.native.sep + name;
  }

  resolve(base: string, path = '.'): string {
    return this.native.resolve(base, path);
  }

  /** For a path that a file names. Merely asking Windows about `//host/x` would connect to that host. */
  resolveWritten(base: string, path: string): string {
    const resolved = this.resolve(base, path);
    const otherShare =
      this.platform === 'win32' && resolved.startsWith('\\\\') && !this.contains(win32.parse(resolved).root, base);
    return otherShare ? this.resolve(base, resolved.replace(/^\\+/, '\\')) : resolved;
  }

  /** The reverse of `resolveWritten`, for a path that takes the place of the absolute one `written`. */
  spellAbsolute(path: string, _written: string): string {
    return this.withSlashes(path);
  }

  dirname(path: string): string {
    return this.native.dirname(path);
  }

  basename(path: string): string {
    return this.native.basename(path);
  }

  /** The extension in lower case and without its dot. `.env` has none. */
  extension(path: string): string {
    return this.native.extname(path).slice(1).toLowerCase();
  }

  isAbsolute(path: string): boolean {
    return this.native.isAbsolute(path);
  }

  withSlashes(path: string): string {
    return this.platform === 'win32' ? path.replaceAll('\\', '/') : path;
  }

  /** With forward slashes, as links, imports and globs spell it. */
  relative(from: string, to: string): string {
    return this.withSlashes(this.native.relative(from, to));
  }

  /** Equal for two spellings of one normalised path. */
  key(path: string): string {
    return this.platform === 'win32' ? this.withSlashes(path).toLowerCase() : path;
  }

  same(a: string, b: string): boolean {
    return this.key(a) === this.key(b);
  }

  /** True for the folder itself too. */
  contains(folder: string, path: string): boolean {
    const outer = this.key(folder);
    const inner = this.key(path);
    const endsAtName = inner.length === outer.length || inner[outer.length] === '/' || outer.endsWith('/');
    return endsAtName && inner.startsWith(outer);
  }

  isBelow(folder: string, path: string): boolean {
    return this.contains(folder, path) && !this.same(folder, path);
  }

  /** The path and its ancestors, outermost first, without the file system's root. */
  chain(path: string): string[] {
    const parent = this.dirname(path);
    return parent === path ? [] : [...this.chain(parent), path];
  }
}
