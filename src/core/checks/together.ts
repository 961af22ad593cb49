import { remember } from '../lists';
import type { Context } from '../model/context';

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

/** Whether `earlier` is sure to be in front of the model whenever `later` is. Sibling packages never are. */
export function comesWith({ world }: Context, earlier: Loaded, later: Loaded): boolean {
  return (
    !earlier.folder ||
    (!earlier.scoped && later.folder !== undefined && world.paths.contains(earlier.folder, later.folder))
  );
}
