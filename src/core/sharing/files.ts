import { archivedIn } from '../history/followed';
import type { Memory } from '../model/memory';
import { INDEX_NAME } from '../model/notes';
import { explain } from '../model/skips';
import { MAX_FILE_BYTES, realOf, type World } from '../model/world';
import { ARCHIVE_NAME } from '../ops/archive';

/** The Markdown of one memory folder, by name with forward slashes. */
export type Texts = ReadonlyMap<string, string>;

/** By name, why a file takes no part: a clause that follows the name. */
export type LeftOut = Map<string, string>;

const MAX_DEPTH = 20;
/** File systems take 255 bytes, and a conflict adds to the name. */
const MAX_NAME_BYTES = 230;

/** Whether a name stays inside its folder on every system, and is one that a listing of notes would give. */
export function isPortable(name: string): boolean {
  const parts = (name.startsWith(`${ARCHIVE_NAME}/`) ? name.slice(ARCHIVE_NAME.length + 1) : name).split('/');
  const isPlain = (part: string, at: number): boolean =>
    !/^$|^\.|^[A-Za-z]:|[\\\uFFFD\p{Cc}\p{Cs}]/u.test(part) &&
    part.endsWith('.md') === (at === parts.length - 1) &&
    (part !== INDEX_NAME || parts.length === 1) &&
    new TextEncoder().encode(part).length <= MAX_NAME_BYTES;
  return parts.length <= MAX_DEPTH && parts.every(isPlain);
}

/** The index, the notes and the archive. `others` are names that may be written, or are expected. */
export function readFolder(
  world: World,
  memory: Memory,
  others: Iterable<string> = [],
): { texts: Texts; leftOut: LeftOut } {
  const { files, paths } = world;
  const real = realOf(world, memory.dir);
  const isListed = ({ name }: { name: string }): boolean => paths.basename(name) !== INDEX_NAME || hasEntry(name);
  const hasEntry = (name: string): boolean =>
    files.list(paths.dirname(paths.join(memory.dir, name))).entries.some((entry) => entry.name === INDEX_NAME);
  const listed = new Set(
    [{ name: INDEX_NAME }, ...memory.noteFiles, ...archivedIn(world, memory)].filter(isListed).map(({ name }) => name),
  );
  const [texts, leftOut] = [new Map<string, string>(), new Map<string, string>()];
  const folded = new Set<string>();
  for (const name of new Set([...listed, ...others])) {
    const path = paths.join(memory.dir, name);
    const isTwin = paths.platform !== 'linux' && folded.size === folded.add(name.normalize().toLowerCase()).size;
    const isOdd = !isPortable(name) || (paths.platform === 'win32' && /[<>:"|?*]/.test(name));
    const content = isOdd ? 'missing' : files.read(path, MAX_FILE_BYTES);
    if (isOdd) leftOut.set(name, 'has a name that not every system can hold');
    else if (realOf(world, path) !== paths.join(real, name) && !isTwin)
      leftOut.set(name, 'is a symlink, or lies behind one');
    else if (typeof content === 'string' && content !== 'missing')
      leftOut.set(name, `cannot be read: ${explain({ code: content })}`);
    else if (isTwin || (content !== 'missing' && !listed.has(name)))
      leftOut.set(name, 'has a name that another file here takes');
    else if (content === 'missing') {
      if (paths.chain(path).some((step) => files.stat(step)?.type === 'file'))
        leftOut.set(name, 'has a file in place of its folder');
    } else if (content.validUtf8) texts.set(name, content.text);
    else leftOut.set(name, 'is not valid UTF-8');
  }
  return { texts, leftOut };
}

/** Those of git, as against an example of them in a code block. */
export function hasConflictMarkers(text: string | undefined): boolean {
  if (!text?.includes('<<<<<<<')) return false;
  const prose = text.replace(/^(```|~~~)[\s\S]*?^\1/gm, '');
  return /^\uFEFF?<{7}(?: |\r?$)/m.test(prose) && /^>{7}(?: |\r?$)/m.test(prose);
}

export const HAS_MARKERS = 'has conflict markers';
