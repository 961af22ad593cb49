import { firstOfEach } from '../../../core/lists';
import { importLinks } from '../../../core/model/importLinks';
import { localLinks } from '../../../core/model/localLinks';
import { readText, realOf } from '../../../core/model/world';
import { Lines } from '../../../core/text/spans';
import type { Snapshot } from '../../snapshot';
import { type Comparison, type Harm, isMarkdown } from './harm';

const DEAD = 'dead-link';
/** It finds an ending and then looks back, which is many times as quick as trying each word for a name. */
const FILE_NAME = /(?:\.mdc?|\.markdown|rules)\b(?<=([\w%.-]{0,264}))/gi;

interface DeadLink extends Harm {
  /** The last part of the target, which stays the same when the link moves and is respelled. */
  readonly name: string;
}

/** Links and symlinks that lead nowhere afterwards, unless a link to that name led nowhere before. */
export function deadLinks(comparison: Comparison): Harm[] {
  const { before, after, changes } = comparison;
  const removed = changes.filter((change) => change.after === null).map(({ path }) => path);
  const others = removed.length > 0 ? neighbours(comparison) : [];
  const documents = [
    ...new Set([...changes.map(({ path }) => path).filter(isMarkdown), ...naming(before, others, removed)]),
  ];
  const dead = documents.flatMap((path) => deadIn(comparison, after, path));
  const known = new Set(
    dead.length > 0 ? documents.flatMap((path) => deadIn(comparison, before, path)).map(({ name }) => name) : [],
  );
  return [
    ...dead.filter(({ name }) => !known.has(name)),
    ...deadImports(comparison, documents, removed),
    ...danglingSymlinks(comparison, others, removed),
  ];
}

/** The check of imports has nothing new to say of one that did not load before, such as one that waits for approval. */
function deadImports(
  { after: { world } }: Comparison,
  documents: readonly string[],
  removed: readonly string[],
): Harm[] {
  const gone = new Set(removed);
  return (gone.size > 0 ? documents : []).flatMap((path) => {
    const text = readText(world, path) ?? '';
    return importLinks(world, path, text)
      .filter(({ target }) => gone.has(target))
      .map((link) => ({
        kind: DEAD,
        path,
        line: new Lines(text).position(link.start).line,
        message: `The import of ${link.text} leads nowhere.`,
      }));
  });
}

function deadIn({ start, memories }: Comparison, { world }: Snapshot, path: string): DeadLink[] {
  const { paths } = world;
  const text = readText(world, path) ?? '';
  const memory = memories.find(({ before }) => paths.contains(before.dir, path));
  const dead = localLinks(world, path, text, memory ? memory.projectRoot : start.session.root).filter(
    ({ isAlive }) => !isAlive,
  );
  const lines = dead.length > 0 ? new Lines(text) : undefined;
  return firstOfEach(dead, ({ target }) => target).map((link) => ({
    kind: DEAD,
    path,
    line: lines?.position(link.start).line,
    name: paths.basename(link.target),
    message: `The link to ${link.text} leads nowhere.`,
  }));
}

/** The Markdown files that could lead to a file which the plan removes. */
function neighbours({ before, start, memories, changes }: Comparison): string[] {
  const { paths } = before.world;
  const { root } = start.session;
  const isInProject = changes.some(({ path, after }) => after === null && paths.contains(root, path));
  const inProject = (isInProject && before.facts.filesBelow(root)) || [];
  const contexts = [start, ...memories.flatMap(({ context }) => context ?? [])];
  return [
    ...new Set([
      ...inProject.map((name) => paths.join(root, name)),
      ...contexts.flatMap(({ instructions }) => instructions.map(({ path }) => path)),
      ...memories.flatMap(({ before: { indexPath, noteFiles } }) => [indexPath, ...noteFiles.map(({ path }) => path)]),
    ]),
  ].filter(isMarkdown);
}

/** The files whose text has the name of a removed file, so that the rest need no parsing. */
function naming({ world }: Snapshot, files: readonly string[], removed: readonly string[]): string[] {
  const lastWord = (name: string): string => name.replace(/^.*(?:%[\da-f]{2}|[^\w.-])/is, '');
  const names = new Set(removed.map((path) => lastWord(world.paths.basename(path))));
  return files.filter((path) =>
    [...(readText(world, path) ?? '').matchAll(FILE_NAME)].some(([, name = '']) => names.has(lastWord(name))),
  );
}

function danglingSymlinks(
  { before: { world }, start }: Comparison,
  files: readonly string[],
  removed: readonly string[],
): Harm[] {
  const { paths } = world;
  const gone = new Set(removed.map((path) => realOf(world, path)));
  return files.flatMap((path) => {
    const target = world.files.realPath(path);
    const isLink =
      gone.has(target) && paths.child(world.files.realPath(paths.dirname(path)), paths.basename(path)) !== target;
    return isLink ? [{ kind: DEAD, path, message: `This symlink dangles, since ${start.label(target)} is gone.` }] : [];
  });
}
