import { type Command, Option } from 'commander';
import { counted } from '../protocol/counted';
import { type CheckReport, LEVELS, type Level, type ReportedFinding } from '../protocol/reports';
import { annotations, sarif } from './ciFormats';
import { FINDINGS, type JsonOption, print, printForActions } from './output';
import { colors, localPath, paint, printable, shellWord, toJson, wrapped } from './terminal';

const FORMATS = { text: findingsText, json: toJson, sarif, github: annotations };

export interface FindingOptions extends JsonOption {
  readonly failOn: Level;
  readonly format: keyof typeof FORMATS;
}

export function withFindingOptions(command: Command): Command {
  return command
    .addOption(new Option('--fail-on <level>', 'exit with 1 from this severity up').choices(LEVELS).default('warning'))
    .addOption(new Option('--format <format>', 'how to print findings').choices(Object.keys(FORMATS)).default('text'));
}

/** It also sets the exit status. */
export function printFindings(report: CheckReport, { json, format, failOn }: FindingOptions): void {
  const chosen = json ? 'json' : format;
  (chosen === 'github' ? printForActions : print)(FORMATS[chosen](report));
  if (report.findings.some(({ severity }) => LEVELS.indexOf(severity) <= LEVELS.indexOf(failOn)))
    process.exitCode = FINDINGS;
}

export function findingsText({ findings }: CheckReport): string {
  if (findings.length === 0) return 'No findings.';
  const totals = LEVELS.flatMap((level) => {
    const total = findings.filter(({ severity }) => severity === level).length;
    return total === 0 ? [] : level === 'info' ? `${total} info` : counted(total, level);
  });
  const fixable = findings.filter(({ fix }) => fix).length;
  const summary = totals.join(', ') + (fixable > 0 ? ` (${fixable} that \`check --fix\` can repair)` : '');
  return [...findings.map(findingText), summary].join('\n\n');
}

function findingText({ id, severity, path, line, column, message, home }: ReportedFinding): string {
  const level = paint(severity === 'error' || severity === 'warning' ? severity : undefined, severity);
  const place = `${printable(localPath(path) ?? path)}:${line}:${column}`;
  const relink = `  memlens relink ${shellWord(path)} ${home ? shellWord(home) : 'DIR'}`;
  return [
    `${colors.bold(place)} ${level} ${colors.dim(id)}`,
    wrapped(printable(message), '  '),
    ...(id === 'stranded-memory' ? [printable(relink)] : []),
  ].join('\n');
}
