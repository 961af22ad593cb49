import { MAX_JSON_VALUES } from '../text/boundedJson';
import { grouped } from '../text/figures';
import { MAX_IMPORT_HOPS } from './importSyntax';
import { type Fault, MAX_FILES, MAX_FOLDERS, MAX_TEXT_MIB } from './world';

const FAULTS: Record<Fault, string> = {
  missing: 'it vanished while it was being read',
  'broken-link': 'it is a symlink to a file that does not exist',
  'link-loop': 'it is a symlink that leads back to itself',
  denied: 'permission to read it is denied',
  folder: 'it is a folder, not a file',
  special: 'it is a FIFO, socket or device, not a regular file',
  'too-large': 'it is larger than 4 MiB',
  'too-many-folders': `it holds more than ${grouped(MAX_FOLDERS)} folders, and Memory Lens looked no further`,
  'too-many-files': `it holds more than ${grouped(MAX_FILES)} files, and Memory Lens looked no further`,
  'too-much-text': `Memory Lens reads at most ${MAX_TEXT_MIB.folder} MiB of text from one folder, and ${MAX_TEXT_MIB.all} MiB in all`,
  'too-much-json': `it has more than 256 MiB or ${grouped(MAX_JSON_VALUES)} values, and Memory Lens did not read it`,
  failed: 'the system reported an error while reading it',
};

/** Each takes the file, pattern or switch that is to blame. */
const RULES = {
  empty: () => 'it has no text besides front matter and comments',
  excluded: (pattern) => `claudeMdExcludes has "${pattern}"`,
  'same-file': (path) => `it is the same file as ${path}, which loads`,
  'same-text': (path) => `it has the same text as ${path}, which loads`,
  shadowed: (path) => `${path} exists, and AGENTS.md is only the fallback`,
  'needs-approval': () => 'it is outside the start folder, and external imports are not approved',
  'outside-on-demand': () => 'it is outside the start folder, which on-demand loading never leaves',
  'too-many-hops': () => `it is more than ${MAX_IMPORT_HOPS} imports away`,
  extension: (extension) => `Claude Code does not read .${extension} files`,
  misnamed: (name) => `Claude Code looks only for ${name}`,
  // As misnamed, but the file may well be meant for another reader.
  'other-name': (name) => `Claude Code looks only for ${name}`,
  'main-checkout': () => 'it belongs to the main checkout around this worktree',
  'worktree-top': () => 'it is at the top of a worktree, and loads only when Claude Code starts there',
  'switched-off': (cause) => `it is switched off by ${cause}`,
} satisfies Record<string, (subject: string) => string>;

export type SkipCode = Fault | keyof typeof RULES;

export interface Reason {
  readonly code: SkipCode;
  readonly subject?: string;
}

export interface Skip extends Reason {
  readonly path: string;
  /** The file that imports it. */
  readonly parent?: string;
}

export function isFault(code: SkipCode): code is Fault {
  return code in FAULTS;
}

export function leavesStartFolder({ code }: Reason): boolean {
  return code === 'needs-approval' || code === 'outside-on-demand';
}

/** A clause that completes "It does not load, because …". */
export function explain({ code, subject = '' }: Reason): string {
  return isFault(code) ? FAULTS[code] : RULES[code](subject);
}
