import type { Span } from '../../text/spans';
import type { Rule } from '../rule';
import type { Passage } from './passages';

const RULE_FILE = /[/\\](?:rules(?:-[\w-]+)?|Rules|\.clinerules|instructions|steering)[/\\]/;

/** Whether it lies in some agent's folder of rules. `root` may itself have such a name. */
export function isRuleFile(root: string, path: string): boolean {
  return RULE_FILE.test(path.startsWith(root) ? path.slice(root.length) : path);
}

/** A rule, or a labelled group of rules, that is written somewhere other than in the list. */
export interface Found {
  /** For a group, its text has the label and every item. */
  readonly rule: Rule;
  readonly path: string;
  /** The whole lines that go when it is imported. An export has none: no agent loads it. */
  readonly span?: Span;
  readonly line: number;
  /** The headings that it stands under. */
  readonly section: string;
  /** Undefined for a rule of Aletheia's, which is taken as it is. */
  readonly passage?: Pick<Passage, 'labels' | 'items' | 'isNumbered' | 'family'>;
  /** Its file is more than a list of rules, so its sections belong together. */
  readonly isInDocument?: boolean;
}

/** Text that stays in its file. */
export interface Left {
  /** A file's path, or a rule in quotes. */
  readonly what: string;
  /** Words to follow "since". */
  readonly why: string;
}
