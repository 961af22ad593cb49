// What the step for one copy is told, and what it answers.
import type { Kept } from './joining';
import type { Passage } from './outline';

/** Two wordings of one passage. */
export interface Difference {
  /** The copy's file. */
  readonly path: string;
  readonly shared: Passage;
  readonly copy: Passage;
  readonly kept: Kept;
}

/** The keys of some passages: as they are, with a mark for their agent's name, and with one for its folder too. */
export interface Keys {
  readonly exact: ReadonlySet<string>;
  readonly nameless: ReadonlySet<string>;
  readonly placeless: ReadonlySet<string>;
}

export interface Setting {
  /** Without this, what the shared file lacks stays in the copy. */
  readonly moves: boolean;
  /** Those of the other agents' copies in the folder. */
  readonly elsewhere: Keys;
  /** The copies whose text has just gone to the shared file. */
  readonly joined: readonly string[];
  /** Whether the copy's agent gets the shared file without an import in this copy, and whether it got it at the outset. */
  readonly getsShared: { readonly now: boolean; readonly before: boolean };
  /** Copilot reads the copy too, and Gemini CLI does not. */
  readonly hidesImport: boolean;
  choose(shared: Passage, copy: Passage): Kept;
  /** Whether some file names or links this one, which therefore has to stay. */
  isNamed(path: string): boolean;
}

export interface Outcome {
  /** It has given its text to the shared file. */
  readonly isJoined?: boolean;
  /** It is a document of its own. */
  readonly isApart?: boolean;
  /** Any other reason to leave it as it is, as a clause. */
  readonly why?: string;
  readonly differences?: readonly Difference[];
}
