import type { Span } from '../../text/spans';
import type { Rule } from '../rule';

/** A rule that is written somewhere other than in the list. */
export interface Found {
  readonly rule: Rule;
  readonly path: string;
  /** The whole lines that go when it is imported. An export has none: no agent loads it. */
  readonly span?: Span;
  readonly line: number;
}
