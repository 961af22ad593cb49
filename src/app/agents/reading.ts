import { INDEX_NAME, listNotes } from '../../core/model/notes';
import { HiddenSecrets } from '../../core/ops/hiddenSecrets';
import { type Document, hasTags, namesIn, openingOf, typeOf } from '../../core/search/document';
import { parseQuery } from '../../core/search/query';
import { type Hit, search } from '../../core/search/search';
import { Lines } from '../../core/text/spans';
import { Allowance } from '../../host/allowance';
import { readListed } from '../../host/files';
import type { Citation, Paged, Within } from '../../protocol/agents';
import { cite, onePerLine } from '../search/citations';
import { page, partAt } from './pages';
import type { Folder, Served } from './served';

interface ServedFile {
  readonly path: string;
  readonly name: string;
  readonly folder: Folder;
}

export type ServedDocument = ServedFile & Document;

type Result = Citation & { readonly scope: string; readonly project: string | null; readonly type: string | null };

interface Results {
  readonly results: Result[];
  readonly nextCursor: number | null;
  readonly notice?: string;
}

interface Wanted extends Paged, Within {
  readonly limit: number;
}

export function searchMemory(
  served: Served,
  request: Wanted & { query: string; type?: string; tags?: readonly string[] },
): Results {
  const { parser } = served.world;
  const { limit, cursor = 0, type, tags = [] } = request;
  const query = parseQuery(request.query);
  const documents = documentsIn(served, served.within(request));
  const hits = search(new Map(documents.map((document) => [document.path, document])), query, {
    limit: cursor + limit + 1,
    accepts: ({ name, text }) => (!type || typeOf(name, text) === type.toLowerCase()) && hasTags(parser, text, tags),
    isAtHand: ({ folder }) => folder === served.folders[0],
  });
  // Otherwise an agent could spell out a secret by asking which words are found.
  const visible = hits.flatMap((hit): Hit<ServedDocument>[] => {
    const { path, text, names } = hit.document;
    const shown = { ...hit.document, text: served.withoutSecrets(text), names: served.masked(names) };
    if (shown.text === text && shown.names === names) return [hit];
    return search(new Map([[path, shown]]), query, { limit: 1, accepts: () => true });
  });
  const cited = visible.map(({ document, offset }) => resultOf(served, document, document.text, offset));
  const { items, nextCursor } = page(onePerLine(cited), (result) => result, cursor, limit);
  return { results: items, nextCursor, notice: served.withheld };
}

export function recentMemory(served: Served, request: Wanted): Results {
  const { files } = served.world;
  const notes = served
    .within(request)
    .flatMap((folder) => notesIn(served, folder))
    .map((file) => ({ file, time: files.stat(file.path)?.modified ?? 0 }))
    .sort((a, b) => b.time - a.time);
  const shape = ({ file, time }: (typeof notes)[number]): Result & { modified: string } => {
    const text = served.withoutSecrets(readListed(file.path) ?? '');
    return { ...resultOf(served, file, text, openingOf(text)), modified: new Date(time).toISOString() };
  };
  const { items, nextCursor } = page(notes, shape, request.cursor, request.limit);
  return { results: items, nextCursor, notice: served.withheld };
}

export function readMemory(
  served: Served,
  request: Paged & { path: string; line?: number },
): { path: string; line: number; text: string; nextCursor: number | null } {
  const { path } = served.locate(request.path);
  const { text } = new HiddenSecrets(served.world, served.textOf(path));
  const lines = new Lines(text);
  const offset = Math.min(text.length, request.cursor ?? lines.lineSpan((request.line ?? 1) - 1).start);
  const part = partAt(text, offset);
  const end = offset + part.length;
  return { path, line: lines.position(offset).line + 1, text: part, nextCursor: end < text.length ? end : null };
}

/** The indexes and the notes of folders, with their secrets. */
export function documentsIn(served: Served, folders: readonly Folder[]): ServedDocument[] {
  const allowance = new Allowance();
  return folders.flatMap((folder) => documentsOf(served, folder, allowance));
}

function documentsOf(served: Served, folder: Folder, allowance: Allowance): ServedDocument[] {
  const path = served.world.paths.child(folder.dir, INDEX_NAME);
  const index = served.holds(path) ? readListed(path, allowance) : undefined;
  const namesOf = namesIn(index ?? '');
  return [
    ...(index === undefined ? [] : [{ path, name: INDEX_NAME, folder, text: index, names: '' }]),
    ...notesIn(served, folder).flatMap((file) => {
      const text = readListed(file.path, allowance);
      return text === undefined ? [] : { ...file, text, names: namesOf(file.name) };
    }),
  ];
}

/** A listing follows no link to a folder, so only a link to a file can lead outside. */
function notesIn(served: Served, folder: Folder): ServedFile[] {
  return listNotes(served.world, folder.dir)
    .files.filter(({ type, path }) => type === 'file' || served.holds(path))
    .map(({ path, name }) => ({ path, name, folder }));
}

function resultOf(served: Served, { path, name, folder }: ServedFile, text: string, offset: number): Result {
  return {
    ...cite(path.slice(0, -name.length) + served.masked(path.slice(-name.length)), text, offset, served.allowed),
    scope: folder.owner === 'personal' ? 'personal' : 'project',
    project: folder.root ?? null,
    type: typeOf(name, text) ?? null,
  };
}
