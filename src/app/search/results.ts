import { displayPath, findCheckout } from '../../core/model/locations';
import { cutOffset } from '../../core/model/memory';
import { writtenAt } from '../../core/model/notes';
import type { World } from '../../core/model/world';
import { hasTags, headerValue, typeOf as typeOfNote } from '../../core/search/document';
import { parseQuery } from '../../core/search/query';
import { type Hit, search } from '../../core/search/search';
import type { WordIndex } from '../../core/search/wordIndex';
import { skimmer } from '../../host/files';
import { atOnce } from '../../host/steps';
import type { SearchReport, SearchRequest, SearchResult } from '../../protocol/search';
import { lookOnce } from '../lens';
import type { Snapshot } from '../snapshot';
import { cite, onePerLine } from './citations';
import { type Corpus, gather, SEARCHED_FOLDERS, type Source } from './corpus';

/** For a command that runs once. With a project, only that one's files are read. */
export function searchOnce(start: string, request: SearchRequest): SearchReport {
  const { project } = request;
  const snapshot = lookOnce(undefined, SEARCHED_FOLDERS, project ? [project] : repositoryAt(start));
  // A project that is gone may have left its memory behind.
  const isGone =
    !!project && !snapshot.world.files.stat(project) && snapshot.allMemory().some(({ root }) => root === project);
  const from = project && !isGone ? snapshot.requireFolder(project) : start;
  const readNote = skimmer();
  return searchIn(snapshot, atOnce(gather(snapshot, [from], !project || isGone, readNote)), request);
}

export function searchIn(snapshot: Snapshot, corpus: Corpus, request: SearchRequest, whole?: WordIndex): SearchReport {
  const { world } = snapshot;
  const { project, types = [], tags = [], since, until, limit } = request;
  const own = project === undefined ? undefined : (corpus.byStart.get(project) ?? new Set());
  const wanted = types.map((type) => type.toLowerCase());
  const accepts = (source: Source): boolean => {
    const { path, start, imported } = source;
    if (own && !own.has(path)) return false;
    if (imported && start && !snapshot.context(start).loadedAs(path)) return false;
    if (wanted.length > 0 && !wanted.includes(source.kind) && !wanted.includes(typeOf(source) ?? '')) return false;
    if (!hasTags(world.parser, source.text, tags)) return false;
    if (since === undefined && until === undefined) return true;
    const time = timeOf(world, source);
    return time >= (since ?? -Infinity) && time <= (until ?? Infinity);
  };
  const hits = search(corpus.sources, parseQuery(request.query), {
    limit,
    accepts,
    whole,
    isAtHand: ({ start = '' }) => corpus.starts.includes(start),
  });
  return {
    results: onePerLine(hits.map((hit) => resultOf(snapshot, hit))),
    files: own?.size ?? corpus.sources.size,
    notSearched: corpus.notSearched,
  };
}

/** The repository that the user is working in is walked whole, as it is in the editor. A home folder is too large for that. */
function repositoryAt(start: string): string[] {
  const { world } = lookOnce();
  const real = world.files.realPath(start);
  const { gitRoot } = findCheckout(world, real);
  return gitRoot && !world.paths.contains(gitRoot, world.files.realPath(world.env.home)) ? [real, gitRoot] : [];
}

function typeOf({ note, text }: Source): string | undefined {
  return note && typeOfNote(note.name, text);
}

function timeOf(world: World, { path, text, note }: Source): number {
  return writtenAt(world, { path, stamped: note && headerValue(text, 'modified') });
}

function resultOf(snapshot: Snapshot, { document: source, offset }: Hit<Source>): SearchResult {
  const { world } = snapshot;
  const { paths } = world;
  const { path, text, kind, root, memory } = source;
  const citation = cite(path, text, offset);
  const loads = loadsOf(snapshot, source, offset, citation.line - 1);
  const isProjects = memory?.owner === 'main';
  const isPersonal = memory?.owner === 'personal';
  return {
    ...citation,
    name: memory
      ? paths.relative(isProjects || isPersonal ? memory.dir : paths.dirname(memory.dir), path)
      : displayPath(world, path, root),
    project: root ?? null,
    projectName: root
      ? paths.basename(root)
      : isProjects
        ? paths.basename(paths.dirname(memory.dir))
        : isPersonal
          ? 'personal memory'
          : 'your own files',
    kind,
    type: typeOf(source) ?? null,
    modified: new Date(timeOf(world, source)).toISOString(),
    loads,
    loadsAtStart: loads === 'start',
  };
}

function loadsOf(
  snapshot: Snapshot,
  { path, kind, start, memory, root, note }: Source,
  offset: number,
  line: number,
): SearchResult['loads'] {
  const context = start === undefined ? undefined : snapshot.context(start);
  const as = context?.loadedAs(path);
  const file = context?.instructions.find((other) => other.path === as);
  const index = kind === 'index' && memory && !file ? snapshot.memory(memory).index : undefined;
  const { removed = [] } = file?.body ?? index?.body ?? {};
  if (removed.some(({ start, end }) => offset >= start && offset < end)) return 'never';
  if (file) return context?.launch.some((other) => other.path === as) ? 'start' : 'on demand';
  // Memory that no start leads to has been left behind, unless its project is merely unknown.
  if (!memory || note?.name.startsWith('.') || context?.autoMemory.offBy || (!context && root)) return 'never';
  if (!index) return 'on demand';
  // By line first, since a UTF-16 index is searched in another decoding than Claude Code reads it in.
  const cutLine = index.cut?.range.start.line ?? Infinity;
  if (line > cutLine || (line === cutLine && offset >= cutOffset(index))) return 'cut';
  return memory.owner !== 'main' ? 'on demand' : !context || as ? 'start' : 'never';
}
