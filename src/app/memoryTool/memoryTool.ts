import { orphanNote } from '../../core/checks/orphanNote';
import { personalDir } from '../../core/model/ownData';
import { realOf } from '../../core/model/world';
import { confinedTo } from '../../core/ops/guard';
import { Draft } from '../../core/plan/draft';
import { maskIn } from '../../core/text/secrets';
import { refusalText } from '../agents/agent';
import { onBehalf } from '../agents/behalf';
import { judged } from '../changes/judging/judgedPlan';
import { withWriter, write } from '../changes/writing';
import { lookOnce } from '../lens';
import type { Edit } from './edits';
import { VirtualFolder } from './folder';
import { withNothingBut, withVirtualLinks } from './modelsView';
import { view } from './view';

/** The Claude Platform's memory tool over one folder. The model never learns where that folder is. */
export class MemoryTool {
  constructor(
    private readonly dir: string | undefined,
    private readonly author: string,
  ) {}

  view(path: string, range?: readonly number[] | null): Promise<ReturnType<typeof view>> {
    return this.told(async () => view(this.look(), path, range));
  }

  change(edit: Edit): Promise<string> {
    return this.told(() =>
      withWriter(lookOnce, async (writer) => {
        const folder = this.look();
        const { snapshot, world, dir } = folder;
        const draft = new Draft(world, confinedTo(world, [dir]));
        const { title, reply, path } = edit(folder, draft);
        const memory = folder.memory();
        const plan = judged(withNothingBut(snapshot, dir), dir, draft.toPlan(title), {
          within: memory,
          // A model that keeps no index finds its files by listing them.
          isTold: ({ kind }) => kind !== orphanNote.id || memory.index !== undefined,
        });
        await write(writer, snapshot, plan, onBehalf(this.author, 'memory-tool', plan, path));
        const notes = plan.notes.map((note) => `- ${maskIn(folder.virtual(note))}`);
        return notes.length > 0 ? [reply, '', 'Take note:', ...notes].join('\n') : reply;
      }),
    );
  }

  private look(): VirtualFolder {
    const snapshot = lookOnce();
    const dir = realOf(snapshot.world, this.dir ?? personalDir(snapshot.world));
    return new VirtualFolder(withVirtualLinks(snapshot, dir), dir);
  }

  private told<T>(work: () => Promise<T>): Promise<T> {
    return work().catch((error: unknown) => {
      throw new Error(this.look().virtual(refusalText(error)));
    });
  }
}
