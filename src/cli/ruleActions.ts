import { resolve } from 'node:path';
import { masked } from '../app/changes/masked';
import { lookOnce } from '../app/lens';
import { importChoices } from '../app/rules/importing';
import { lintReport, maskedRule, placeFor, rulesReport } from '../app/rules/reports';
import { listRow } from '../app/rules/rows';
import { Refusal } from '../app/snapshot';
import type { Operation } from '../protocol/changes';
import type { InList, RuleFields, SyncOptions } from '../protocol/rules';
import type { UnifyOptions } from '../protocol/unify';
import { type ChangeOptions, planOrWrite } from './change';
import { type FindingOptions, printFindings } from './findings';
import { FINDINGS, print, printReport, warn } from './output';
import { planText } from './planText';
import { checkText, choicesText, ruleListText } from './ruleText';
import { colors, printable, toJson } from './terminal';
import { differencesText } from './unifyText';

export interface RuleOptions extends ChangeOptions, InList, RuleFields, SyncOptions {
  readonly pick?: readonly [number, number][];
  readonly all?: boolean;
}

/** The list is ours, so it changes without a preview. */
export async function editList(operation: Operation, options: RuleOptions): Promise<void> {
  const { title, id, notes, rule } = await planOrWrite(startOf(options), operation, { write: true });
  const next = `To pass it on: ${syncCommand(options)}`;
  const done = id ? [`${colors.bold(printable(title))}: done.`, next] : notes.length > 0 ? [] : ['Nothing to change.'];
  for (const note of notes) (options.json ? warn : print)(colors.yellow(printable(note)));
  if (options.json) print(toJson(rule && maskedRule(rule)));
  else if (done.length > 0) print(done.join('\n'));
}

export function list(options: RuleOptions): void {
  const snapshot = lookOnce();
  const start = startOf(options);
  printReport(rulesReport(snapshot, start, options), options, () =>
    ruleListText(listRow(snapshot, placeFor(snapshot.world, start, options), '')),
  );
}

export async function sync(operation: Operation, options: RuleOptions): Promise<void> {
  const plan = await planOrWrite(startOf(options), operation, options);
  const { check, json, write = false } = options;
  const drifts = plan.changes.length > 0 || plan.sync?.targets.some(({ state }) => state !== 'in-sync');
  if (json) print(toJson(check ? { ...plan, changes: masked(plan.changes) } : plan));
  else print(check ? checkText(plan, syncCommand(options), drifts) : planText(plan, write));
  if ((check && drifts) || plan.sync?.findings.length) process.exitCode = FINDINGS;
}

export async function importing(files: readonly string[], options: RuleOptions): Promise<void> {
  const { pick, all, global } = options;
  const choices = importChoices(lookOnce(), startOf(options), { global, files });
  const { candidates } = choices;
  if (!pick && !all) {
    if (options.write) throw new Refusal('bad-flag', 'Say which rules to import, with --pick or --all.');
    printReport(choices, options, () => choicesText(choices));
    return;
  }
  const beyond = pick?.find(([, last]) => last > candidates.length)?.[1];
  if (beyond) throw new Refusal('bad-flag', `There is no rule ${beyond} to import: the last is ${candidates.length}.`);
  const picked = candidates.filter((_, at) => all || pick?.some(([first, last]) => first <= at + 1 && at + 1 <= last));
  const onlyUseful = all && files.length === 0;
  await sync({ op: 'importRules', global, files, ids: picked.map(({ id }) => id), onlyUseful }, options);
}

export async function unify(options: RuleOptions & UnifyOptions): Promise<void> {
  const plan = await planOrWrite(startOf(options), { op: 'unifyRules', prefer: options.prefer }, options);
  printReport(plan, options, () =>
    [planText(plan, options.write === true), plan.unify && differencesText(plan.unify)].filter(Boolean).join('\n\n'),
  );
}

export function lint(options: RuleOptions & FindingOptions): void {
  printFindings(lintReport(lookOnce(), startOf(options), options), options);
}

function syncCommand({ global }: RuleOptions): string {
  return `memlens rules sync${global ? ' --global' : ''} --write`;
}

function startOf({ project = '.' }: RuleOptions): string {
  return resolve(project);
}
