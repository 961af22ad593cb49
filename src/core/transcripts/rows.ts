import { timeOf } from '../model/notes';
import { parseBoundedJson } from '../text/boundedJson';
import { isRecord } from '../text/frontMatter';

const YEAR_10000 = 253_402_300_800_000;

type Fields = Readonly<Record<string, unknown>>;

/** A line of a transcript, which can be searched without being decoded. */
export interface RawLine {
  includes(text: string): boolean;
  toString(): string;
}

export interface Call {
  readonly id: string;
  readonly tool: string;
  readonly input: Fields;
}

interface CallResult {
  readonly id: string;
  readonly failed: boolean;
}

/** What we use of a row. Whatever is missing, or has another shape than we know, is empty. */
export interface TranscriptRow {
  readonly time?: number;
  readonly cwd?: string;
  readonly version?: string;
  readonly calls: readonly Call[];
  readonly results: readonly CallResult[];
  /** What the tool of the row's result says that it did. */
  readonly outcome: Fields;
  readonly attachment: Fields;
  /** What the user typed. */
  readonly prompt?: string;
  readonly fromModel: boolean;
  readonly fromSubagent: boolean;
}

/** Undefined for a line that is not a JSON object. */
export function parseRow(line: RawLine): TranscriptRow | undefined {
  const text = line.toString().trim();
  // A parse that fails costs a hundred times as much as this look.
  const row = text.startsWith('{') && text.endsWith('}') ? parseBoundedJson(text) : undefined;
  if (!isRecord(row)) return undefined;
  const { content } = row.type === 'assistant' || row.type === 'user' ? fieldsOf(row.message) : { content: [] };
  const blocks = listOf(content).map(fieldsOf);
  const ofType = (type: string): Fields[] => blocks.filter((block) => block.type === type);
  return {
    time: timeIn(row.timestamp),
    cwd: stringOf(row.cwd),
    version: stringOf(row.version),
    calls: ofType('tool_use').map(({ id, name, input }) => ({
      id: stringOf(id) ?? '',
      tool: stringOf(name) ?? '',
      input: fieldsOf(input),
    })),
    results: ofType('tool_result').map((block) => ({
      id: stringOf(block.tool_use_id) ?? '',
      failed: block.is_error === true,
    })),
    outcome: fieldsOf(row.toolUseResult),
    attachment: fieldsOf(row.attachment),
    prompt: row.type === 'user' && !row.isMeta ? stringOf(ofType('text').at(-1)?.text ?? content) : undefined,
    fromModel: row.type === 'assistant',
    fromSubagent: row.isSidechain === true,
  };
}

export function fieldsOf(value: unknown): Fields {
  return isRecord(value) ? value : {};
}

export function listOf(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

export function stringOf(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

/** A year of five digits is a slip, and a change with such a time could not be read from the history again. */
export function timeIn(value: unknown): number | undefined {
  const time = timeOf(stringOf(value));
  return time > 0 && time < YEAR_10000 ? time : undefined;
}
