import { personalDir } from '../../core/model/ownData';
import { confinedTo } from '../../core/ops/guard';
import { requireNoSecret } from '../../core/ops/hiddenSecrets';
import { Draft } from '../../core/plan/draft';
import { Refusal } from '../../core/refusal';
import { maskIn } from '../../core/text/secrets';
import type { Grant, NoteToSave, NoteUpdate, Paged } from '../../protocol/agents';
import type { Operations } from '../../protocol/changes';
import type { JudgedPlan } from '../changes/judging/judgedPlan';
import { lookOnce, QUICK_FOLDERS } from '../lens';
import { authorName, onBehalf } from './behalf';
import { loadedContext } from './context';
import { readMemory, recentMemory, searchMemory } from './reading';
import { listRules } from './rules';
import type { Seen } from './seen';
import { Served } from './served';
import type { Made } from './writing';

/** What one client of the MCP server can do in one call. It keeps no model, and looks at the disk afresh. */
export class Agent {
  constructor(
    private readonly grant: Grant,
    private readonly seen: Seen,
  ) {}

  search(request: Parameters<typeof searchMemory>[1]): object {
    return searchMemory(this.look(), request);
  }

  recent(request: Parameters<typeof recentMemory>[1]): object {
    return recentMemory(this.look(), request);
  }

  read(request: Parameters<typeof readMemory>[1]): object {
    const served = this.look();
    const result = readMemory(served, request);
    const cursor = request.cursor ?? (result.line === 1 ? 0 : Infinity);
    this.seen.read(result.path, served.textOf(result.path), cursor, result.nextCursor);
    return result;
  }

  context(request: Paged): object {
    return loadedContext(this.look(), request);
  }

  rules(request: Paged): object {
    return listRules(this.look(), request);
  }

  async save(client: string, note: NoteToSave): Promise<object> {
    const { saveNote } = await import('./saving');
    return this.change(client, (served, draft) => saveNote(served, draft, note));
  }

  async update(client: string, update: NoteUpdate): Promise<object> {
    const { updateNote } = await import('./writing');
    return this.change(client, (served, draft) => {
      const { path } = served.locate(update.path);
      if (update.text) this.seen.requireAll(path, served.textOf(path));
      return updateNote(served, draft, update);
    });
  }

  async forget(client: string, path: string): Promise<object> {
    const { forgetNote } = await import('./writing');
    return this.change(client, (served, draft) => forgetNote(served, draft, path));
  }

  async proposeRule(
    client: string,
    { project, ...rule }: Pick<Operations['addRule'], 'text' | 'when' | 'paths' | 'global'> & { project?: string },
  ): Promise<object> {
    const { planFor } = await import('../changes/changes');
    return this.write(client, (served) => {
      const { snapshot, world } = served;
      requireNoSecret(world, rule.text, rule.when, ...(rule.paths ?? []));
      const operation = {
        op: 'addRule',
        ...rule,
        proposedBy: authorName(client),
      } as const;
      const start = rule.global ? world.env.home : served.projectFor(project, '"global"').session.cwd;
      const plan = planFor(snapshot, { start, operation });
      const { path = '', line, enabled, proposedBy } = plan.rule ?? {};
      const status = enabled ? 'in force' : proposedBy ? "waits for the user's approval" : 'switched off by the user';
      return { plan, answer: { path, line, status } };
    });
  }

  private async change(client: string, work: (served: Served, draft: Draft) => Made): Promise<object> {
    const { judged } = await import('../changes/judging/judgedPlan');
    return this.write(client, (served) => {
      const dirs = served.folders.map(({ dir }) => dir);
      const draft = new Draft(served.world, confinedTo(served.world, dirs));
      const { title, ...answer } = work(served, draft);
      // A finding can quote a project's instructions, which the client may read only for the project that it works in.
      const own = served.folders.filter(
        ({ dir, owner }) => owner === 'personal' || dir === served.choice?.autoMemory.dir,
      );
      const start = served.choice?.session.cwd ?? personalDir(served.world);
      const plan = judged(served.snapshot, start, draft.toPlan(title), {
        isTold: ({ path }) => own.some(({ dir }) => served.world.paths.contains(dir, path)),
      });
      return { plan, answer };
    });
  }

  private async write(
    client: string,
    work: (served: Served) => { plan: JudgedPlan; answer: { path: string } },
  ): Promise<object> {
    const { withWriter, write } = await import('../changes/writing');
    return withWriter(lookOnce, async (writer) => {
      const served = this.look();
      const { plan, answer } = work(served);
      const change = await write(writer, served.snapshot, plan, onBehalf(client, 'mcp', plan, answer.path));
      const own = plan.changes.find(({ path }) => path === answer.path);
      if (own?.after) this.seen.wrote(own.path, own.before ?? undefined, own.after);
      return { ...answer, change, notes: plan.notes.map((note) => served.masked(note)) };
    });
  }

  private look(): Served {
    return new Served(lookOnce(undefined, QUICK_FOLDERS), this.grant);
  }
}

/** A refusal's words, fit for an agent. Anything else is a bug, and is thrown on. */
export function refusalText(error: unknown): string {
  if (error instanceof Refusal) return maskIn(error.message);
  throw error;
}
