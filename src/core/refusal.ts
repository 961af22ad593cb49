export type RefusalCode =
  | 'bad-flag'
  | 'bad-path'
  | 'bad-input'
  | 'name-taken'
  | 'not-writable'
  | 'needs-approval'
  | 'untrusted'
  | 'stale'
  | 'conflict'
  | 'edited'
  | 'busy'
  | 'remote'
  | 'write-failed';

export const NOTHING_WRITTEN = ' Nothing was written.';

/** What was written to a file after a change, which is why that change cannot be undone. */
export interface LaterWrite {
  readonly path: string;
  readonly before: string | null;
  readonly after: string | null;
}

/** A request that cannot be met. The message is for the user; anything else that is thrown is a bug. */
export class Refusal extends Error {
  constructor(
    readonly code: RefusalCode,
    message: string,
    readonly laterWrite?: LaterWrite,
  ) {
    super(message);
  }

  /** For a step that is left out of a change which goes ahead. */
  get why(): string {
    return this.message.replace(NOTHING_WRITTEN, '');
  }
}

export function orRefusal<T>(work: () => T): T | Refusal {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}
