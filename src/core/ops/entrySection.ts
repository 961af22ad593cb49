// Chooses the place of a new entry in an index. A heading says something about all below it, such as "Completed", so
// an entry goes under one only if that is meant for it. Otherwise it goes above the first section.
import { type Entry, type EntryList, plainText } from '../model/entries';
import { ancestorsOf, type Block } from '../text/blocks';

/** What a heading may call a type of note, besides its own name. */
const SYNONYMS = new Map([
  ['profile', 'user'],
  ['preference', 'feedback'],
  ['correction', 'feedback'],
  ['resource', 'reference'],
]);
/** As in "User preferences". "Project structure" is a topic, and no place for every note about the project. */
const AFTER_TYPE = /^(?:$|and$|note|memor|context|state|status|preference|profile|rule|fact|feedback)/;
/** A heading that fits any note. */
const GENERAL =
  /^(?:(?:memory|topic|other|more|all|detail(?:ed)?|general) )?(?:notes?|memor(?:y|ies)|files|index|topics|entries|misc(?:ellaneous)?|other|general|索引|记忆|其他|メモ|その他)$/;
/** A heading, or a line that leads in, that would make an entry seem finished, void or urgent. */
const PASSES_JUDGEMENT =
  /\b(?:complete|done\b|finished|resolved|fixed\b|closed|shipped|archiv|old\b|past\b|histor|supersed|deprecat|obsolete|retired|pinned|critical)|完成|归档|完了/i;

/** The headings of an index, less a title on top. */
export function sectionsOf({ entries }: EntryList): Entry[] {
  const headings = entries.filter(({ block }) => block.kind === 'heading');
  const first = entries.find(({ block }) => block.kind !== 'header' && block.kind !== 'comment');
  const isTitle = first?.block.level === 1 || (headings.length === 1 && !PASSES_JUDGEMENT.test(first?.text ?? ''));
  return headings.filter((entry) => entry !== first || !isTitle);
}

/** The section that someone has named, with or without its marks and any remark after its name. */
export function sectionNamed(list: EntryList, name: string): Entry | undefined {
  const sections = sectionsOf(list);
  const wanted = plainText(name).toLowerCase();
  return (
    sections.find(({ text }) => plainText(text).toLowerCase() === wanted) ??
    sections.find(({ text }) => wordsOf(text).join(' ') === wordsOf(name).join(' '))
  );
}

/** The entry after which a new one goes, or undefined for the top. */
export function entryAboveNew(list: EntryList, type?: string, wanted?: string): Entry | undefined {
  const sections = sectionsOf(list);
  const headings = new Set(sections.map(({ block }) => block));
  const judges = (block: Block): boolean =>
    (headings.has(block) || block.kind === 'text') && PASSES_JUDGEMENT.test(list.text.slice(block.start, block.end));
  const open = sections.filter(({ block }) => ![...ancestorsOf(block), block].some(judges));
  const named = wanted === undefined ? undefined : sectionNamed(list, wanted);
  const section =
    named ??
    open.findLast(({ text }) => type !== undefined && typeNamedBy(text) === type) ??
    open.findLast(({ text }) => GENERAL.test(wordsOf(text).join(' ')));

  const start = section ? list.entries.indexOf(section) : 0;
  const next = sections[section ? sections.indexOf(section) + 1 : 0];
  const own = list.entries.slice(start, next && list.entries.indexOf(next));
  const finished = own.find(({ block }) => !named && block.parent?.kind === 'text' && judges(block.parent));
  return own.findLast(({ block }) => block.start < (finished?.block.parent?.start ?? Infinity));
}

function typeNamedBy(heading: string): string | undefined {
  const [first = '', second = ''] = wordsOf(heading.replaceAll('&', 'and'));
  const singular = first.replace(/s$/, '');
  return AFTER_TYPE.test(second) ? (SYNONYMS.get(singular) ?? singular) : undefined;
}

/** In lower case, and without any remark in brackets or after a dash. */
function wordsOf(heading: string): string[] {
  const [name = ''] = plainText(heading).split(/\s[—–-]\s|[(（:]/);
  return name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}
