import { type Entry, entryList } from '../../model/entries';
import type { Memory } from '../../model/memory';
import { splice } from '../../plan/edits';
import type { Block } from '../../text/blocks';
import { findHeader } from '../../text/frontMatter';
import { bomOf } from '../../text/lines';
import { insertLines, topOf } from '../listEdits';
import { entryLine } from '../noteText';
import type { ListKind } from './listKinds';
import type { Filling } from './lists';
import { AND_MORE, MORE_ON, spanning } from './topics';

/** Later runs add topics to a pointer until they take so much. */
const MAX_TOPIC_UNITS = 400;
const POINTER =
  /^(?<link>- \[More: [^\n\]]*\]\([^()\n]*\) — )(?<named>[^\n]*)(?<end>\. Open it when (?<when>[^\n]*)\.\s*)$/;

export function pointerTo(name: string, { label, content, when }: ListKind, topics: readonly string[]): string {
  return entryLine(`More: ${label}`, name, `${topics.join('; ') || content}. Open it when ${when}.`);
}

/** The pointers among these entries, with the topics that their lists gain. One that has lost our form is the user's. */
export function extendedPointers(entries: readonly Entry[], fillings: readonly Filling[]): Map<Block, string> {
  const extended = new Map<Block, string>();
  for (const { block, text, references } of entries) {
    const filling = fillings.find(({ path }) => path === references[0]?.target);
    const { link, named = '', end, when } = (filling && POINTER.exec(text)?.groups) ?? {};
    if (filling && when === filling.kind.when && named !== filling.kind.content)
      extended.set(block, link + withTopics(named.split('; '), filling.topics).join('; ') + end);
  }
  return extended;
}

function withTopics(old: readonly string[], added: readonly string[]): string[] {
  const topics = old.filter((topic) => topic !== AND_MORE);
  let isPartial = topics.length < old.length || added.length === 0;
  for (const topic of added.filter((own) => !topics.includes(own))) {
    const joined = topics.map((own) => (own === MORE_ON + topic ? topic : spanning(own, topic)));
    const at = joined.findIndex(Boolean);
    if (at >= 0) topics[at] = joined[at] ?? topic;
    else if (topic === AND_MORE || [...topics, topic].join('; ').length > MAX_TOPIC_UNITS) isPartial = true;
    else topics.push(topic);
  }
  return isPartial ? [...topics, AND_MORE] : topics;
}

/** The lists that none of these entries links yet. */
export function unlinked(entries: readonly Entry[], fillings: readonly Filling[]): Filling[] {
  const linked = new Set(
    entries.flatMap(({ references }) => references.flatMap(({ form, target }) => (form === 'link' ? target : []))),
  );
  return fillings.filter(({ path }) => !linked.has(path));
}

interface Top {
  /** Dashes at the start of the index are front matter. */
  readonly hadHeader?: boolean;
  /** A shorter text with the same start and the same main headings, which is quicker to read. */
  readonly outline?: string;
}

/** Pointers go on top, where no growth can cut them. */
export function withPointers(memory: Memory, index: string, fillings: readonly Filling[], top: Top = {}): string {
  if (fillings.length === 0) return index;
  const { hadHeader = true, outline = index } = top;
  // A horizontal rule that has come to be first would be read as front matter, but for the pointers above it.
  const opensWithRule = !hadHeader && findHeader(index) !== undefined;
  const at = opensWithRule ? bomOf(index).length : topOf(entryList(memory.world, memory, memory.indexPath, outline));
  return splice(index, [insertLines(index, at, fillings.map(({ pointer }) => `${pointer}\n`).join(''))]);
}
