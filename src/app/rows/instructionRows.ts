import type { Finding } from '../../core/checks/check';
import type { Context } from '../../core/model/context';
import type { Delivery } from '../../core/model/delivery';
import { diagnoseImports } from '../../core/model/importDiagnosis';
import { MANAGED_SETTINGS_PATH } from '../../core/model/launch';
import type { Deferred, Triggered } from '../../core/model/onDemand';
import { explain } from '../../core/model/skips';
import type { Kind } from '../../core/model/slots';
import { count, lineCount } from '../../core/text/figures';
import { Lines } from '../../core/text/spans';
import type { Row } from '../../protocol/rows';
import { indexRows } from './memoryRows';
import { described, paragraphs, sentence, sizeOf, withFindings } from './parts';

const KINDS: Record<Kind, { icon: string; about: string }> = {
  managed: { icon: 'organization', about: 'Managed by your organization' },
  user: { icon: 'account', about: 'Your own, for every project' },
  project: { icon: 'file-text', about: 'Project instructions' },
  local: { icon: 'lock', about: 'Your own, for this project' },
  auto: { icon: 'book', about: 'Auto memory' },
};

export function launchRows(context: Context, findings: readonly Finding[]): Row[] {
  return nestImports(context.launch, (delivery) => {
    const [index] = delivery.kind === 'auto' ? indexRows(context.memory, findings) : [];
    return index ?? withFindings(fileRow(context, delivery), findings);
  });
}

/** Those that the Reads trigger come first, in the order the model gets them, and the rest by name. */
export function onDemandRows(context: Context, findings: readonly Finding[], added: readonly Triggered[]): Row[] {
  const { paths } = context.world;
  const triggered = new Map(added.map((delivery) => [delivery.path, delivery]));
  const deferred = new Map(context.deferred.map((entry) => [entry.file.path, entry]));
  const waiting = context.deferred.map(({ delivery }) => delivery).filter(({ path }) => !triggered.has(path));
  const rows = nestImports([...triggered.values(), ...waiting], (delivery) => {
    const row = fileRow(context, delivery);
    const after = triggered.get(delivery.path)?.after;
    const entry = deferred.get(delivery.path);
    const scope = entry?.file.rule?.scope?.join(', ');
    return withFindings(
      {
        ...row,
        description: described(after && `applies to ${paths.basename(after)}`, scope, row.description),
        tooltip: paragraphs(row.tooltip, entry && trigger(context, entry)),
        ...(after && { icon: 'pass-filled', tone: 'active' }),
      },
      findings,
    );
  });
  const applying = rows.filter(({ key }) => triggered.has(key));
  return [...applying, ...rows.filter(({ key }) => !triggered.has(key)).sort((a, b) => (a.label < b.label ? -1 : 1))];
}

export function notLoadedRows(context: Context, findings: readonly Finding[]): Row[] {
  const row = (path: string, label: string, cause: string, line = 0): Row => ({
    key: `${path}:${line}:${label}`,
    kind: 'skipped',
    label,
    description: cause.replace(/^it (?:is |has (?=no|the))?/, ''),
    tooltip: paragraphs(path, `Not loaded, because ${cause}.`),
    icon: 'circle-slash',
    target: { path, line },
  });
  const broken = context.instructions.flatMap((file) =>
    diagnoseImports(context, file)
      .filter(({ state }) => state === 'broken')
      .map((status) => ({ file, ...status })),
  );
  const imports = broken.map(({ file, span, cause = '' }): Row => {
    const { text } = file.content;
    const { line } = new Lines(text).position(span.start);
    return {
      ...row(file.path, text.slice(span.start, span.end), cause, line),
      key: `${file.path}@${span.start}`,
      tone: 'warning',
    };
  });
  const files = context.skipped
    .filter(({ path, parent }) => !parent || !broken.some(({ target }) => target === path))
    .map((skip) =>
      withFindings({ ...row(skip.path, context.label(skip.path), explain(skip)), tone: 'muted' }, findings),
    );
  const settings = findings
    .filter(({ id }) => id === 'invalid-settings')
    .map(({ path, message }) =>
      withFindings({ ...row(path, context.label(path), message.replace(/^.*?: |\.$/g, '')), tooltip: path }, findings),
    );
  return [...imports, ...settings, ...files];
}

function fileRow(context: Context, { path, kind, text, truncated, parent }: Delivery): Row {
  const policy =
    path === MANAGED_SETTINGS_PATH ? context.session.settings.get(['claudeMd'], ['managed'])?.path : undefined;
  const isRule = context.instructions.some((file) => file.path === path && file.rule);
  return {
    key: path,
    kind: 'file',
    label: policy ? 'claudeMd setting' : context.label(path),
    description: described(truncated && 'cut', sizeOf(text)),
    tooltip: paragraphs(
      policy ?? path,
      sentence(parent ? `imported by ${context.label(parent)}` : KINDS[kind].about),
      `${count(lineCount(text.trim()), 'line')} and ${count(text.length, 'character')} reach the model.`,
    ),
    icon: parent ? 'mention' : isRule ? 'law' : KINDS[kind].icon,
    target: { path: policy ?? path, line: 0 },
  };
}

function trigger(context: Context, { file, folder }: Deferred): string {
  const scope = file.rule?.scope;
  const what = scope ? `a file that matches ${scope.join(', ')}` : `a file in ${context.label(folder)}`;
  return `Loads when Claude reads or edits ${what}.`;
}

/** An import goes under its importer, unless that one loads at another time. */
function nestImports(deliveries: readonly Delivery[], toRow: (delivery: Delivery) => Row): Row[] {
  const top: Row[] = [];
  const importsOf = new Map<string | undefined, Row[]>();
  for (const delivery of deliveries) {
    const imports: Row[] = [];
    (importsOf.get(delivery.parent) ?? top).push({ children: imports, expanded: true, ...toRow(delivery) });
    importsOf.set(delivery.path, imports);
  }
  return top;
}
