import { remember } from '../lists';
import type { Context } from '../model/context';
import type { Paths } from '../text/paths';

/** A Markdown file that reaches the model. */
export interface Loaded {
  readonly path: string;
  /** As on disk. */
  readonly source: string;
  /** As delivered. */
  readonly text: string;
  /** Undefined if it loads at start. */
  readonly folder?: string;
  readonly scoped: boolean;
}

const known = new WeakMap<Context, Loaded[]>();

/** In load order. */
export function loadedFiles(context: Context): readonly Loaded[] {
  return remember(known, context, () => listLoaded(context));
}

function listLoaded({ launch, deferred, instructions, memory }: Context): Loaded[] {
  const sources = new Map(instructions.map(({ path, content }) => [path, content.text]));
  if (memory.index && !memory.index.rebuilt) sources.set(memory.indexPath, memory.index.content.text);
  return [
    ...launch.map(({ path, text }) => ({ path, text, scoped: false })),
    ...deferred.map(({ file, folder }) => ({
      path: file.path,
      text: file.body.text.trim(),
      folder,
      scoped: file.rule?.scope !== undefined,
    })),
  ].flatMap((file) => {
    const source = sources.get(file.path);
    return source !== undefined && /\.md$/i.test(file.path) ? [{ ...file, source }] : [];
  });
}

/** What the files so far have said, by a key. Only what is sure to be in front of the model with a file counts for it. */
export class Said<T> {
  private readonly atStart = new Map<string, T>();
  private readonly byFolder = new Map<string, Map<string, T>>();

  constructor(private readonly paths: Paths) {}

  /** The function gives what was said before under a key, or else keeps what this file says. */
  by({ folder, scoped }: Loaded): (key: string, said: T) => T | undefined {
    const { paths } = this;
    const around = folder ? [paths.resolve(folder, '/'), ...paths.chain(folder)] : [];
    const tables = [this.atStart, ...around.map((one) => remember(this.byFolder, paths.key(one), () => new Map()))];
    return (key, said) => {
      const earlier = tables.find((table) => table.has(key))?.get(key);
      if (earlier === undefined && !scoped) tables.at(-1)?.set(key, said);
      return earlier;
    };
  }
}
