import { remember } from '../../lists';
import { type Entry, type EntryList, OVERFLOW_PREFIX, plainText, titleOf } from '../../model/entries';
import { ancestorsOf, type Block } from '../../text/blocks';
import { shorten } from '../../text/figures';
import { maskIn } from '../../text/secrets';
import { titleEntry } from '../listEdits';
import { stemFor } from '../names';
import type { Ranked } from './ranking';

/** Each file costs a line of the index, for good. */
const MAX_FILES = 12;
const MAX_EXAMPLE_UNITS = 170;
/** That are considered for a file of their own. */
const MAX_SECTIONS = 500;
const MAX_SAMPLED = 100;

interface Topic {
  readonly stem: string;
  readonly label: string;
  readonly when: string;
}

export interface Group extends Topic {
  readonly entries: Entry[];
}

const OTHER: Topic = {
  stem: `${OVERFLOW_PREFIX}notes`,
  label: 'other notes',
  when: 'when no entry here covers your task',
};
const WHEN: Record<string, string> = {
  user: 'before you assume what the user knows or prefers',
  feedback: 'before you start on a task, for corrections that still apply',
  project: 'when you work on something that no entry here covers',
  reference: 'when you need to find a system, a document or an owner',
};

/** By section, or by type outside any section. `existing` holds the stems of files from earlier runs. */
export function groupsOf(list: EntryList, moved: readonly Ranked[], existing: ReadonlySet<string>): Group[] {
  const title = titleEntry(list)?.block;
  const groups = new Map<string, Group>();
  const add = (topic: Topic, entries: readonly Entry[]): void => {
    const group = remember(groups, topic.stem, () => ({ ...topic, entries: [] }));
    for (const entry of entries) group.entries.push(entry);
  };
  const topics = new Map<Block, Topic>();
  const topicOf = (section: Block): Topic =>
    remember(topics, section, () =>
      topics.size >= MAX_SECTIONS ? OTHER : sectionTopic(list.text.slice(section.start, section.end)),
    );
  for (const { entry, type } of moved) {
    const section = [...ancestorsOf(entry.block), entry.block].find(
      (block) => block.kind === 'heading' && block !== title,
    );
    add(section ? topicOf(section) : typeTopic(type), [entry]);
  }
  const fresh = [...groups.values()].filter(({ stem }) => !existing.has(stem) && stem !== OTHER.stem);
  const room = Math.max(0, MAX_FILES - 1 - existing.size);
  for (const group of fresh.sort((a, b) => b.entries.length - a.entries.length).slice(room)) {
    groups.delete(group.stem);
    add(OTHER, group.entries);
  }
  return [...groups.values()].sort((a, b) => (a.stem < b.stem ? -1 : 1));
}

/** It has no count, so it stays true when a later run adds to the file. */
export function hookFor(list: EntryList, { entries, when }: Group): string {
  const examples = new Set<string>();
  let length = 0;
  for (const entry of entries.slice(0, MAX_SAMPLED)) {
    const example = shorten(asWords(exampleFor(list, entry)), 40);
    length += examples.has(example) ? 0 : example.length + 2;
    if (length > MAX_EXAMPLE_UNITS) break;
    if (example !== '') examples.add(example);
  }
  return `moved here from this index${examples.size > 0 ? `, such as ${[...examples].join('; ')}` : ''}. Open it ${when}.`;
}

/** Prose under a subheading is better known by that than by how each of its lines starts. */
function exampleFor({ text }: EntryList, entry: Entry): string {
  const { block, references } = entry;
  const heading = ancestorsOf(block).findLast(({ level = 0 }) => level > 2);
  if (heading && references.length === 0) return plainText(maskIn(text.slice(heading.start, heading.end)));
  return /^\s*(?:```|~~~)/.test(entry.text)
    ? 'code samples'
    : titleOf({ ...entry, text: maskIn(entry.text.slice(0, 1000)) });
}

function sectionTopic(heading: string): Topic {
  const label = shorten(asWords(plainText(maskIn(heading.slice(0, 1000).split('\n', 1)[0] ?? ''))), 50);
  if (!/[\p{L}\p{N}]/u.test(label)) return OTHER;
  return { stem: OVERFLOW_PREFIX + stemFor(label), label, when: `when your task touches ${label}` };
}

function typeTopic(type?: string): Topic {
  if (!type) return OTHER;
  const label = `${shorten(asWords(type), 30)} notes`;
  return {
    stem: OVERFLOW_PREFIX + stemFor(type),
    label,
    when: Object.hasOwn(WHEN, type) ? (WHEN[type] ?? '') : OTHER.when,
  };
}

/** Quoted in a hook, a title must not become a link, a comment or the name of a note. */
function asWords(text: string): string {
  return text.replace(/\.md\b|[[\]<>`*\\]|📌|★|⭐/giu, '').trim();
}
