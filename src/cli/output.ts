// Everything that the command prints passes through here.
import { colors, toJson, unicodeEscape } from './terminal';

export const FINDINGS = 1;
export const REFUSED = 2;

export interface JsonOption {
  readonly json?: boolean;
}

let isWorking = false;

export function print(text: string): void {
  printForActions(inert(text));
}

/** For the one format whose lines are meant to be obeyed by GitHub's runner. */
export function printForActions(text: string): void {
  stopWorking();
  process.stdout.write(`${text}\n`);
}

export function printReport<Report>(report: Report, { json }: JsonOption, textOf: (report: Report) => string): void {
  print(json ? toJson(report) : textOf(report));
}

export function warn(text: string): void {
  stopWorking();
  console.error(inert(text));
}

/** Shown on a terminal until something is printed. Most work does not pause, so no timer could show it later. */
export function working(text: string): void {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb') return;
  stopWorking();
  process.stderr.write(colors.dim(text));
  isWorking = true;
}

export function stopWorking(): void {
  if (isWorking) process.stderr.write('\r\x1b[2K');
  isWorking = false;
}

/** GitHub's runner obeys a line that starts with `::` or holds `##[`. In JSON, the escape means the same character. */
export function inert(text: string): string {
  if (!process.env.GITHUB_ACTIONS) return text;
  return text.replace(/^([^\S\n]*):(?=:)/gm, `$1${unicodeEscape(':')}`).replaceAll('##[', `#${unicodeEscape('#')}[`);
}
