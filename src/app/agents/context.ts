import type { Context } from '../../core/model/context';
import type { Delivery } from '../../core/model/delivery';
import { explain } from '../../core/model/skips';
import { HiddenSecrets } from '../../core/ops/hiddenSecrets';
import { Refusal } from '../../core/refusal';
import { maskIn } from '../../core/text/secrets';
import type { Paged } from '../../protocol/agents';
import { page, partAt } from './pages';
import type { Served } from './served';

interface FileItem {
  readonly path: string;
  readonly loads: 'start' | 'on demand' | 'never';
  readonly characters?: number;
  readonly reason: string;
}

interface TextItem {
  readonly path: string;
  /** The next item with this path goes on from here. */
  readonly text: string;
}

/** What Claude Code loads in the agent's project. */
export function loadedContext(
  { snapshot, choice }: Served,
  { cursor }: Paged,
): { files: FileItem[]; texts: TextItem[]; nextCursor: number | null } {
  if (!choice) throw new Refusal('bad-path', 'This server runs in no project.');
  const context = snapshot.context(choice.session.cwd);
  const { launch, deferred, skipped, memory } = context;
  const fileOf = ({ path, text, truncated, parent }: Delivery, loads: FileItem['loads'], why: string): FileItem => {
    const lost =
      path === memory.indexPath ? `its last ${memory.index?.cut?.lostLines} lines are cut off` : 'its end is cut off';
    const reason = [parent ? `${context.label(parent)} imports it` : why, ...(truncated ? [lost] : [])].join(', and ');
    return { path, loads, characters: text.length, reason: maskIn(reason) };
  };
  const all: (FileItem | TextItem)[] = [
    ...launch.map((file) =>
      fileOf(
        file,
        'start',
        file.kind === 'auto' ? 'it is the index of auto memory' : `it holds ${file.kind} instructions`,
      ),
    ),
    ...launch.flatMap((file) => textsOf(context, file)),
    ...skipped.map((skip): FileItem => ({ path: skip.path, loads: 'never', reason: maskIn(explain(skip)) })),
    ...deferred.map(({ delivery, folder, file }) =>
      fileOf(
        delivery,
        'on demand',
        `it waits for a file in ${file.rule?.scope && isInside(context, delivery) ? file.rule.scope.join(', ') : folder}`,
      ),
    ),
    ...deferred.flatMap(({ delivery }) => textsOf(context, delivery)),
  ];
  const { items, nextCursor } = page(all, (item) => item, cursor);
  return { files: items.filter((item) => 'loads' in item), texts: items.filter((item) => 'text' in item), nextCursor };
}

function textsOf(context: Context, file: Delivery): TextItem[] {
  const { text } = new HiddenSecrets(context.world, isInside(context, file) ? file.text : '');
  const parts: TextItem[] = [];
  for (let offset = 0; offset < text.length; offset += parts.at(-1)?.text.length ?? 0)
    parts.push({ path: file.path, text: partAt(text, offset) });
  return parts;
}

/** In a "project" that is the home folder, everything would be inside. */
function isInside({ world: { env, files, paths }, session }: Context, { path, kind }: Delivery): boolean {
  const { root, config } = session;
  const real = files.realPath(path);
  const outside = [files.realPath(config.dir), paths.join(root, '.git')];
  return (
    ['project', 'local'].includes(kind) &&
    paths.contains(root, real) &&
    !paths.contains(root, files.realPath(env.home)) &&
    !outside.some((folder) => paths.contains(folder, real))
  );
}
