import { MAX_FILE_BYTES } from '../model/world';
import { shorten } from '../text/figures';
import { oneLine, withoutBom } from '../text/lines';
import type { Paths } from '../text/paths';
import { maskIn } from '../text/secrets';
import { withLf } from '../text/spans';
import { type Call, fieldsOf, listOf, parseRow, type RawLine, stringOf, type TranscriptRow } from './rows';
import { type ShellUse, shellUses } from './shell';

/** Something that Claude did to a Markdown file or a memory folder. */
export interface Deed extends ShellUse {
  /** When the model asked for it, and when the tool reported success. */
  readonly asked: number;
  done?: number;
  readonly byShell: boolean;
  /** Digests of the file's text before and after, where the transcript has them. */
  from?: string;
  to?: string;
}

export interface Reading {
  readonly paths: Paths;
  readonly home: string;
  hash(text: string): string;
}

const OF_INTEREST = /\.md$|memory/i;
const ACTIONS = new Map<string, Deed['action']>([
  ['Read', 'open'],
  ['Write', 'write'],
  ['Edit', 'write'],
  ['MultiEdit', 'write'],
]);
/** A call that was cut short never gets a result. */
const MAX_OPEN_CALLS = 20;
const OPENING_ROWS = 40;
const MAX_TITLE_UNITS = 60;

/** Claude Code reports a text without its BOM and with LF. */
export function digestOf({ hash }: Pick<Reading, 'hash'>, text: string): string {
  return hash(withLf(withoutBom(text)));
}

/** What one transcript shows of memory and instruction files. It keeps no text but the start of the first prompt. */
export class Activity {
  /** The folder that the conversation started in. */
  start?: string;
  title?: string;
  first?: number;
  last?: number;
  /** The index that was loaded. */
  index?: string;
  readonly deeds = new Set<Deed>();
  /** Grows with whatever may change an answer. */
  revision = 0;
  private readonly open = new Map<string, Deed[]>();
  private rows = 0;

  constructor(
    readonly conversation: string,
    private readonly reading: Reading,
  ) {}

  /** Most of a transcript is source code and requests, so few lines are decoded. */
  take(lines: readonly RawLine[]): void {
    const latest = lines.findLast((line) => line.includes('"timestamp"'));
    for (const line of lines) {
      const row = line === latest || this.wants(line) ? parseRow(line) : undefined;
      this.rows++;
      if (row) this.takeRow(row);
    }
  }

  private wants(line: RawLine): boolean {
    if (this.rows < OPENING_ROWS) return true;
    for (const id of this.open.keys()) if (line.includes(id)) return true;
    return line.includes('"tool_use"') && ['.md', '.MD', 'memory'].some((mark) => line.includes(mark));
  }

  private takeRow(row: TranscriptRow): void {
    const { time, cwd, prompt, attachment } = row;
    if (this.first === undefined && time !== undefined) this.revision++;
    this.start ??= cwd;
    this.first ??= time;
    this.last = time ?? this.last;
    if (prompt && !prompt.startsWith('<') && !row.fromSubagent)
      this.title ??= structuredClone(shorten(oneLine(maskIn(prompt.slice(0, 8000))), MAX_TITLE_UNITS));
    this.index ??= stringOf(
      listOf(attachment.files)
        .map(fieldsOf)
        .find(({ type }) => type === 'AutoMem')?.path,
    );
    for (const call of row.calls) this.takeCall(call, cwd ?? this.start, time ?? this.last ?? 0);
    for (const { id, failed } of row.results) {
      for (const deed of this.open.get(id) ?? []) {
        if (failed) this.deeds.delete(deed);
        else this.finish(deed, row);
        this.revision++;
      }
      this.open.delete(id);
    }
  }

  private takeCall({ id, tool, input }: Call, cwd: string | undefined, asked: number): void {
    const { paths, home } = this.reading;
    const [action, path, content] = [ACTIONS.get(tool), stringOf(input.file_path), stringOf(input.content)];
    const folder = cwd && paths.isAbsolute(cwd) ? cwd : home;
    const uses =
      tool === 'Bash'
        ? shellUses(paths, home, folder, stringOf(input.command) ?? '')
        : action && path
          ? [{ action, path: paths.resolve(folder, path) }]
          : [];
    const deeds = uses
      .filter((use) => OF_INTEREST.test(use.path))
      // A part of a string keeps the whole of it in memory.
      .map((use): Deed => ({ ...structuredClone(use), asked, byShell: tool === 'Bash', to: this.digest(content) }));
    if (deeds.length === 0) return;
    for (const deed of deeds) this.deeds.add(deed);
    this.revision++;
    this.open.set(id, deeds);
    const [oldest = ''] = this.open.keys();
    if (this.open.size > MAX_OPEN_CALLS) this.open.delete(oldest);
  }

  private finish(deed: Deed, { time, outcome }: TranscriptRow): void {
    deed.done = time ?? deed.asked;
    if (deed.action !== 'write') return;
    deed.from = this.digest(stringOf(outcome.originalFile));
    deed.to = this.digest(stringOf(outcome.content) ?? editedBy(outcome)) ?? deed.to;
  }

  private digest(text: string | undefined): string | undefined {
    return text === undefined ? undefined : digestOf(this.reading, text);
  }
}

/** The text that an Edit has left, unless that is larger than any file that is followed. */
function editedBy({ originalFile, oldString, newString, replaceAll }: TranscriptRow['outcome']): string | undefined {
  const [before, old, next = ''] = [originalFile, oldString, newString].map(stringOf);
  if (!old || before === undefined || before.length > MAX_FILE_BYTES) return undefined;
  if (!replaceAll) return before.replace(old, () => next);
  const parts = before.split(old);
  return (parts.length - 1) * next.length > MAX_FILE_BYTES ? undefined : parts.join(next);
}
