import { pathToFileURL } from 'node:url';
import { version } from '../../package.json';
import { CHECK_SUMMARIES } from '../app/reports';
import type { CheckReport, Level } from '../protocol/reports';
import { localPath, printable, toJson } from './terminal';

export function sarif({ findings }: CheckReport): string {
  const rules = CHECK_SUMMARIES.map(({ id, severity, summary }) => ({
    id,
    shortDescription: { text: summary },
    defaultConfiguration: { level: levelOf(severity, 'note') },
  }));
  const results = findings.map(({ id, severity, path, line, column, message, fingerprint }) => {
    const uri = inRepository(path)?.split('/').map(encodeURIComponent).join('/') ?? pathToFileURL(path).href;
    // SARIF reads brackets in a message as a link, and braces as a placeholder.
    const text = printable(message.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&'));
    return {
      ruleId: id,
      level: levelOf(severity, 'note'),
      message: { text },
      partialFingerprints: { 'memlens/v1': fingerprint },
      locations: [
        { physicalLocation: { artifactLocation: { uri }, region: { startLine: line, startColumn: column } } },
      ],
    };
  });
  const tool = { driver: { name: 'Memory Lens', version, rules } };
  return toJson({ version: '2.1.0', runs: [{ tool, columnKind: 'utf16CodeUnits', results }] });
}

/** GitHub's workflow commands. */
export function annotations({ findings }: CheckReport): string {
  const data = (value: string): string => printable(value).replaceAll('%', '%25');
  const property = (value: string): string => data(value).replaceAll(':', '%3A').replaceAll(',', '%2C');
  return findings
    .map(({ id, severity, path, line, column, message }) => {
      const place = `file=${property(inRepository(path) ?? path)},line=${line},col=${column}`;
      return `::${levelOf(severity, 'notice')} ${place},title=${id}::${data(message)}`;
    })
    .join('\n');
}

function levelOf(severity: Level, lesser: string): string {
  return severity === 'error' || severity === 'warning' ? severity : lesser;
}

/** GitHub finds a file from the top of the checkout, whichever folder a step runs in. */
function inRepository(path: string): string | undefined {
  return localPath(path, process.env.GITHUB_WORKSPACE || undefined);
}
