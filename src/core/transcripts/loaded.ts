import { withoutQuoteMarks } from '../model/memoryIndex';
import { defuseTags, escapeHookTags } from '../model/reservedTags';
import { fieldsOf, listOf, parseRow, type RawLine, stringOf, type TranscriptRow } from './rows';

/** A file that a transcript says was loaded, in the form of our own `Delivery`. */
export interface LoadedFile {
  readonly path: string;
  readonly text: string;
  readonly truncated: boolean;
  readonly time: number;
}

const INDEX_WARNING = /\n\n> WARNING: MEMORY\.md [^\n]*$/;
const CUT_NOTICE = /\n\n> (?=[^\n]* Read on )(?=[^\n]* offset=\d)[^\n]*$/;
const HOOK_FILE = /^Contents of ([^\n]*):\n\n([\s\S]*)$/;
const MARKS = ['"attachment"', '"tool_use"', '"is_error":true'];

/** What one conversation was given, and what that depends on. */
export class Loaded {
  start?: string;
  time?: number;
  version?: string;
  /** The model has answered, so whatever loads at start has been logged. */
  answered = false;
  launch?: LoadedFile[];
  readonly onDemand = new Map<string, LoadedFile>();
  /** The files that the model Read, by the id of the call. */
  readonly reads = new Map<string, { readonly path: string; readonly time: number }>();
  /** The flags of `claude` that the transcript gives away. */
  readonly flags: string[] = [];

  take(lines: readonly RawLine[]): void {
    for (const line of lines) {
      const row = !this.answered || MARKS.some((mark) => line.includes(mark)) ? parseRow(line) : undefined;
      if (row && !row.fromSubagent) this.takeRow(row);
    }
  }

  private takeRow(row: TranscriptRow): void {
    this.start ??= row.cwd;
    this.version ??= row.version;
    // A prompt can wait for hours, and files are read when it is sent.
    if (!this.answered && !this.launch) this.time = row.time ?? this.time;
    const time = row.time ?? this.time ?? 0;
    if (!this.answered) this.takeOpening(row.attachment, time);
    this.answered ||= row.fromModel;
    for (const file of onDemandIn(row.attachment, time))
      if (!this.onDemand.has(file.path)) this.onDemand.set(file.path, file);
    for (const { id, tool, input } of row.calls)
      if (tool === 'Read' && typeof input.file_path === 'string') this.reads.set(id, { path: input.file_path, time });
    for (const { id, failed } of row.results) if (failed) this.reads.delete(id);
  }

  private takeOpening({ type, files, snapshot, identity }: TranscriptRow['attachment'], time: number): void {
    const model = type === 'model' && stringOf(fieldsOf(identity).modelId);
    if (model) this.flags.push('--model', model);
    for (const folder of type === 'environment' ? listOf(fieldsOf(snapshot).additionalWorkingDirectories) : [])
      if (typeof folder === 'string') this.flags.push('--add-dir', folder);
    if (type !== 'instructions') return;
    this.launch ??= listOf(files)
      .map(fieldsOf)
      .flatMap(({ path, type: kind, content }) => {
        if (typeof path !== 'string' || typeof content !== 'string') return [];
        const kept = kind === 'AutoMem' ? content.replace(INDEX_WARNING, '') : content;
        return { path, text: kind === 'AutoMem' ? withoutQuoteMarks(kept) : kept, truncated: kept !== content, time };
      });
  }
}

/** A transcript has these texts as they were before Claude Code guarded its tags in them. */
function onDemandIn({ type, path, content, hookEvent }: TranscriptRow['attachment'], time: number): LoadedFile[] {
  const text = stringOf(fieldsOf(content).content);
  if (type === 'nested_memory' && typeof path === 'string' && text !== undefined) {
    const kept = text.replace(CUT_NOTICE, '');
    return [{ path, text: defuseTags(kept), truncated: kept !== text, time }];
  }
  return (type === 'hook_additional_context' && hookEvent === 'PostToolUse' ? listOf(content) : []).flatMap((part) => {
    const [, named, body = ''] = HOOK_FILE.exec(stringOf(part) ?? '') ?? [];
    return named ? { path: named, text: escapeHookTags(body), truncated: false, time } : [];
  });
}
