import { parse, TomlError } from 'smol-toml';
import { valueAt } from '../model/settings';
import type { Draft } from '../plan/draft';
import { insert, replace, splice } from '../plan/edits';
import { isRecord } from '../text/frontMatter';
import { eolOf, withEol, withoutBom } from '../text/lines';
import { replaceSpans, type Span } from '../text/spans';
import { MAX_DEPTH, malformed, readConfig, TOO_DEEP } from './configFile';
import { create, type Entry, type Launch, SERVER_NAME, uncreate, unusable } from './entry';
import { launchIn } from './servers';

const KEY = 'mcp_servers';
const MAX_MEGABYTES = 1;

/** To a pattern's `.` and `^`, but not to TOML, U+2028 ends a line. */
const REST = '[^\\r\\n]*';
/** Our table or one below it, up to the last line before the next table that is neither blank nor a comment. */
const TABLE = new RegExp(
  `(?<=^\\uFEFF?|\\n)[ \\t]*\\[\\s*${KEY}\\s*\\.\\s*["']?${SERVER_NAME}["']?\\s*[.\\]]${REST}(?:(?:\\r?\\n[ \\t]*(?:#${REST})?(?=\\r?\\n))*\\r?\\n[ \\t]*[^\\s#[]${REST})*`,
  'g',
);

interface Parsed {
  readonly values?: Record<string, unknown>;
  /** Of the fault, from 0. */
  readonly line?: number;
}

/** Our server in Codex's TOML, as a table at the end. A library's edit would write it inline, or drop comments. */
export function tomlServer(path: string): Entry<Launch> {
  const find = (draft: Draft): Launch | undefined => {
    const text = readConfig(draft, path, MAX_MEGABYTES);
    const { values, line } = draft.world.parser.run(parseToml, text) ?? {};
    if (!values) throw malformed(path, text, line, 'is not valid TOML');
    if (isDeeper(values, MAX_DEPTH)) throw unusable(path, TOO_DEEP);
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
        table
          .replace(/(?<=\n[ \t]*)command\s*=[^\r\n]*/, () => lines.command)
          .replace(/(?<=\n[ \t]*)args\s*=\s*\[[^\]]*\]/, () => lines.args);
      const isEmpty = withoutBom(text) === '';
      const table = `${isEmpty ? '' : '\n'}[${KEY}.${SERVER_NAME}]\n${lines.command}\n${lines.args}`;
      const added = withEol(isEmpty || text.endsWith('\n') ? `${table}\n` : table, eolOf(text));
      write(draft, old ? replaceSpans(text, tablesIn(draft, text), renewed) : text + added, launch);
    },
    remove(draft, made) {
      if (!find(draft)) return;
      const text = draft.text(path);
      const tables = tablesIn(draft, text).map(({ start, end }) => {
        const ending = /^\r?\n/.exec(text.slice(end))?.[0] ?? '';
        const gap =
          (ending === '' ? /\r?\n$/ : /(?<=\n)\r?\n$/).exec(text.slice(Math.max(0, start - 3), start))?.[0] ?? '';
        return replace({ start: start - gap.length, end: end + ending.length }, '');
      });
      write(draft, splice(text, tables), undefined);
      if (made.has(path) && draft.text(path).trim() === '') uncreate(draft, path, made);
    },
  };
}

function parseToml(text: string): Parsed {
  try {
    return { values: parse(withoutBom(text), { integersAsBigInt: 'asNeeded' }) };
  } catch (error) {
    return error instanceof TomlError ? { line: error.line - 1 } : {};
  }
}

function valuesIn({ world }: Draft, text: string): Parsed['values'] {
  return world.parser.run(parseToml, text)?.values;
}

/** A table that is put above each match shows, in one parse, which of them are no part of a string. */
function tablesIn(draft: Draft, text: string): Span[] {
  const matches = [...text.matchAll(TABLE)].map(({ 0: table, index }) => ({ start: index, end: index + table.length }));
  const probeFor = ({ start }: Span): string => `${SERVER_NAME}-at-${start}`;
  const values = valuesIn(
    draft,
    splice(
      text,
      matches.map((match) => insert(match.start, `[${probeFor(match)}]\n`)),
    ),
  );
  return matches.filter((match) => values?.[probeFor(match)]);
}

function isDeeper(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isDeeper(inner, levels - 1));
}

function othersIn(values: Record<string, unknown> = {}): string {
  const { [KEY]: servers, ...rest } = values;
  return JSON.stringify(
    [rest, Object.entries(isRecord(servers) ? servers : {}).filter(([name]) => name !== SERVER_NAME)],
    (_, value: unknown) => (typeof value === 'bigint' ? String(value) : value),
  );
}
