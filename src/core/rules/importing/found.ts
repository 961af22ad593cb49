import type { Span } from '../../text/spans';
import type { Rule } from '../rule';

const RULE_FILE = /[/\\](?:rules|Rules|\.clinerules|instructions)[/\\]/;

/** Whether it lies in some agent's folder of rules. `root` may itself have such a name. */
export function isRuleFile(root: string, path: string): boolean {
  return RULE_FILE.test(path.startsWith(root) ? path.slice(root.length) : path);
}

/** A rule that is written somewhere other than in the list. */
export interface Found {
  readonly rule: Rule;
  /** Its text without the headings that it stands under. */
  readonly bare?: string;
  readonly path: string;
  /** The whole lines that go when it is imported. An export has none: no agent loads it. */
  readonly span?: Span;
  readonly line: number;
}
