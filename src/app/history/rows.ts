import { kindOf } from '../../core/history/titles';
import { groupBy } from '../../core/lists';
import { findConfig, readProjectList } from '../../core/model/config';
import { displayPath, findCheckout, slugOf } from '../../core/model/locations';
import { orRefusal, Refusal } from '../../core/refusal';
import { count } from '../../core/text/figures';
import { slugAround } from '../../core/transcripts/folders';
import { ChangeLog } from '../../host/history/changeLog';
import { type Change, isNew } from '../../host/history/undo';
import { authorOf, type ChangeSummary, localTime } from '../../protocol/history';
import type { ChangesView, Row } from '../../protocol/rows';
import { described, messageRow, paragraphs } from '../rows/parts';
import type { Snapshot } from '../snapshot';
import { journalOf } from './recording';
import { concernsOf, summaryIn } from './reports';

const MAX_ROWS = 300;
const WAYS_IN = {
  mcp: 'An MCP client made this change, under the name that it gave.',
  'memory-tool': 'An application made this change through the memory tool.',
  sync: 'Sync Memory brought this change. Reverting it changes only this machine, and the next sync asks whether to do the same on the others.',
};
const ICONS = { added: 'diff-added', deleted: 'diff-removed', renamed: 'diff-renamed', edited: 'diff-modified' };

/** What is new, newest first: the changes of the open projects, and then a row for each other project with some. */
export function changesView(snapshot: Snapshot, starts: readonly string[], fault?: string): ChangesView {
  const log = orRefusal(() => new ChangeLog(journalOf(snapshot), snapshot.world));
  const cause = log instanceof Refusal ? log.message : fault;
  const faults = cause
    ? [{ ...messageRow('Changes are not being recorded', cause), icon: 'error', tone: 'error' } as const]
    : [];
  if (log instanceof Refusal || !log.all.some(isNew)) return { ids: [], shown: [], elsewhere: [], rows: faults };
  const changes = log.listed.filter(isNew);
  const own = starts.map((start) => concernsOf(snapshot.context(start)));
  const titles = new Map(snapshot.sources.activities.titles());
  const rowsOf = (list: readonly Change[]): Row[] => [
    ...list.slice(0, MAX_ROWS).map((change) => changeRow(snapshot, change, summaryIn(log, change), titles)),
    ...(list.length > MAX_ROWS ? [messageRow(`… and ${count(list.length - MAX_ROWS, 'older change')}`)] : []),
  ];
  const byProject = groupBy(changes, (change) => {
    const paths = log.pathsOf(change);
    return paths.some((path) => own.some((concerns) => concerns(path))) ? '' : projectOf(snapshot, paths[0] ?? '');
  });
  const here = byProject.get('') ?? [];
  const others = [...byProject].flatMap(([label, list]): Row[] => {
    if (label === '') return [];
    const children = rowsOf(list);
    const tone = children.find((row) => row.tone === 'warning')?.tone;
    const description = count(list.length, 'change');
    return [
      {
        key: label,
        kind: 'changes',
        label,
        description,
        icon: 'folder',
        tone,
        children,
        changes: list.map(({ id }) => id),
      },
    ];
  });
  return {
    ids: changes.map(({ id }) => id),
    shown: here.slice(0, MAX_ROWS).map(({ id }) => id),
    elsewhere: others.flatMap((row) => row.changes ?? []),
    rows: [...faults, ...rowsOf(here), ...others],
  };
}

function changeRow(
  { world, facts }: Snapshot,
  change: Change,
  summary: ChangeSummary,
  titles: ReadonlyMap<string, string>,
): Row {
  const { id, title, written, conversation, shownBy, alerts, paths } = summary;
  const kind = kindOf(change.files);
  const [day, clock] = localTime(written).split(' ');
  const prompt = titles.get(conversation ?? '');
  return {
    // The editor leaves a row closed that gains children, as one does when its entry brings an alert.
    key: alerts.length > 0 ? `${id}!` : id,
    kind: kind === 'deleted' ? 'deletion' : 'change',
    label: title,
    description: described(authorOf(summary), localTime(facts.now).startsWith(day ?? '') ? clock : `${day} ${clock}`),
    tooltip: paragraphs(
      title,
      ...paths.slice(0, 5).map((path) => displayPath(world, path)),
      ...alerts,
      shownBy
        ? `Claude made this change, as the ${shownBy} shows.`
        : change.via
          ? WAYS_IN[change.via]
          : 'No transcript or front matter shows who made this change.',
      conversation !== null && `Conversation: ${prompt ? `"${prompt}", ` : ''}${conversation}`,
    ),
    icon: ICONS[kind],
    tone: change.alerts ? 'warning' : undefined,
    changes: [id],
    changedFile: change.files.length === (kind === 'renamed' ? 2 : 1) ? paths[0] : undefined,
    children: alerts.map((alert) => ({ ...messageRow(alert), icon: 'warning', changes: [id] })),
    expanded: true,
  };
}

function projectOf(snapshot: Snapshot, path: string): string {
  const { world } = snapshot;
  const { paths } = world;
  const slug = slugAround(world, path);
  if (!slug) return displayPath(world, findCheckout(world, paths.dirname(path)).projectRoot);
  const config = findConfig(world);
  const folder = paths.child(config.projectsDir, slug);
  // The change may be that the memory folder has gone.
  const root =
    snapshot.rootOf(paths.child(folder, 'memory')) ??
    snapshot.sources.startIn(folder) ??
    readProjectList(world, config).projects.find((project) => slugOf(project.root) === slug)?.root;
  return root ? displayPath(world, root) : slug;
}
