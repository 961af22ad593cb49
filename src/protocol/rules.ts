/** Rule lists and their sync. Scripts depend on the reports: add fields, and change none. */

import { counted } from './counted';
import type { ReportedFinding } from './reports';

export interface InList {
  /** The list for everywhere, and not the project's. */
  readonly global?: boolean;
}

export interface ImportOptions extends InList {
  /** Those of an `Importable`. */
  readonly ids: readonly string[];
  readonly files?: readonly string[];
  /** The user has not picked them one by one, so those stay whose move would be of no use. */
  readonly onlyUseful?: boolean;
}

export interface RuleFields {
  readonly text?: string;
  readonly when?: string;
  readonly paths?: readonly string[];
  readonly tools?: readonly string[];
}

/** Its number or some of its words, and the text that it is expected to have. */
export interface RuleAddress {
  readonly rule: string;
  readonly text?: string;
}

export interface SyncOptions {
  /** Hosts to add to the recorded ones. */
  readonly tools?: readonly string[];
  /** Hosts to take off them. */
  readonly drop?: readonly string[];
  readonly mirror?: boolean;
  readonly discardEdits?: boolean;
  /** A block that cannot be written is reported, and the plan is then empty. Otherwise it is refused. */
  readonly check?: boolean;
}

export interface RuleReport {
  readonly number: number;
  readonly text: string;
  readonly when: string | null;
  readonly paths: readonly string[];
  /** Empty for all. */
  readonly tools: readonly string[];
  readonly enabled: boolean;
  /** The agent whose rule waits for approval. */
  readonly proposedBy: string | null;
  readonly confirmed: string | null;
  readonly scope: 'project' | 'global';
  readonly path: string;
  readonly line: number;
}

export interface TargetReport {
  readonly path: string;
  readonly state: 'in-sync' | 'behind' | 'edited' | 'blocked';
  /** The chosen hosts that read it. */
  readonly tools: readonly string[];
}

export interface RulesReport {
  readonly rules: readonly RuleReport[];
  readonly tools: readonly string[];
  readonly targets: readonly TargetReport[];
}

/** What one agent loads of a scope's files. */
export interface Load {
  readonly files: readonly { readonly path: string; readonly label: string; readonly scoped: boolean }[];
  /** How many of the rules that are meant for it arrive whole. */
  readonly rules: number;
  /** Of the files that are not scoped. */
  readonly tokens: number;
}

export interface SyncReport {
  readonly tools: readonly string[];
  /** As they are before the change. */
  readonly targets: readonly TargetReport[];
  readonly loads: readonly {
    readonly tool: string;
    readonly name: string;
    /** The number of rules that are meant for it. */
    readonly due: number;
    readonly before: Load;
    readonly after: Load;
  }[];
  readonly findings: readonly ReportedFinding[];
}

export interface Importable extends Required<RuleFields> {
  readonly id: string;
  /** The list has it already, so importing it only takes the copies out. */
  readonly listed: boolean;
  readonly sources: readonly {
    readonly path: string;
    readonly line: number;
    readonly label: string;
    /** The headings that it stands under there, or nothing. */
    readonly section: string;
  }[];
}

export interface ImportChoices {
  /** In the order of their files. */
  readonly candidates: readonly Importable[];
  /** What is not offered, and why. */
  readonly notes: readonly string[];
}

export interface HostChoice {
  readonly id: string;
  readonly name: string;
  readonly chosen: boolean;
  readonly found: boolean;
}

/** What a command that is run on a row of the Rules view works on. */
export interface AboutRules extends Required<InList> {
  readonly start: string;
  readonly rule?: RuleReport;
  readonly state?: TargetReport['state'];
  /** On a list's own row. */
  readonly list?: {
    readonly path: string;
    readonly exists: boolean;
    readonly hosts: readonly HostChoice[];
    readonly mirror: boolean;
  };
}

/** A load in words: its figures, and then each file. */
export function loadLines({ files, rules, tokens }: Load, due: number): [figures: string, ...files: string[]] {
  const figures = `${due > 0 ? `${rules} of ${counted(due, 'rule')} · ` : ''}~${tokens} tokens`;
  return [
    files.length > 0 ? figures : 'nothing',
    ...files.map(({ label, scoped }) => (scoped ? `${label} (scoped)` : label)),
  ];
}

/** One choice of an import in words. `group` is the file and section that start with it, if any do. */
export interface ChoiceWords {
  readonly id: string;
  readonly group?: string;
  readonly text: string;
  readonly details: string;
}

export function choiceWords(candidates: readonly Importable[]): ChoiceWords[] {
  const groups = candidates.map(({ sources: [first] }) => [first?.label, first?.section].filter(Boolean).join(' › '));
  return candidates.map(({ id, text, when, paths, listed, sources: [first, ...copies] }, at) => {
    const section = first?.section ?? '';
    const own =
      section !== '' && text.startsWith(section) ? text.slice(section.length).replace(/^(?::| ›)\s(?:- )?/, '') : text;
    const items = text.split('\n- ').length - 1;
    const details = [
      `line ${first?.line}`,
      items > 1 && counted(items, 'item'),
      listed && 'in the list already',
      when,
      paths.join(', '),
      copies.length > 0 && `also in ${copies.map(({ label, line }) => `${label}:${line}`).join(', ')}`,
    ];
    return {
      id,
      group: groups[at] === groups[at - 1] ? undefined : groups[at],
      text: own.replace(/(?<!:)\n- /g, ' · ').replace(/\s+(?:- (?<=\n- ))?/g, ' '),
      details: details.filter(Boolean).join(' · '),
    };
  });
}
