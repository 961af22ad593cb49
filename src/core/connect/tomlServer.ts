import { parse } from 'smol-toml';
import { valueAt } from '../model/settings';
import type { Draft } from '../plan/draft';
import { replace, splice } from '../plan/edits';
import { isRecord } from '../text/frontMatter';
import { eolOf, withEol, withoutBom } from '../text/lines';
import { create, type Entry, type Launch, SERVER_NAME, uncreate, unusable } from './entry';
import { launchIn } from './servers';

const KEY = 'mcp_servers';
/** Our table or one below it, up to the last line before the next table that is neither blank nor a comment. */
const TABLE = new RegExp(
  `(?<=^\\uFEFF?)[ \\t]*\\[\\s*${KEY}\\s*\\.\\s*["']?${SERVER_NAME}["']?\\s*[.\\]].*(?:(?:\\r?\\n[ \\t]*(?:#.*)?(?=\\r?\\n))*\\r?\\n[ \\t]*[^\\s#[].*)*`,
  'gm',
);

/** Our server in Codex's TOML, as a table at the end. A library's edit would write it inline, or drop comments. */
export function tomlServer(path: string): Entry<Launch> {
  const valuesIn = ({ world }: Draft, text: string): Record<string, unknown> | undefined =>
    world.parser.run(parse, withoutBom(text));
  const find = (draft: Draft): Launch | undefined => {
    const values = valuesIn(draft, draft.read(path) ?? '');
    if (!values) throw unusable(path, 'is not valid TOML. Mend that first');
    const entry = valueAt(values, [KEY, SERVER_NAME]);
    return entry === undefined ? undefined : launchIn(entry);
  };
  /** The edits go by lines, so a parser has to agree that they did what was meant and nothing else. */
  const write = (draft: Draft, text: string, wanted: Launch | undefined): void => {
    const [before, after] = [valuesIn(draft, draft.text(path)), valuesIn(draft, text)];
    const entry = valueAt(after, [KEY, SERVER_NAME]);
    if (
      !after ||
      othersIn(before) !== othersIn(after) ||
      JSON.stringify(entry && launchIn(entry)) !== JSON.stringify(wanted)
    )
      throw unusable(
        path,
        `writes ${KEY} in a way that cannot be edited safely. Give each server a [${KEY}.NAME] table`,
      );
    draft.write(path, text);
  };
  return {
    path,
    find,
    put(draft, launch, made) {
      if (!draft.exists(path)) create(draft, path, '', made);
      const [text, old] = [draft.text(path), find(draft)];
      if (JSON.stringify(old) === JSON.stringify(launch)) return;
      const lines = {
        command: `command = ${JSON.stringify(launch.command)}`,
        args: `args = [${launch.args.map((arg) => JSON.stringify(arg)).join(', ')}]`,
      };
      const renewed = (table: string): string =>
        table.replace(/^command\s*=.*/m, () => lines.command).replace(/^args\s*=\s*\[[^\]]*\]/m, () => lines.args);
      const isEmpty = withoutBom(text) === '';
      const table = `${isEmpty ? '' : '\n'}[${KEY}.${SERVER_NAME}]\n${lines.command}\n${lines.args}`;
      const added = withEol(isEmpty || text.endsWith('\n') ? `${table}\n` : table, eolOf(text));
      write(draft, old ? text.replace(TABLE, renewed) : text + added, launch);
    },
    remove(draft, made) {
      if (!find(draft)) return;
      const text = draft.text(path);
      // What comes before a header is valid by itself, unless that header is in a string.
      const tables = [...text.matchAll(TABLE)]
        .filter(({ index }) => valuesIn(draft, text.slice(0, index)))
        .map(({ 0: table, index }) => {
          const ending = /^\r?\n/.exec(text.slice(index + table.length))?.[0] ?? '';
          const gap = (ending === '' ? /\r?\n$/ : /(?<=\n)\r?\n$/).exec(text.slice(0, index))?.[0] ?? '';
          return replace({ start: index - gap.length, end: index + table.length + ending.length }, '');
        });
      write(draft, splice(text, tables), undefined);
      if (made.has(path) && draft.text(path).trim() === '') uncreate(draft, path, made);
    },
  };
}

function othersIn(values: Record<string, unknown> = {}): string {
  const { [KEY]: servers, ...rest } = values;
  return JSON.stringify([
    rest,
    Object.entries(isRecord(servers) ? servers : {}).filter(([name]) => name !== SERVER_NAME),
  ]);
}
