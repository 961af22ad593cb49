// An instruction file as Unify reads it: its outline, and the passages that only introduce it or send the reader on.
import { importLinks } from '../../model/importLinks';
import { isFile, readText, realOf, type World } from '../../model/world';
import { Refusal } from '../../refusal';
import { ended, eolOf, withoutLoneCr } from '../../text/lines';
import { namelessKey } from '../agentNames';
import { introducesFile } from '../boilerplate';
import { forbids, proseKey, wordsOf } from '../likeness';
import {
  below,
  isAside,
  isHeading,
  isListed,
  isStatement,
  openingOf,
  outlineOf,
  type Passage,
  withTitle,
} from './outline';

const TITLE_WORDS = /§|\b(?:instructions|guidelines|guidance|guide|rules|context|memory)\b/;
/** A sentence of these words alone says nothing but where to read on. */
const POINTER_WORDS = wordsOf(
  `a about agent agents ai all also always and any anything are as assistant assistants at authoritative be before
  canonical check coding complete consult content contents context conventions defined details development directory
  documentation doing else everything file first follow for found from full general guidance guide guidelines has here
  important in information instead instruction instructions is it its live lives look main maintained md more moved must
  now of on please primary project read refer reference repo repository root rules s see shared single source
  standards start starting that the there these this to truth use uses when which with work working you your`,
);
const SENDS_ON = /\b(?:see|read|follow|refer|consult|source of truth|canonical|authoritative)\b/i;
const KEEPS_AWAY = /\b(?:(?:not|never|don't)\s+(?:read|follow|use|load)|ignore|in sync)\b/i;
const SPEAKS_OF_COPIES =
  /\b(?:in sync|synced|synchroni[sz]\w+|duplicat\w+|identical|mirror(?:s|ed)?|cop(?:y|ies) of|(?:edit|update|change) (?:both|the other)|sincroniz\w+|synchron)\b|同期|同步|複製|复制|동기화/i;
const NAMES_TOP = /\b(?:root|top-level|parent|repo(?:sitory)?(?:-wide)?|main)\b/i;
const NAMES_FILE_ALONE = /^\W*(?:see|read|refer to|follow)?\W*\S+\.md\b[^.]{0,60}$/;
const SAYS_REDIRECT =
  /\bthis (?:file|rule|document) is (?:(?:only|just) )?(?:an?|the) \**(?:\w+ ){0,2}(?:redirect|pointer|adapter|stub)\b/i;
const OPENING_PASSAGES = 3;

/** A file as other documents of its folder name it. */
export interface Named {
  /** From that folder. */
  readonly name: string;
  /** From the top of the repository. */
  readonly label: string;
  readonly isAtTop: boolean;
  wayFrom(path: string): string;
}

export interface Document {
  readonly path: string;
  /** A lone CR has become LF, and the last line is ended. */
  readonly source: string;
  readonly top: Passage;
  readonly passages: readonly Passage[];
  /** Its title, and sentences such as "This file provides guidance to Claude Code". */
  readonly boilerplate: ReadonlySet<Passage>;
  /** The passages that import a file which exists, with the real paths of those. */
  readonly imports: ReadonlyMap<Passage, readonly string[]>;
}

/** A first heading counts as the title if the other document opens with the same, as `otherTitle`. */
export function readDocument(world: World, path: string, otherTitle?: string): Document {
  const text = withoutLoneCr(readText(world, path) ?? '');
  const source = ended(text, eolOf(text));
  const outline = world.parser.run(outlineOf, source);
  if (!outline) throw new Refusal('bad-input', `${path} is too deeply nested to compare. Simplify it.`);
  const opening = openingOf(outline);
  const isTitled = opening && (opening.key === otherTitle || isTitle(opening, outline));
  const top = isTitled ? world.parser.remember(withTitle, source, () => withTitle(outline)) : outline;
  const passages = below(top);
  const isBoilerplate = ({ kind, key, parent }: Passage): boolean =>
    kind === 'title' || (kind === 'text' && parent === top && introducesFile(key));
  const links = importLinks(world, path, source).filter(({ target }) => isFile(world, target));
  const imports = passages.flatMap((passage): [Passage, string[]][] => {
    const own = links.filter(({ start }) => passage.head.start <= start && start < passage.head.end);
    return own.length > 0 ? [[passage, own.map(({ target }) => realOf(world, target))]] : [];
  });
  return {
    path,
    source,
    top,
    passages,
    boilerplate: new Set(passages.filter(isBoilerplate)),
    imports: new Map(imports),
  };
}

/** The real paths of the files that it imports. */
export function importedBy({ imports }: Document): string[] {
  return [...imports.values()].flat();
}

/** What the file itself tells an agent. */
export function statementsOf({ passages, boilerplate }: Document): Passage[] {
  return passages.filter((passage) => isStatement(passage) && !boilerplate.has(passage));
}

/** The paragraphs above its first section, if it has sections. */
export function prefaceOf({ top, boilerplate }: Document): Passage[] {
  const preface = top.children.slice(0, Math.max(0, top.children.findIndex(isHeading)));
  return preface.filter((one) => one.kind === 'text' && !boilerplate.has(one));
}

/** The passages that name the file `target`, which is for the same folder. */
export function mentionsOf(document: Document, target: Named): Passage[] {
  const pattern = namePattern(document, target);
  return statementsOf(document).filter(
    ({ kind, text }) =>
      kind !== 'code' &&
      text.search(pattern) >= 0 &&
      (target.isAtTop || !NAMES_TOP.test(text) || linksTo(text, document, target)),
  );
}

function linksTo(text: string, { path }: Document, { wayFrom }: Named): boolean {
  return ['', './'].some((start) => text.includes(`](${start}${wayFrom(path)})`));
}

/** Those that send the reader there, by their words or by a link. */
export function sendingsOf(document: Document, target: Named): Passage[] {
  return mentionsOf(document, target).filter(
    ({ text }) => (SENDS_ON.test(text) || linksTo(text, document, target)) && !KEEPS_AWAY.test(text),
  );
}

/** Those that say nothing but "see that file", or only name it. */
export function bareMentionsOf(document: Document, target: Named): Passage[] {
  return mentionsOf(document, target).filter(({ text, children }) => {
    const rest = namelessKey(proseKey(text.replace(namePattern(document, target), '')));
    return children.length === 0 && [...wordsOf(rest)].every((word) => POINTER_WORDS.has(word));
  });
}

/** Those of them that stand for that file's text. One far down, or in a list of other things, is part of a document of its own. */
export function pointersTo(document: Document, target: Named): Passage[] {
  const bare = new Set(bareMentionsOf(document, target));
  const opening = firstStatementsOf(document);
  const isAlone = (passage: Passage): boolean =>
    !isListed(passage) || (passage.parent?.children ?? []).every((one) => !isListed(one) || bare.has(one));
  return [...bare].filter((one) => document.imports.has(one) || (opening.includes(one) && isAlone(one)));
}

/** Whether its opening names that file in more than the `pointers` to it, in any language. */
export function explainsPointers(document: Document, target: Named, pointers: readonly Passage[]): boolean {
  const opening = firstStatementsOf(document);
  return mentionsOf(document, target).some((one) => opening.includes(one) && !pointers.includes(one));
}

/** The comments and paragraphs which say that the document and that file are copies, to be kept alike. */
export function syncNotesOf(document: Document, target: Named): Passage[] {
  const pattern = namePattern(document, target);
  return document.passages.filter(
    ({ kind, text }) =>
      (kind === 'comment' || kind === 'text' || kind === 'item') &&
      (text.search(pattern) >= 0 || (!target.isAtTop && text.includes(target.label))) &&
      SPEAKS_OF_COPIES.test(text.replace(/\s+/g, ' ')),
  );
}

/** Whether it opens by sending the reader to that file, in whatever words. */
export function sendsTo(document: Document, target: Named): boolean {
  const isShort = statementsOf(document).length <= OPENING_PASSAGES;
  const opening = firstStatementsOf(document);
  const sendings = isShort
    ? mentionsOf(document, target).filter(({ text }) => !KEEPS_AWAY.test(text))
    : sendingsOf(document, target);
  return sendings.some((one) => opening.includes(one));
}

/** Whether a text says of its own file that it only points to others. */
export function saysRedirect(text: string): boolean {
  return SAYS_REDIRECT.test(text);
}

function firstStatementsOf(document: Document): Passage[] {
  return statementsOf(document).slice(0, OPENING_PASSAGES);
}

/** Whether it only names a Markdown file in which the instructions are. */
export function isStub(document: Document): boolean {
  const [only, other] = statementsOf(document);
  return only !== undefined && !other && NAMES_FILE_ALONE.test(only.key);
}

/** Matches the ways to write that file's name in a document, but not the name of a file in another folder. */
export function namePattern({ path }: Document, { name, wayFrom, isAtTop }: Named): RegExp {
  const spellings = [wayFrom(path), name].map((one) => one.replace(/[^\w/-]/g, '\\$&')).join('|');
  return new RegExp(`(?<=(?:^|[^\\w/\\\\.~-])(?:\\./${isAtTop ? '|/' : ''})?)(?:${spellings})(?![\\w/-]|\\.\\w)`, 'g');
}

function isTitle(heading: Passage, top: Passage): boolean {
  const isOnly = top.children.filter(({ level }) => level === 1).length === 1;
  const hasSections = heading.children.some(({ kind }) => kind === 'section');
  const isNamed = TITLE_WORDS.test(namelessKey(heading.key)) || heading.children.every(isAside);
  return (isOnly && hasSections) || (isNamed && !forbids(heading.key));
}
