// The clues in the text of one block or heading, wherever it stands.
import { splitLines } from '../../../text/lines';
import type { Cue } from '../../../text/patterns';
import { ALARM, DONE, STRESS } from '../cues';
import { COMMIT_OR_PULL } from '../records';
import type { Signs } from '../signs';
import { isExample, type Traits } from '../traits';
import { themesOf, vocabularyOf } from './themes';

/** Each clue has a name, by which its weight is found, and says how strongly it shows: mostly from 0 to 1. */
export type Clues = Map<string, number>;

/** The start of a block says what it is about. */
const MAX_READ_UNITS = 400;
/** Longer words count by their first letters, so that their forms count as one in any language. */
const STEM_LETTERS = 6;

/** These are looked for in the words of a text. */
const PHRASES: Readonly<Record<string, Cue>> = {
  task: /#\d+|\b[A-Z]{1,8}-?\d+\b/,
  stage:
    /\b(?:stor(?:y|ies)|sprint|phase|task|epic|batch|wave|milestone|session|round|iteration|step|stage|run|day)[ -]?\d/i,
  version: /\bv?\d+\.\d+|\bv\d/,
  tally: /\d+ tests|\d+\/\d+/,
  order:
    /(?:^|[.:;—→] )\W*(?:use|run|check|prefer|keep|read|ask|verify|avoid|make|ensure|write|put|call|set|test|add|treat|follow|wait|pass|import|mock|wrap|start|stop|confirm|grep)\s/i,
  identifier: /[a-z][A-Z]|\w_\w|\(\)|`/,
  done: DONE,
  stress: STRESS,
  alarm: ALARM,
};

/** These are looked for in its Markdown, with the code. */
const MARKUP: Readonly<Record<string, RegExp>> = {
  command:
    /(?:`|^) *(?:npm|npx|pnpm|yarn|bun|git|gh|make|cargo|go|python3?|pytest|uv|pip|docker|ssh|cd|dotnet|mvn|\.\/\w+|bash|node|flutter|php|bundle|curl) /m,
  'source file': /\w\.(?:tsx?|jsx?|py|rs|go|java|kt|cs|rb|php|swift|cpp|c|h|vue|dart|sql)\b/,
  folder: /\w\/[`\s)]|~\/|\/(?:home|Users)\//,
  path: /`[^`\s/\\]*[/\\][^`\n]*`/,
  commit: COMMIT_OR_PULL,
  'Markdown file': /\.md\b/,
  'opens in bold': /^\W*(?:\d+\. )?\*\*/,
  'opens with code': /^[-*\s\d.]*`/,
  numbered: /^\d+\. /,
};

export function cluesOf(figures: Readonly<Record<string, number | boolean | undefined>>): Clues {
  const clues: Clues = new Map();
  for (const name in figures) if (figures[name]) clues.set(name, Number(figures[name]));
  return clues;
}

/** What a block shows of itself. */
export function cluesInBlock(
  traits: Traits,
  { bans, instructs, isPersonal, isUnderWay, hasOpenEnd, isLatest, record }: Signs,
): Clues {
  const { entry, words, isLink, type, written } = traits;
  const text = entry.text.slice(0, MAX_READ_UNITS);
  const isProse = entry.block.kind !== 'code';
  const countOf = (pattern: RegExp, within = text): number => within.match(pattern)?.length ?? 0;
  const clues = cluesOf({
    [entry.block.kind]: true,
    entry: isLink,
    example: isExample(entry),
    'reference note': type === 'reference',
    'user or feedback note': isPersonal,
    ban: bans,
    instruction: instructs,
    'under way': isUnderWay,
    'open end': hasOpenEnd,
    latest: isLatest,
    logged: record === 'logged',
    finished: record === 'finished',
    date: written !== undefined,
    length: Math.log(entry.text.length / 100) / 2,
    lines: Math.log(splitLines(entry.text).length) / 2,
    'share of code': isProse && 1 - text.replace(/`[^`\n]*`/g, '').length / text.length,
    digits: Math.min(1, (5 * countOf(/\d/g, words)) / (words.length + 1)),
    identifiers: isProse && Math.min(1, countOf(/[a-z][A-Z]|\w_\w|\(\)/g) / 6),
  });
  for (const name in MARKUP) if (MARKUP[name]?.test(text)) clues.set(name, 1);
  return addThemes(clues, '', words);
}

/** Adds what a text is about. `where` tells the same theme in a heading from that in a line. */
export function addThemes(clues: Clues, where: string, text: string): Clues {
  const start = text.slice(0, MAX_READ_UNITS);
  for (const theme of themesOf(vocabularyOf(start))) clues.set(where + theme, 1);
  for (const name in PHRASES) if (PHRASES[name]?.test(start)) clues.set(where + name, 1);
  return clues;
}

/** Adds the words themselves. Together they have about the same `strength`, however many they are. */
export function addWords(clues: Clues, where: string, texts: readonly string[], strength = 1): Clues {
  const vocabulary = vocabularyOf(texts.map((text) => text.slice(0, MAX_READ_UNITS)).join(' '));
  for (const word of vocabulary) {
    const name = `${where}'${word.slice(0, STEM_LETTERS)}'`;
    clues.set(name, (clues.get(name) ?? 0) + strength / Math.sqrt(vocabulary.size));
  }
  return clues;
}
