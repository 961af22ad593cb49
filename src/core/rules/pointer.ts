import { shorten } from '../text/figures';
import type { Condition } from './hosts/condition';
import { globsInWords } from './wording';

/** Every agent that reads the line pays for it in every conversation. */
const MAX_DESCRIPTION_UNITS = 300;
const NAME = '`([^`]*(?:rules|Rules|instructions|steering)/[^`]+)`';
const POINTER = new RegExp(
  `^(?:[-*+] )?(?:Before working on (?:\`|any file, except \`).*, read ${NAME}\\.$|Read ${NAME} when this applies: )`,
  's',
);

/** The sentence that an agent gets in place of a rule file which it cannot load at the right time. */
export function pointerTo(name: string, { globs, description = '' }: Pick<Condition, 'globs' | 'description'>): string {
  if (globs.length === 0 && description === '') return `Read \`${name}\`.`;
  if (globs.length === 0) return `Read \`${name}\` when this applies: ${shorten(description, MAX_DESCRIPTION_UNITS)}`;
  const { taken, left } = globsInWords(globs, ', ');
  return `Before working on ${taken || 'any file'}${left && `, except ${left}`}, read \`${name}\`.`;
}

/** Claude Code drops a comment, and other agents get it. So a line that Claude has no use for costs it nothing in this form. */
export function hiddenEntry(item: string): string {
  return item.includes('-->') ? item : `<!-- ${item.replace(/^- /, '')} -->`;
}

/** The reverse. Any other entry stays as it is. */
export function shownEntry(entry: string): string {
  return entry.replace(/^<!-- (.*) -->$/s, '- $1');
}

/** The file that an item of a block points to, if it is such a sentence. */
export function pointedName(item: string): string | undefined {
  const [, forFiles, described] = POINTER.exec(shownEntry(item.trim())) ?? [];
  return forFiles ?? described;
}
