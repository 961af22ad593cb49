import type { NOTE_TYPES } from '../../core/model/notes';
import type { MEMORY_SCOPES } from '../../core/model/subagents';
import { headerStart } from '../../core/text/frontMatter';
import type { Span } from '../../core/text/spans';
import type { OpenFile } from './openFile';

/** A front matter key that Claude Code or Memory Lens reads or writes. */
export interface Field {
  readonly about: string;
  readonly values?: Readonly<Record<string, string>>;
  /** It belongs under `metadata`. */
  readonly nested?: boolean;
  /** Claude Code writes it, so it is not offered. */
  readonly automatic?: boolean;
}

const TYPES: Record<(typeof NOTE_TYPES)[number], string> = {
  user: 'Who the user is and what they prefer.',
  feedback: 'A correction or a confirmed way of working, with its reason.',
  project: 'Work, decisions and dates that the code does not show.',
  reference: 'Where to find something outside the project.',
  claim: 'A statement that may turn out wrong, best kept with its source.',
  decision: 'What was decided, and why.',
  playbook: 'Steps that are followed more than once.',
};

const SCOPES: Record<(typeof MEMORY_SCOPES)[number], string> = {
  user: 'In ~/.claude/agent-memory, for every project.',
  project: 'In .claude/agent-memory, to be committed.',
  local: 'In .claude/agent-memory-local, for this checkout alone.',
};

const NOTE = new Map<string, Field>([
  ['name', { about: 'The short name that [[links]] in other notes use, in kebab case.' }],
  ['description', { about: 'One line on what the note holds. It becomes the hook if Claude Code rebuilds the index.' }],
  ['metadata', { about: 'Holds the type, and what Claude Code records when it writes the note.' }],
  [
    'type',
    {
      about: 'The kind of note. Claude Code itself writes user, feedback, project or reference.',
      values: TYPES,
      nested: true,
    },
  ],
  ['tags', { about: 'A list of words that a search can be narrowed to.', nested: true }],
  ['source', { about: 'A link to where this comes from.', nested: true }],
  ['node_type', { about: 'Added by Claude Code when it writes the note.', automatic: true }],
  ['originSessionId', { about: 'The conversation in which Claude wrote the note.', automatic: true }],
  ['modified', { about: 'When Claude last wrote the note.', automatic: true }],
]);

const RULE = new Map<string, Field>([
  ['paths', { about: 'Gitignore patterns, in any letter case. The rule loads when Claude works on a matching file.' }],
]);

const SUBAGENT = new Map<string, Field>([
  [
    'memory',
    { about: 'Gives the subagent a memory folder of its own, with the same limits on MEMORY.md.', values: SCOPES },
  ],
]);

export function fieldsOf(file: OpenFile): ReadonlyMap<string, Field> {
  if (file.role === 'note') return NOTE;
  if (file.role === 'subagent') return SUBAGENT;
  return file.role === 'instructions' && file.isRule ? RULE : new Map();
}

/** The lines between the dashes, or to the end of the file while the closing ones are still to be typed. */
export function headerSpan(text: string): Span | undefined {
  const start = headerStart(text);
  if (start === undefined) return undefined;
  const end = text.indexOf('---', start);
  return { start, end: end < 0 ? text.length : end - 1 };
}

export function holds(span: Span | undefined, offset: number): boolean {
  return span !== undefined && span.start <= offset && offset <= span.end;
}
