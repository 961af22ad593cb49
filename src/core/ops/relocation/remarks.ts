// What a preview says of references that did more, or less, than follow their note.
import { ARCHIVE_NAME } from '../../model/notes';
import type { Respelling } from './respelling';

export type Remark = NonNullable<Respelling['loss']> | 'import' | 'stillLoads';

export const REMARKS: Record<Remark, (files: string) => string> = {
  gone: (files) => `Links to the note become plain words in ${files}.`,
  private: (files) => `Links to your own files become plain words in ${files}, which other people get too.`,
  elsewhere: (files) =>
    `Links to another project's notes become plain words in ${files}, since an index lists its own.`,
  unportable: (files) =>
    `Links in ${files} name their file with its project, since a path would be true on this machine only.`,
  import: (files) => `The import of the note in ${files} cannot follow, and will load nothing.`,
  stillLoads: (files) => `The note still loads from the archive, through the import in ${files}.`,
};

export function remarkOn({ reference, edits, loss }: Respelling, inInstructions: boolean): Remark | undefined {
  if (reference.form !== 'import') return edits.length > 0 ? loss : undefined;
  if (!inInstructions) return undefined;
  if (loss) return 'import';
  return edits.some(({ text }) => text.includes(`${ARCHIVE_NAME}/`)) ? 'stillLoads' : undefined;
}
