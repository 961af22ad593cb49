import { personalDir } from '../../core/model/ownData';
import { confinedTo } from '../../core/ops/guard';
import { Draft } from '../../core/plan/draft';
import { refusalText } from '../agents/agent';
import { onBehalf } from '../agents/behalf';
import { withWriter, write } from '../changes/writing';
import { lookOnce } from '../lens';
import type { Snapshot } from '../snapshot';
import type { Edit } from './edits';
import { VirtualFolder } from './folder';
import { view } from './view';

/** The Claude Platform's memory tool over one folder. The model never learns where that folder is. */
export class MemoryTool {
  constructor(
    private readonly dir: string | undefined,
    private readonly author: string,
  ) {}

  view(path: string, range?: readonly number[] | null): Promise<ReturnType<typeof view>> {
    return this.told(async () => view(this.folderIn(lookOnce()), path, range));
  }

  change(edit: Edit): Promise<string> {
    return this.told(() =>
      withWriter(lookOnce, async (writer) => {
        const snapshot = lookOnce();
        const folder = this.folderIn(snapshot);
        const draft = new Draft(snapshot.world, confinedTo(snapshot.world, [folder.dir]));
        const { title, reply, path } = edit(folder, draft);
        const plan = draft.toPlan(title);
        await write(writer, snapshot, plan, onBehalf(this.author, 'memory-tool', plan, path));
        return reply;
      }),
    );
  }

  private folderIn({ world }: Snapshot): VirtualFolder {
    return new VirtualFolder(world, this.dir ?? personalDir(world));
  }

  private told<T>(work: () => Promise<T>): Promise<T> {
    return work().catch((error: unknown) => {
      throw new Error(this.folderIn(lookOnce()).virtual(refusalText(error)));
    });
  }
}
