import type { World } from '../../core/model/world';
import type { ChangeRequest, PlanReport } from '../../protocol/changes';
import type { Requests } from '../../protocol/messages';
import { outcomeIfTrusted } from '../outcome';
import { placeFor } from '../rules/reports';
import type { Workspace } from '../workspace';
import { apply, preview, recover } from './changes';

type Asked = Requests['memoryLens/apply']['params'];
type Answer = Requests['memoryLens/apply']['result'];

/** Changes for one editor window, which may be untrusted and may have unsaved files. */
export class EditorChanges {
  private previewed?: PlanReport;

  constructor(private readonly workspace: Workspace) {}

  preview(request: Asked): Promise<Answer> {
    return outcomeIfTrusted(this.workspace, async () => {
      const recovered = await recover(this.workspace.saved);
      // The other half of what a change did may have been written this instant.
      if (request.operation.op === 'undo') await this.workspace.history.flush();
      // A selection or a finding is placed by the text on screen, so that file has to be saved before any plan is made.
      const read = this.unsavedAmong(request, filesRead(this.workspace.saved.world, request));
      if (read.length > 0) return { title: '', changes: [], notes: [], token: '', id: null, unsaved: read };
      const plan = preview(this.workspace.lookAfresh(), request);
      this.previewed = plan;
      return this.forEditor(request, { ...plan, notes: [...recovered, ...plan.notes] });
    });
  }

  apply(request: Asked): Promise<Answer> {
    return outcomeIfTrusted(this.workspace, async () => {
      const { operation } = request;
      // Undo acts at a click, so it is merged with whatever has been written by then.
      const token = operation.op === 'undo' && !operation.keepBoth && !operation.withLater ? undefined : request.token;
      const previewed = token === undefined ? undefined : this.previewed?.token === token ? this.previewed : { token };
      const unsaved = this.unsavedAmong(request, this.previewed?.changes.map(({ path }) => path) ?? []);
      if (this.previewed && unsaved.length > 0) return { ...this.previewed, unsaved };
      const written = await apply(() => this.workspace.lookAfresh(), request, previewed);
      this.workspace.written();
      return { ...this.forEditor(request, written), unsaved: [] };
    });
  }

  private forEditor(request: Asked, plan: PlanReport): PlanReport & { unsaved: string[] } {
    const result = plan.result && this.workspace.inEditor(plan.result);
    return {
      ...plan,
      result,
      unsaved: this.unsavedAmong(
        request,
        plan.changes.map(({ path }) => path),
      ),
    };
  }

  private unsavedAmong({ unsaved }: Asked, touched: readonly string[]): string[] {
    const { files, paths } = this.workspace.saved.world;
    const keyOf = (path: string): string => paths.key(files.realPath(path));
    const keys = new Set(unsaved.length > 0 ? touched.map(keyOf) : []);
    return unsaved.filter((path) => keys.has(keyOf(path)));
  }
}

function filesRead(world: World, { start, operation }: ChangeRequest): string[] {
  if (operation.op === 'syncRules' || operation.op === 'adoptRules')
    return [placeFor(world, start, operation).listPath];
  if ('selection' in operation && operation.selection) return [operation.selection.path];
  if ('finding' in operation) return [operation.finding.path];
  if ('note' in operation && operation.note) return [operation.note];
  return operation.op === 'fit' && operation.memoryDir ? [`${operation.memoryDir}/MEMORY.md`] : [];
}
