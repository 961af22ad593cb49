import { keepUnits } from '../../core/model/budget';
import { explain } from '../../core/model/skips';
import { isFile, MAX_FILE_BYTES } from '../../core/model/world';
import { HiddenSecrets } from '../../core/ops/hiddenSecrets';
import { Refusal } from '../../core/refusal';
import { kilobytes } from '../../core/text/figures';
import { splitLines, withoutBom, withoutEnd } from '../../core/text/lines';
import { maskIn } from '../../core/text/secrets';
import type { VirtualFolder } from './folder';

/** The model expects a view to end here. */
const MAX_VIEW_UNITS = 16_000;
const IMAGE_TYPES = { jpg: 'image/jpeg', jpeg: 'image/jpeg', png: 'image/png' } as const;

type Image = { type: 'image'; source: { type: 'base64'; media_type: 'image/jpeg' | 'image/png'; data: string } };

export function view(folder: VirtualFolder, virtual: string, range?: readonly number[] | null): string | Image[] {
  const { world } = folder;
  const path = folder.existing(virtual);
  if (!isFile(world, path)) return listing(folder, path);
  const content = world.files.read(path, MAX_FILE_BYTES);
  if (typeof content === 'string')
    throw new Refusal('bad-path', `${virtual} cannot be read: ${explain({ code: content })}.`);
  const [, media_type] = Object.entries(IMAGE_TYPES).find(([ending]) => ending === world.paths.extension(path)) ?? [];
  if (media_type && content.base64)
    return [{ type: 'image', source: { type: 'base64', media_type, data: content.base64 } }];

  const lines = splitLines(withoutBom(new HiddenSecrets(world, content.utf16 ?? content.text).text));
  const [first = 1, last = -1] = Array.isArray(range) ? range : [range ?? 1];
  const isLine = (line: number, least: number): boolean => Number.isInteger(line) && line >= least;
  if (!isLine(first, 1) || first > Math.max(1, lines.length) || !(last === -1 || isLine(last, first)))
    throw new Refusal(
      'bad-input',
      `view_range has to be [first, last], within the ${lines.length} lines of ${virtual}.`,
    );
  const text = numbered(lines, first, last === -1 ? lines.length : last);
  return `Here's the content of ${virtual} with line numbers:\n${limited(text, 'Use view_range for the rest')}`;
}

/** Lines count from 1. */
export function numbered(lines: readonly string[], first: number, last: number): string {
  return lines
    .slice(first - 1, last)
    .map((line, at) => `${String(first + at).padStart(6)}\t${withoutEnd(line)}`)
    .join('\n');
}

function listing(folder: VirtualFolder, dir: string): string {
  const items = folder.below(dir, 2, (name) => !name.startsWith('.') && name !== 'node_modules');
  const rows = [{ path: dir, type: 'folder' }, ...items]
    .filter(({ type }) => type === 'file' || type === 'folder')
    .map(({ path }) => `${kilobytes(folder.world.files.stat(path)?.bytes ?? 0)}K\t${maskIn(folder.virtual(path))}`);
  return `These are the files and folders in ${folder.virtual(dir)}, two levels deep:\n${limited(rows.join('\n'), 'View a folder in it')}`;
}

function limited(text: string, advice: string): string {
  const kept = keepUnits(text, MAX_VIEW_UNITS);
  return kept === text ? text : `${kept}\n(This is cut off. ${advice}.)`;
}
