import type { PlanReport } from '../protocol/changes';
import type { Row } from '../protocol/rows';
import type { Importable } from '../protocol/rules';
import { diffText } from './diffText';
import { findingsText } from './findings';
import { sectionText } from './rowText';
import { colors, printable } from './terminal';

const MAX_SHOWN_UNITS = 110;

export function ruleListText(list: Row): string {
  const { tooltip = '', children = [] } = list;
  const rules = children.filter(({ kind }) => kind === 'rule');
  const numbered = rules.map((row) => ({
    ...row,
    label: `${row.key.padStart(String(rules.length).length)}. ${row.label}`,
  }));
  const targets = children.filter(({ kind }) => kind === 'group');
  return [{ ...list, label: tooltip, children: numbered }, ...targets].map(sectionText).join('\n\n');
}

export function checkText({ changes, sync: report }: PlanReport, remedy: string, drifts?: boolean): string {
  const sound = report?.targets.length ? 'The rules are in sync.' : 'There are no rules to sync.';
  return [
    ...(changes.length > 0 ? [diffText(changes)] : []),
    ...(report?.findings.length ? [findingsText(report)] : []),
    drifts || report?.findings.length ? 'The rules are not in sync.' : sound,
    ...(changes.length > 0 ? [`To sync them: ${remedy}`] : []),
  ].join('\n\n');
}

export function choicesText(candidates: readonly Importable[]): string {
  if (candidates.length === 0) return 'There is nothing to import.';
  const width = String(candidates.length).length;
  const lines = candidates.flatMap(({ text, when, paths, listed, sources }, at) => {
    const line = text.replace(/\s+/g, ' ');
    const details = [
      listed && 'in the list already',
      when,
      paths.join(', '),
      sources.map(({ label, line: number }) => `${label}:${number}`).join(', '),
    ];
    return [
      `${String(at + 1).padStart(width)}. ${printable(line.length > MAX_SHOWN_UNITS ? `${line.slice(0, MAX_SHOWN_UNITS)}…` : line)}`,
      colors.dim(`${' '.repeat(width + 2)}${printable(details.filter(Boolean).join(' · '))}`),
    ];
  });
  return [...lines, '', 'Add --pick 1,4-6 or --all to see the change.'].join('\n');
}
