import { brokenImport } from './brokenImport';
import { brokenIndexLink } from './brokenIndexLink';
import { type Check, type Finding, SEVERITIES, type Subject } from './check';
import { indexNearLimit } from './indexNearLimit';
import { indexTruncated } from './indexTruncated';
import { instructionsTruncated } from './instructionsTruncated';
import { invalidEncoding } from './invalidEncoding';
import { invalidFrontMatter } from './invalidFrontMatter';
import { invalidSettings } from './invalidSettings';
import { longInstructions } from './longInstructions';
import { misnamedFile } from './misnamedFile';
import { nestedTooDeep } from './nestedTooDeep';
import { ruleAlwaysLoads } from './ruleAlwaysLoads';
import { unreadableFile } from './unreadableFile';

export const CHECKS: readonly Check[] = [
  indexTruncated,
  indexNearLimit,
  brokenIndexLink,
  brokenImport,
  longInstructions,
  instructionsTruncated,
  ruleAlwaysLoads,
  misnamedFile,
  unreadableFile,
  invalidEncoding,
  invalidFrontMatter,
  invalidSettings,
  nestedTooDeep,
];

/** Gravest first, then by place. A file that several subjects share, such as the user's CLAUDE.md, is reported once. */
export function runChecks(subjects: readonly Subject[], checks = CHECKS): Finding[] {
  const findings = new Map<string, Finding>();
  for (const subject of subjects) {
    for (const { id, severity, run } of checks) {
      for (const issue of run(subject)) {
        const key = JSON.stringify([id, issue.path, issue.range?.start]);
        if (!findings.has(key)) findings.set(key, { ...issue, id, severity: issue.severity ?? severity });
      }
    }
  }
  return [...findings.values()].sort(
    (a, b) =>
      SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
      Number(a.path > b.path) - Number(a.path < b.path) ||
      (a.range?.start.line ?? 0) - (b.range?.start.line ?? 0),
  );
}
