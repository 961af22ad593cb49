import { groupBy } from '../../core/lists';
import { findConfig, readProjectList } from '../../core/model/config';
import { displayPath, findCheckout, slugOf } from '../../core/model/locations';
import { orRefusal, Refusal } from '../../core/refusal';
import { count } from '../../core/text/figures';
import { slugAround } from '../../core/transcripts/folders';
import { type Change, listChanges } from '../../host/history/undo';
import { authorOf, localTime } from '../../protocol/history';
import type { ChangesView, Row } from '../../protocol/rows';
import { described, messageRow, paragraphs } from '../rows/parts';
import type { Snapshot } from '../snapshot';
import { journalOf } from './recording';
import { concernsOf, isNew, summaryOf } from './reports';

const MAX_ROWS = 300;
const WAYS_IN = {
  mcp: 'An MCP client made this change, under the name that it gave.',
  'memory-tool': 'An application made this change through the memory tool.',
  sync: 'Sync Memory brought this change. If you revert it, the next sync reverts it everywhere.',
};

/** What is new, newest first: the changes of the open projects, and then a row for each other project with some. */
export function changesView(snapshot: Snapshot, starts: readonly string[], fault?: string): ChangesView {
  const listed = orRefusal(() => listChanges(journalOf(snapshot)));
  const [changes, cause] = listed instanceof Refusal ? [[], listed.message] : [listed.filter(isNew), fault];
  const faults = cause
    ? [{ ...messageRow('Changes are not being recorded', cause), icon: 'error', tone: 'error' } as const]
    : [];
  if (changes.length === 0) return { ids: [], rows: faults };
  const own = starts.map((start) => concernsOf(snapshot.context(start)));
  const titles = new Map(snapshot.sources.activities.titles());
  const rowsOf = (list: readonly Change[]): Row[] => [
    ...list.slice(0, MAX_ROWS).map((change) => changeRow(snapshot, change, titles)),
    ...(list.length > MAX_ROWS ? [messageRow(`… and ${count(list.length - MAX_ROWS, 'older change')}`)] : []),
  ];
  const byProject = groupBy(changes, ({ files }) =>
    files.some(({ path }) => own.some((concerns) => concerns(path))) ? '' : projectOf(snapshot, files[0]?.path ?? ''),
  );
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
  return { ids: changes.map(({ id }) => id), rows: [...faults, ...rowsOf(byProject.get('') ?? []), ...others] };
}

function changeRow({ world, facts }: Snapshot, change: Change, titles: ReadonlyMap<string, string>): Row {
  const summary = summaryOf(change);
  const { id, title, written, conversation, shownBy, alerts, paths } = summary;
  const isDeletion = change.files.every(({ after }) => after === null);
  const [day, clock] = localTime(written).split(' ');
  const prompt = titles.get(conversation ?? '');
  return {
    key: id,
    kind: isDeletion ? 'deletion' : 'change',
    label: title,
    description: described(authorOf(summary), localTime(facts.now).startsWith(day ?? '') ? clock : `${day} ${clock}`),
    tooltip: paragraphs(
      ...paths.slice(0, 5).map((path) => displayPath(world, path)),
      ...alerts,
      shownBy
        ? `Claude made this change, as the ${shownBy} shows.`
        : change.via
          ? WAYS_IN[change.via]
          : 'No transcript or front matter shows who made this change.',
      conversation !== null && `Conversation: ${prompt ? `"${prompt}", ` : ''}${conversation}`,
    ),
    icon: isDeletion
      ? 'diff-removed'
      : change.files.every(({ before }) => before === null)
        ? 'diff-added'
        : 'diff-modified',
    tone: change.alerts ? 'warning' : undefined,
    changes: [id],
    changedFile: paths.length === 1 ? paths[0] : undefined,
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
