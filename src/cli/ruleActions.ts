import { resolve } from 'node:path';
import { masked } from '../app/changes/masked';
import { lookOnce } from '../app/lens';
import { importables, lintReport, maskedRule, placeFor, rulesReport } from '../app/rules/reports';
import { listRow } from '../app/rules/rows';
import { Refusal } from '../app/snapshot';
import type { Operation, PlanReport } from '../protocol/changes';
import type { Level } from '../protocol/reports';
import type { Importable, InList, RuleFields, SyncOptions } from '../protocol/rules';
import { type ChangeOptions, planOrWrite } from './change';
import { FORMATS, type Format, failsAt } from './findingFormats';
import { diffText, planText } from './planText';
import { rowLines } from './rowText';
import { colors, printable, toJson } from './terminal';

export interface RuleOptions extends ChangeOptions, InList, RuleFields, SyncOptions {
  readonly pick?: readonly [number, number][];
  readonly all?: boolean;
  readonly failOn?: Level;
  readonly format?: Format;
}

const MAX_SHOWN_UNITS = 110;

/** The list is ours, so it changes without a preview. */
export async function editList(operation: Operation, options: RuleOptions): Promise<void> {
  const { title, id, notes, rule } = await planOrWrite(startOf(options), operation, { write: true });
  const next = `To pass it on: memlens rules sync${options.global ? ' --global' : ''} --write`;
  const done = id ? [`${colors.bold(printable(title))}: done.`, next] : notes.length > 0 ? [] : ['Nothing to change.'];
  for (const note of notes) (options.json ? console.error : console.log)(colors.yellow(printable(note)));
  if (options.json) console.log(toJson(rule && maskedRule(rule)));
  else if (done.length > 0) console.log(done.join('\n'));
}

export function list(options: RuleOptions): void {
  const snapshot = lookOnce();
  const report = rulesReport(snapshot, startOf(options), options);
  if (options.json) {
    console.log(toJson(report));
    return;
  }
  const {
    tooltip = '',
    description = '',
    children = [],
  } = listRow(snapshot, placeFor(snapshot.world, startOf(options), options), '');
  const rules = children.filter(({ kind }) => kind === 'rule');
  const numbered = rules.map((row) => ({
    ...row,
    label: `${row.key.padStart(String(rules.length).length)}. ${row.label}`,
  }));
  const targets = children
    .filter(({ kind }) => kind === 'group')
    .flatMap((group) => [
      '',
      `${colors.bold(group.label)}  ${colors.dim(group.description)}`,
      ...rowLines(group.children ?? [], '  '),
    ]);
  console.log(
    [`${colors.bold(printable(tooltip))}  ${colors.dim(description)}`, ...rowLines(numbered, '  '), ...targets].join(
      '\n',
    ),
  );
}

export async function sync(operation: Operation, options: RuleOptions): Promise<void> {
  const plan = await planOrWrite(startOf(options), operation, options);
  const { check, json, write = false } = options;
  const drifts = plan.changes.length > 0 || plan.sync?.targets.some(({ state }) => state !== 'in-sync');
  if (json) console.log(toJson(check ? { ...plan, changes: masked(plan.changes) } : plan));
  else console.log(check ? checkText(plan, drifts) : planText(plan, write));
  process.exitCode = (check && drifts) || plan.sync?.findings.length ? 1 : 0;
}

export async function importing(files: readonly string[], options: RuleOptions): Promise<void> {
  const { pick, all, global } = options;
  const candidates = importables(lookOnce(), startOf(options), { global, files });
  if (!pick && !all) {
    if (options.write) throw new Refusal('bad-flag', 'Say which rules to import, with --pick or --all.');
    console.log(options.json ? toJson({ candidates }) : choicesText(candidates));
    return;
  }
  const beyond = pick?.find(([, last]) => last > candidates.length)?.[1];
  if (beyond) throw new Refusal('bad-flag', `There is no rule ${beyond} to import: the last is ${candidates.length}.`);
  const picked = candidates.filter((_, at) => all || pick?.some(([first, last]) => first <= at + 1 && at + 1 <= last));
  await sync({ op: 'importRules', global, files, ids: picked.map(({ id }) => id) }, options);
}

export function lint(options: RuleOptions): void {
  const report = lintReport(lookOnce(), startOf(options), options);
  console.log(FORMATS[options.json ? 'json' : (options.format ?? 'text')](report));
  process.exitCode = failsAt(report, options.failOn ?? 'warning') ? 1 : 0;
}

function startOf({ project = '.' }: RuleOptions): string {
  return resolve(project);
}

function checkText({ changes, sync: report }: PlanReport, drifts?: boolean): string {
  return [
    ...(changes.length > 0 ? [diffText(changes)] : []),
    ...(report?.findings.length ? [FORMATS.text(report)] : []),
    drifts || report?.findings.length ? 'The rules are not in sync.' : 'The rules are in sync.',
  ].join('\n\n');
}

function choicesText(candidates: readonly Importable[]): string {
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
