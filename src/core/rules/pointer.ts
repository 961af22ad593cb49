import { inWords, shorten } from '../text/figures';
import { oneLine } from '../text/lines';
import type { Condition } from './hosts/condition';
import { globsInWords } from './wording';

/** Every agent that reads the line pays for it in every conversation. */
const MAX_DESCRIPTION_UNITS = 300;
const NAME = '`[^`]*(?:rules|Rules|instructions|steering)/[^`]+`';
const FOR_FILES = new RegExp(
  `^((?:[-*+] )?Before working on (?:\`|any file, except \`).*, read )(${NAME}(?:(?:, ${NAME})* and ${NAME})?)\\.$`,
  's',
);
const DESCRIBED = new RegExp(`^(?:[-*+] )?Read (${NAME}) when this applies: `);

export interface Pointer {
  readonly name: string;
  /** The item as it would be if it named this file alone, and were no comment. */
  readonly entry: string;
}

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
function shownEntry(entry: string): string {
  return entry.replace(/^<!-- (.*) -->$/s, '- $1');
}

/** One for each file that an item of a block points to, if it is such a sentence. */
export function pointersIn(item: string): Pointer[] {
  const entry = shownEntry(oneLine(item));
  const described = DESCRIBED.exec(entry)?.[1];
  if (described) return [{ name: described.slice(1, -1), entry }];
  const { lead, names = [] } = partsOf(entry) ?? {};
  return names.map((name) => ({ name: name.slice(1, -1), entry: `${lead}${name}.` }));
}

/** Equal for items that can be one line, since they are for the same files. Undefined for any other item. */
export function occasionOf(item: string): string | undefined {
  const lead = partsOf(shownEntry(item))?.lead;
  return lead && `${item === shownEntry(item)} ${lead}`;
}

/** One item in place of several that have the same occasion. */
export function joinedPointers(items: readonly string[]): string {
  const parts = items.flatMap((item) => partsOf(shownEntry(item)) ?? []);
  const joined = `${parts[0]?.lead}${inWords(parts.flatMap(({ names }) => names))}.`;
  return items.every((item) => item === shownEntry(item)) ? joined : hiddenEntry(joined);
}

/** The names keep their backticks. */
function partsOf(entry: string): { lead: string; names: string[] } | undefined {
  const [, lead, names] = FOR_FILES.exec(entry) ?? [];
  return lead && names ? { lead, names: names.match(/`[^`]+`/g) ?? [] } : undefined;
}
