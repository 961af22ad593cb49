/**
 * Finds what can leave a Markdown file without harm to itself or to the rest. A section leaves whole, with its
 * subsections, or not at all. Only rules that stand under no label leave one by one.
 */

import type { Span } from '../../text/spans';
import { type Chunk, textOf } from '../chunks';
import { BAN } from '../cues';
import {
  announcesOther,
  announcesRules,
  isNeutral,
  isOneSide,
  labelOf,
  looksLikeLabel,
  mayAnnounceOther,
  mayLeadOn,
  restricts,
} from './labels';
import { isSequel, opensWithRule, pointerIn } from './lineKinds';
import { MOSTLY, rulesAmong, standingAmong } from './lists';
import { contentOf, isWritten, type Part, type Section } from './outline';

/** As in "6. Tests", "Section 6: Tests", "Part II — Tests" and "第6章". */
const NUMBERED =
  /^\W*(?:\p{L}+ (?:\d+|[IVX]+)(?:[.):]| [-–—])|(?:\d+|[IVX]+|[A-Z])[.):]|\d+ [-–—]|[第제§] ?\d|[一二三四五六七八九十]+、)/u;
const LOOSE_LINE = /[\r\n][\p{Lu}\p{Lo}]/u;

/** A rule, or some rules with the label that they share. */
export interface Passage extends Span {
  readonly labels: readonly string[];
  readonly items: readonly string[];
  /** Its items have numbers, by which people may cite them. */
  readonly isNumbered?: boolean;
  readonly section: Section;
  /** Passages of one family leave together or stay together. */
  readonly family: object;
}

export interface Terms {
  /** The file is mostly other text than rules, so a passage has to be plainly rules, and takes its neighbours along. */
  readonly isDocument: boolean;
  /** Whether the list can hold these items under these labels. */
  admits(labels: readonly string[], items: readonly string[]): boolean;
  /** Whether the list has this rule already. */
  isListed(item: string): boolean;
  /** Whether some text sends its reader to this section. */
  isNamed(section: Section): boolean;
}

export interface Taken {
  readonly passages: readonly Passage[];
  /** Nothing is left. */
  readonly isAll: boolean;
}

const NOTHING: Taken = { passages: [], isAll: false };

export class Passages {
  constructor(
    private readonly text: string,
    private readonly terms: Terms,
  ) {}

  of(section: Section): Taken {
    const own = this.ownOf(section);
    const children = section.children.map((child) => this.of(child));
    const all = [own, ...children].flatMap(({ passages }) => passages);
    const isAll = own.isAll && children.every((child) => child.isAll);
    if (all.length === 0 || this.terms.isNamed(section)) return NOTHING;
    const isChapter = !section.isTitle && (section.labels.length > 0 || (children.length > 0 && section.level > 1));
    if (isChapter)
      return isAll ? { passages: all.map((passage) => ({ ...passage, family: section })), isAll } : NOTHING;
    // Text that stays above the subsections may be what leads into them.
    if (!own.isAll && !section.isTitle) return own;
    const isNumbered = section.children.map(({ words }) => NUMBERED.test(words));
    const hasGap = children.some((child, at) => isNumbered[at] && !child.isAll);
    const free = children.filter((_, at) => !(hasGap && isNumbered[at]));
    return { passages: [own, ...free].flatMap(({ passages }) => passages), isAll };
  }

  private ownOf(section: Section): Taken {
    if (section.labels.some(announcesOther)) return NOTHING;
    const parts = contentOf(section);
    // A label such as "Never" may reach past its first list, so nothing below it goes without a label.
    const ban = parts.find((part) => part.kind !== 'list' && this.isLimit(part));
    const isCovered = ({ passages: [first] }: Taken): boolean =>
      ban !== undefined && first?.labels === section.labels && first.start > ban.start;
    const taken = parts.map((_, at) => this.partOf(section, parts, at)).map((one) => (isCovered(one) ? NOTHING : one));
    const leaves = parts.map((part, at) => taken[at]?.isAll || taken[at + 1]?.passages[0]?.start === part.start);
    const stays = (kind: Part['kind']): boolean => parts.some((part, at) => part.kind === kind && !leaves[at]);
    // Only the top of a file has texts side by side that have nothing to do with each other.
    if (!section.isTitle && (stays('paragraph') || stays('other'))) return NOTHING;
    const hasSides = parts.some(
      (part, at) =>
        part.kind === 'paragraph' && parts[at + 1]?.kind === 'list' && isOneSide(labelOf(this.wordsOf(part))),
    );
    const hasRest = stays('list');
    const labelled = (passage: Passage): Passage[] => (hasRest ? [] : [{ ...passage, family: section }]);
    const passages = taken
      .flatMap((one) => one.passages)
      .flatMap((passage) => (hasSides && passage.labels !== section.labels ? labelled(passage) : passage));
    return { passages: this.joined(passages, section), isAll: leaves.every(Boolean) };
  }

  private partOf(section: Section, parts: readonly Part[], at: number): Taken {
    const [outer, above, part, below] = [parts[at - 2], parts[at - 1], parts[at], parts[at + 1]];
    if (
      !part ||
      part.kind === 'other' ||
      part.kind === 'imports' ||
      this.isAttachment(above) ||
      (below && this.leansBack(part, below))
    )
      return NOTHING;
    const leadIn = above?.kind === 'paragraph' && this.leadsInto(section, above, part) ? above : undefined;
    const isAlone = !parts.some((other) => other !== part && isWritten(other));
    if (part.kind === 'list') {
      const isNested = leadIn && outer?.kind === 'paragraph' && looksLikeLabel(this.wordsOf(outer));
      return isNested ? NOTHING : this.listOf(section, part, isAlone, leadIn);
    }
    const isTied = leadIn || (below && this.leadsInto(section, part, below));
    const isRule = !this.terms.isDocument && !isTied && opensWithRule(this.wordsOf(part));
    return isRule ? this.listOf(section, part, isAlone) : NOTHING;
  }

  private listOf(section: Section, part: Part, isAlone: boolean, leadIn?: Part): Taken {
    const { isDocument, admits, isListed } = this.terms;
    const label = leadIn ? labelOf(this.wordsOf(leadIn)) : '';
    if (announcesOther(label) || isSequel(label) || /[.!?] /.test(label)) return NOTHING;
    if (leadIn && (label === '' || !mayLeadOn(this.wordsOf(leadIn)))) return NOTHING;
    // A whole sentence is a rule of its own, and reads badly as the second half of a label.
    if (isDocument && section.labels.length > 0 && /[.!?]$/.test(label)) return NOTHING;
    const labels =
      !leadIn || (isNeutral(label) && section.labels.length > 0) ? section.labels : [...section.labels, label];
    const items = part.chunks.map((chunk) => textOf(this.text, chunk));
    const above = [section.isTitle ? '' : section.words, label].filter(Boolean);
    const isNumbered = part.chunks.some(({ bullet }) => /\d/.test(bullet));
    // Among numbered items, a bullet is a part of the item above it, though it is not indented.
    if (isNumbered && !part.chunks.every(({ bullet }) => /\d/.test(bullet))) return NOTHING;
    const isRule = rulesAmong({ items, isNumbered, above, isAlone, isDocument }).map(
      (is, at) => is || isListed(items[at] ?? ''),
    );
    const stands = standingAmong(items).map((is, at) => is && !this.hasLooseLines(part.chunks[at]));
    const shareOf = (marks: readonly boolean[]): number => marks.filter(Boolean).length / items.length;
    if (labels.length > 0) {
      const isDoubtful = (isDocument && !above.some(announcesRules)) || above.some(mayAnnounceOther);
      const isRules = shareOf(isRule) >= (isDoubtful ? 1 : MOSTLY);
      const passage = {
        start: (leadIn ?? part).start,
        end: part.end,
        labels,
        items,
        isNumbered,
        section,
        family: part,
      };
      return isRules && stands.every(Boolean) && admits(labels, items) ? { passages: [passage], isAll: true } : NOTHING;
    }
    const goes = items.map((item, at) => Boolean(isRule[at] && stands[at]) && admits([], [item]));
    if (shareOf(goes) < (isNumbered || isDocument ? 1 : 0)) return NOTHING;
    const passages = part.chunks.flatMap((chunk, at) => {
      const { start, end } = chunk;
      const family = isNumbered || isDocument ? part : chunk;
      return goes[at] ? { start, end, labels, items: items.slice(at, at + 1), section, family } : [];
    });
    return { passages, isAll: goes.every(Boolean) };
  }

  /** Paragraphs and lists that follow one another under one heading get it once. */
  private joined(passages: readonly Passage[], { labels }: Section): Passage[] {
    const runs: Passage[][] = [];
    for (const passage of passages) {
      const run = runs.at(-1);
      if (labels.length > 0 && run?.[0]?.labels === labels && passage.labels === labels) run.push(passage);
      else runs.push([passage]);
    }
    return runs.flatMap((run) =>
      run.slice(0, 1).map((first) => ({
        ...first,
        end: run.at(-1)?.end ?? first.end,
        items: run.flatMap(({ items }) => items),
        isNumbered: first.isNumbered && run.length === 1,
      })),
    );
  }

  /** A line at the margin right below an item, if it carries on no sentence, is a remark or an example for the reader. */
  private hasLooseLines(chunk?: Chunk): boolean {
    return chunk?.kind === 'item' && LOOSE_LINE.test(this.wordsOf(chunk));
  }

  private isLimit(part: Part): boolean {
    const words = this.wordsOf(part);
    return part.chunks[0]?.kind !== 'code' && looksLikeLabel(words) && restricts(labelOf(words));
  }

  private leadsInto({ isTitle }: Section, paragraph: Part, next: Part): boolean {
    const words = this.wordsOf(paragraph);
    if (next.kind !== 'list') return looksLikeLabel(words);
    return paragraph.end === next.start || !isTitle || mayLeadOn(words);
  }

  private leansBack(part: Part, next: Part): boolean {
    if (next.kind !== 'paragraph') return this.isAttachment(next);
    const words = this.wordsOf(next);
    const pointer = pointerIn(words);
    return (
      isSequel(words) || pointer === 'back' || pointer === 'all' || (part.end === next.start && !looksLikeLabel(words))
    );
  }

  /** Code, a table or a quote goes with the text beside it. A comment does if it may be a label. */
  private isAttachment(part?: Part): boolean {
    return part?.kind === 'other' && (part.chunks[0]?.kind !== 'comment' || BAN.test(this.wordsOf(part)));
  }

  private wordsOf({ start, end }: Span): string {
    return this.text.slice(start, end).trim();
  }
}
