import type { Draft } from '../plan/draft';
import { Refusal } from '../refusal';
import { head } from '../text/figures';

/** These would be the index, load as instructions, or not be files on Windows. */
const RESERVED = /^(?:memory|claude(?:\.local)?|agents|con|prn|aux|nul|com\d|lpt\d)(?:\.md)?$/i;
const MAX_STEM_UNITS = 60;

/** A file name, without its extension, for a title in any script. */
export function stemFor(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['note'];
  const stem = head(words.join('-'), MAX_STEM_UNITS).replace(/-$/, '');
  return RESERVED.test(stem) ? `${stem}-note` : stem;
}

/** A name that a user typed, from the memory folder and with `.md`. */
export function noteName(typed: string): string {
  const name = `${typed.trim().replaceAll('\\', '/').replace(/\.md$/i, '')}.md`;
  const bad = name
    .split('/')
    .some((part) => /^$|^\.|[<>:"|?*\p{Cc}]/u.test(part) || part.length > 80 || RESERVED.test(part));
  if (!bad) return name;
  throw new Refusal(
    'bad-input',
    `"${typed}" cannot name a note. Use a plain name inside the memory folder, such as deploy-steps.md.`,
  );
}

/** `path`, or else `name-2.md`, `name-3.md` and so on. */
export function freePath(draft: Draft, path: string, taken: (path: string) => boolean = () => false): string {
  const { paths } = draft.world;
  const [, stem, extension = ''] = /^(.+?)(\.[^.]*)?$/s.exec(paths.basename(path)) ?? [];
  let candidate = path;
  for (let number = 2; draft.exists(candidate) || taken(candidate); number++) {
    candidate = paths.join(paths.dirname(path), `${stem}-${number}${extension}`);
  }
  return candidate;
}
