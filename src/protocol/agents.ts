import type { NOTE_TYPES } from './changes';

/** What the user lets one agent reach. */
export interface Grant {
  /** The folders that the agent works in. Without any it has no project. */
  readonly starts?: readonly string[];
  readonly allProjects?: boolean;
}

/** `memlens mcp`, which is a bundle of its own, for the help and completion of the command too. */
export const MCP_COMMAND = {
  description: "serve this project's memory and personal memory to an MCP client, on standard input and output",
  options: [
    ['--project <dir>', 'always this project, whichever folder the client has open'],
    ['--no-project', 'serve personal memory alone'],
    ['--all-projects', "serve every project's memory"],
    ['--read-only', 'offer no tool that writes'],
  ],
} as const;

export const MEMORY_SCOPES = ['project', 'personal'] as const;

export interface Paged {
  /** The `nextCursor` of the page before. */
  readonly cursor?: number;
}

export interface Within {
  readonly scope?: (typeof MEMORY_SCOPES)[number];
}

interface NoteLabels {
  readonly description?: string;
  readonly type?: (typeof NOTE_TYPES)[number];
  readonly tags?: readonly string[];
  readonly source?: string;
}

export interface NoteToSave extends NoteLabels, Within {
  readonly title: string;
  readonly text: string;
  /** The folder of one of several projects. */
  readonly project?: string;
  /** A heading of the index. */
  readonly section?: string;
}

export interface NoteUpdate extends NoteLabels {
  readonly path: string;
  readonly old_text?: string;
  readonly new_text?: string;
  readonly append?: string;
  /** All of it. */
  readonly text?: string;
}

/** A passage, with its secrets masked. */
export interface Citation {
  readonly path: string;
  readonly line: number;
  readonly snippet: string;
}
