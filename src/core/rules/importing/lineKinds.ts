import { oneLine } from '../../text/lines';
import type { Cue } from '../../text/patterns';
import { anyWord, DUTY, firstWord, IMPERATIVE } from '../cues';

/**
 * A row says what some name stands for, as in a list of folders or commands. A setting gives a topic its value, as in
 * "Indentation: 2 spaces". A line is unclear if no word gives it away.
 */
export type LineKind = 'rule' | 'row' | 'setting' | 'description' | 'unclear';

/** What else in its file a line speaks of: the line before or after it, all of its list, or some other place. */
export type Pointer = 'back' | 'on' | 'all' | 'away';

const MAX_READ_UNITS = 1000;
/** It stands for a code span, a link or a path. */
const NAME = '§';
const ROW = /^(.{1,60}?)(?:[:：](?: |$)| [-–—→=]+>? )(.*)/;
/** A template has its hints in brackets, as in "(Describe the tests here.)". */
const TASK_OR_PLACEHOLDER = /^\[[ xX]\] |^\([^()]*\)\s*$/;
const CLAUSE_END = /[.!;:] | [-–—] /;
const CONDITION = /^(?:when|whenever|if|for|before|after|while|in|on|unless|once|where)\b[^,]*, /i;
const DESCRIBES = anyWord(
  'is, are, was, were, has, have, uses, contains, provides, includes, lives?, handles, runs, consists',
);
const SUBJECT = firstWord('a, an, the, this, our, it, built, written, based, powered, located, supports');
const SEQUEL = firstWord(
  `it, its, they, their, them, that, those, these, such, then, next(?=,), afterwards, after that, otherwise, else, finally, lastly, first(?=,), second(?=,),
  instead, however, but, and, or, so, also, likewise, similarly, ditto, same, the same, the latter, the former, therefore, because, except, exceptions?,
  for example, for instance, e\\.g, i\\.e, examples?, why, reason, rationale, if (?:so|not|it|that|they), in (?:that|this) case, do (?:this|that|so|the same),
  step \\d+, this(?! (?:project|repo|repository|codebase|app|package|library|workspace|monorepo))`,
);
const NOT_A_PLACE = '(?! \\d| the | a | §)';
const POINTERS: readonly (readonly [Pointer, Cue])[] = [
  [
    'all',
    anyWord(
      `(?:all|any|none|each|everything)(?: of)?(?: the)? (?:above|below), (?:rules|points|items) (?:above|below), (?:rule|step|item|point) #?\\d+,
      (?:these|above|following) (?:steps|rules|instructions|guidelines)`,
      '上記, 下記, 上述, 如下',
    ),
  ],
  ['back', anyWord(`above${NOT_A_PLACE}, aforementioned, (?:previous|last|preceding) (?:rule|step|point|item|bullet)`)],
  ['on', anyWord(`below${NOT_A_PLACE}, next (?:rule|step|point|item|bullet)`)],
  ['away', anyWord('this (?:file|document|section|table|list|guide), (?:previous|next) section, section \\d+')],
];
/** A link within the page or in Cursor's own form, one that is defined elsewhere, a footnote, or a section's sign. */
const NEEDS_ITS_PAGE = /\]\((?:#|mdc:)|\]\[[^\]]*\]|\[\^|§/;
const CODE_SPAN = /(`+)[^`]+\1/g;

/** Its words without marks, and with one sign for each name. */
export function plainWords(text: string): string {
  return oneLine(text.slice(0, MAX_READ_UNITS))
    .replace(CODE_SPAN, NAME)
    .replace(/\[[^\]]*\]\([^)]*\)|https?:\S+/g, NAME)
    .replace(/[*_]+/g, '')
    .replace(/^[^\p{L}\p{N}§❌🚫⛔]+/u, '');
}

/** An item that only names the items under it is of their kind. */
export function kindOf(item: string): LineKind {
  if (TASK_OR_PLACEHOLDER.test(item)) return 'row';
  const [own = '', ...parts] = item.split(/\n\s*[-*+] /);
  const kind = kindOfLine(plainWords(own));
  if (kind === 'rule' || parts.length === 0) return kind;
  const rules = parts.filter((part) => kindOfLine(plainWords(part)) === 'rule');
  return rules.length * 2 > parts.length ? 'rule' : 'row';
}

/** Whether its first sentence tells an agent what to do. */
export function opensWithRule(paragraph: string): boolean {
  const [first = ''] = plainWords(paragraph).split(/[.!?] /);
  return !TASK_OR_PLACEHOLDER.test(paragraph) && kindOfLine(first) === 'rule' && !SUBJECT.test(first);
}

/** Whether it carries on from the line before it. */
export function isSequel(text: string): boolean {
  return SEQUEL.test(plainWords(text));
}

export function pointerIn(text: string): Pointer | undefined {
  const words = plainWords(text);
  const [pointer] = POINTERS.find(([, shape]) => shape.test(words)) ?? [];
  return pointer ?? (NEEDS_ITS_PAGE.test(text.replace(CODE_SPAN, '')) ? 'away' : undefined);
}

function kindOfLine(words: string): LineKind {
  const [, term, value = ''] = ROW.exec(words) ?? [];
  if (term !== undefined && term.split(' ').length <= 4 && !DUTY.test(term)) {
    const isName = /^(?:§|\S*[/.]\S*)(?:,? (?:§|\(.*\)))*$/.test(term);
    const isOrder = term.split(' ').length > 2 && IMPERATIVE.test(term) && !value.startsWith(NAME);
    return isName ? 'row' : isOrder || directs(value) ? 'rule' : 'setting';
  }
  if (directs(words)) return 'rule';
  if (DESCRIBES.test(words) || SUBJECT.test(words)) return 'description';
  return isNameOnly(words) ? 'row' : 'unclear';
}

function directs(words: string): boolean {
  return DUTY.test(words) || words.split(CLAUSE_END).some((clause) => IMPERATIVE.test(clause.replace(CONDITION, '')));
}

/** Such as "React 18" or a path. */
function isNameOnly(words: string): boolean {
  const all = words
    .replace(/\(.*\)/, '')
    .trim()
    .split(' ');
  const names = all.filter((word) => /^[\p{Lu}\d§]|[/.]\w/u.test(word));
  return words.startsWith(NAME)
    ? all.length <= 3
    : all.length > 1 && !/[.!。]$/.test(words) && names.length * 2 > all.length;
}
