import type { Finding } from '../../core/checks/check';
import { readText } from '../../core/model/world';
import { editBetween, splice } from '../../core/plan/edits';
import { Lines } from '../../core/text/spans';
import {
  CHANGE_COMMAND,
  type ChangeRequest,
  type Operation,
  RELINK_COMMAND,
  SEVERITY_COMMAND,
} from '../../protocol/changes';
import type { Range } from '../../protocol/messages';
import type { Problem } from '../../protocol/reports';
import { type ConflictTarget, RESOLVE_COMMAND } from '../../protocol/sharing';
import type { Workspace } from '../workspace';

/** A quick fix: an edit of the open document, or a command that previews a plan. */
export interface Action {
  readonly title: string;
  readonly problem?: Problem;
  readonly preferred?: boolean;
  readonly edit?: { readonly range: Range; readonly text: string };
  readonly command?: { readonly name: string; readonly argument: unknown };
}

const REMEDIES = { syncRules: 'Sync Rules', adoptRules: 'Adopt the edit into the rule list' };

/** The start folder to judge a file from: the one that has findings in it or holds it, else the first. */
export function startFor({ starts, saved }: Workspace, path: string): string {
  const { env, paths } = saved.world;
  const owns = (start: string): boolean =>
    paths.contains(start, path) || paths.contains(saved.context(start).memory.dir, path);
  return starts.find(owns) ?? starts[0] ?? env.home;
}

export function actionsAt(workspace: Workspace, path: string, { start, end }: Range): Action[] {
  const findings = (workspace.problems().get(path) ?? []).filter(
    ({ range }) => (range?.start.line ?? 0) <= end.line && start.line <= (range?.end.line ?? 0),
  );
  const change = (operation: Operation): Action['command'] => ({
    name: CHANGE_COMMAND,
    argument: { start: startFor(workspace, path), operation } satisfies ChangeRequest,
  });
  const addressOf = ({ id, path: own, fingerprint }: Finding): { id: string; path: string; fingerprint: string } => ({
    id,
    path: own,
    fingerprint,
  });

  const fixes = findings.flatMap((problem): Action[] => {
    const { id, fix, home, remedy } = problem;
    if (remedy) return [{ title: REMEDIES[remedy.op], problem, preferred: true, command: change(remedy) }];
    if (id === 'stranded-memory') {
      return [
        {
          title: 'Relink Memory…',
          problem,
          command: { name: RELINK_COMMAND, argument: { row: { about: { memoryDir: problem.path, home } } } },
        },
      ];
    }
    if (id === 'sync-conflict') {
      const command = { name: RESOLVE_COMMAND, argument: { copy: problem.path } satisfies ConflictTarget };
      return [{ title: 'Resolve Sync Conflict…', problem, preferred: true, command }];
    }
    if (!fix) return [];
    const action = { title: fix.title, problem, preferred: !fix.manual };
    // Findings in a settings file go by its saved text, so their offsets may not hold in the buffer.
    if (!('edits' in fix) || !workspace.open(path))
      return [{ ...action, command: change({ op: 'fix', finding: addressOf(problem) }) }];
    const text = readText(workspace.live.world, problem.path) ?? '';
    const edit = editBetween(text, splice(text, fix.edits));
    return [{ ...action, edit: { range: new Lines(text).range(edit), text: edit.text } }];
  });
  const allowing = (workspace.trusted ? findings : []).flatMap((problem): Action[] => {
    if (problem.id !== 'secret' || !problem.range) return [];
    const selection = { path: problem.path, range: problem.range };
    return [{ title: 'This is no secret', problem, command: change({ op: 'allowSecret', selection }) }];
  });
  const quieting = (workspace.trusted ? findings : []).flatMap((problem): Action[] => [
    {
      title: `Silence this ${problem.id} finding`,
      problem,
      command: change({ op: 'silence', finding: addressOf(problem) }),
    },
    { title: `Set the severity of ${problem.id}…`, problem, command: { name: SEVERITY_COMMAND, argument: problem.id } },
  ]);
  return [...fixes, ...allowing, ...quieting];
}
