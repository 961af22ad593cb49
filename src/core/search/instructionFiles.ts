import { remember } from '../lists';
import { approvalReason, Loader } from '../model/loader';
import type { Session } from '../model/session';
import { folderSlots, launchFolders, managedSlots, type Slot, userSlots } from '../model/slots';
import { isFile } from '../model/world';

export interface InstructionFile {
  readonly path: string;
  readonly isRule: boolean;
  /** Only an `@` leads to it. */
  readonly imported: boolean;
}

/**
 * Every file in a place where Claude Code looks, with its imports, whether or not it loads. That is much less work
 * than a `Context`, and a place that many projects share is looked at once.
 */
export class InstructionFiles {
  private readonly bySlot = new Map<string, InstructionFile[]>();

  of(session: Session, nestedFolders: readonly string[]): InstructionFile[] {
    const inFolders = [...launchFolders(session), ...nestedFolders].flatMap((folder) =>
      Object.values(folderSlots(session, folder)).flat(),
    );
    return [...managedSlots(session), ...userSlots(session), ...inFolders].flatMap((slot: Slot) =>
      remember(this.bySlot, slot.path, () => filesIn(session, slot)),
    );
  }
}

function filesIn(session: Session, slot: Slot): InstructionFile[] {
  if (!session.world.files.stat(slot.path)) return [];
  const found: InstructionFile[] = [];
  const take = ({ path, parent }: { path: string; parent?: unknown }): void => {
    found.push({ path, isRule: slot.type === 'rules' && !parent, imported: parent !== undefined });
  };
  const skip = (file: { path: string; parent?: string }): void => {
    if (!file.parent && /\.md$/i.test(file.path) && isFile(session.world, file.path)) take(file);
  };
  new Loader(session, { read: take, skip }, approvalReason(session)).load({ ...slot, veto: undefined });
  return found;
}
