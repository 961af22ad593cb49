import { type Finding, isAtLeast } from '../../core/checks/check';
import { CHECKS } from '../../core/checks/checks';
import { remember } from '../../core/lists';
import type { Note } from '../../core/model/notes';
import type { Content } from '../../core/model/world';
import { count, estimateTokens, kilobytes, tokenLabel } from '../../core/text/figures';
import type { Row, Tone } from '../../protocol/rows';

type Part = string | false | undefined;

export function described(...parts: Part[]): string {
  return parts.filter(Boolean).join(' · ');
}

export function paragraphs(...parts: Part[]): string {
  return parts.filter(Boolean).join('\n');
}

export function sentence(clause: string): string {
  return `${clause.charAt(0).toUpperCase()}${clause.slice(1)}.`;
}

export function sum<T>(items: readonly T[], measure: (item: T) => number): number {
  return items.reduce((total, item) => total + measure(item), 0);
}

export function tokensOf(...texts: string[]): string {
  return tokenLabel(sum(texts, estimateTokens));
}

export function sizeOf(...texts: string[]): string {
  return described(`${kilobytes(sum(texts, ({ length }) => length))} KB`, tokensOf(...texts));
}

/** Advice leaves a row calm. */
export function toneOf(findings: readonly Finding[]): Tone | undefined {
  if (findings.some(({ severity }) => severity === 'error')) return 'error';
  return findings.some(({ severity }) => isAtLeast(severity, 'warning')) ? 'warning' : undefined;
}

const tokens = new WeakMap<Content, number>();

/** As `sizeOf`. A memory may hold megabytes, of which a write changes one note. */
export function sizeOfNotes(notes: readonly Note[]): string {
  const contents = notes.flatMap(({ content }) => (typeof content === 'string' ? [] : content));
  const estimate = sum(contents, (content) => remember(tokens, content, () => estimateTokens(content.text)));
  return described(`${kilobytes(sum(contents, ({ text }) => text.length))} KB`, tokenLabel(estimate));
}

const MAX_MESSAGES = 3;

/** Colours a file's row by its findings, and lists them in the tooltip. */
export function withFindings(row: Row, findings: readonly Finding[]): Row {
  const own = findings.filter(({ path }) => path === row.target?.path);
  if (own.length === 0) return row;
  const more = own.length - MAX_MESSAGES;
  const messages = own.slice(0, MAX_MESSAGES).map(({ message }) => message);
  const [first] = own;
  const tone = toneOf(own);
  const problems = own.filter(({ severity }) => isAtLeast(severity, 'warning'));
  const brief = problems.every(({ id }) => id === first?.id) && CHECKS.find(({ id }) => id === first?.id)?.brief;
  // An index that is over or near a budget says so in its figures.
  const namesCause = row.kind === 'file' || (row.kind === 'index' && !row.gauges?.some((gauge) => gauge.tone));
  return {
    ...row,
    tone: tone ?? row.tone,
    description: described(tone && namesCause && (brief || count(problems.length, 'problem')), row.description),
    target: tone && first ? { path: first.path, line: first.range?.start.line ?? 0 } : row.target,
    tooltip: paragraphs(row.tooltip, ...messages, more > 0 && `… and ${more} more.`),
  };
}

export function messageRow(label: string, description?: string): Row {
  return {
    key: label,
    kind: 'message',
    label,
    description,
    tooltip: paragraphs(label, description),
    icon: 'info',
    tone: 'muted',
  };
}
