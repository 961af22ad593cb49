import { pathToFileURL } from 'node:url';
import { Option } from 'commander';
import { version } from '../../package.json';
import { CHECK_SUMMARIES } from '../app/reports';
import { type CheckReport, LEVELS, type Level } from '../protocol/reports';
import { colors, localPath, paint, printable, toJson } from './terminal';

export const FORMATS = { text, json: toJson, sarif, github } satisfies Record<string, (report: CheckReport) => string>;
export type Format = keyof typeof FORMATS;

export function failOnOption(): Option {
  return new Option('--fail-on <level>', 'exit with 1 from this severity up').choices(LEVELS).default('warning');
}

export function formatOption(): Option {
  return new Option('--format <format>', 'how to print findings').choices(Object.keys(FORMATS)).default('text');
}

export function failsAt({ findings }: CheckReport, level: Level): boolean {
  return findings.some(({ severity }) => LEVELS.indexOf(severity) <= LEVELS.indexOf(level));
}

function text({ findings }: CheckReport): string {
  if (findings.length === 0) return 'No findings.';
  const blocks = findings.map(({ id, severity, path, line, column, message, home }) => {
    const level = paint(severity === 'error' || severity === 'warning' ? severity : undefined, severity);
    const place = `${printable(localPath(path) ?? path)}:${line}:${column}`;
    const relink =
      id === 'stranded-memory'
        ? `\n  memlens relink ${printable(shellWord(path))} ${home ? printable(shellWord(home)) : 'DIR'}`
        : '';
    return `${colors.bold(place)} ${level} ${colors.dim(id)}\n  ${printable(message)}${relink}`;
  });
  const totals = LEVELS.flatMap((level) => {
    const total = findings.filter(({ severity }) => severity === level).length;
    return total > 0 ? `${total} ${level}${total > 1 && level !== 'info' ? 's' : ''}` : [];
  });
  const fixable = findings.filter(({ fix }) => fix).length;
  return [...blocks, totals.join(', ') + (fixable > 0 ? ` (${fixable} with a fix: add --fix)` : '')].join('\n\n');
}

function sarif({ findings }: CheckReport): string {
  const levelOf = (severity: Level): string => (severity === 'error' || severity === 'warning' ? severity : 'note');
  const rules = CHECK_SUMMARIES.map(({ id, severity, summary }) => ({
    id,
    shortDescription: { text: summary },
    defaultConfiguration: { level: levelOf(severity) },
  }));
  const results = findings.map(({ id, severity, path, line, column, message, fingerprint }) => {
    const uri = localPath(path)?.split('/').map(encodeURIComponent).join('/') ?? pathToFileURL(path).href;
    return {
      ruleId: id,
      level: levelOf(severity),
      // SARIF reads brackets in a message as a link, and braces as a placeholder.
      message: { text: message.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&') },
      partialFingerprints: { 'memlens/v1': fingerprint },
      locations: [
        { physicalLocation: { artifactLocation: { uri }, region: { startLine: line, startColumn: column } } },
      ],
    };
  });
  return toJson({ version: '2.1.0', runs: [{ tool: { driver: { name: 'Memory Lens', version, rules } }, results }] });
}

function github({ findings }: CheckReport): string {
  const data = (value: string): string => printable(value).replaceAll('%', '%25');
  const property = (value: string): string => data(value).replaceAll(':', '%3A').replaceAll(',', '%2C');
  return findings
    .map(({ id, severity, path, line, column, message }) => {
      const level = severity === 'error' || severity === 'warning' ? severity : 'notice';
      return `::${level} file=${property(localPath(path) ?? path)},line=${line},col=${column},title=${id}::${data(message)}`;
    })
    .join('\n');
}

function shellWord(path: string): string {
  return /^[\w./:-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}
