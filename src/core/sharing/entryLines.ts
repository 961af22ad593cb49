import { posix } from 'node:path';
import { OVERFLOW_DESCRIPTION, OVERFLOW_PREFIX } from '../model/entries';
import { plainName } from '../model/noteLinks';
import { INDEX_NAME } from '../model/notes';
import { splitLines, withoutBom } from '../text/lines';
import type { Texts } from './files';

/** A link's target, a `[[link]]`, or the bare name of a Markdown file. */
const NAME = /\]\(<?([^()<>]{1,1000})>?\)|\[\[([^[\]|#]{1,250})\]\]|(?<![\w./-])([\w./-]{1,250}\.md)\b/g;

export function isItem(line: string): boolean {
  return /^[-*+] /.test(line);
}

/** Whether a line says something of its own, as against a heading, a rule or a blank line. */
export function isStatement(line: string): boolean {
  return !/^#{1,6} /.test(line) && /[\p{L}\p{N}]/u.test(line);
}

/** Whether a file is one to which Fit to Budget has moved lines of the index. */
export function isOverflow(name: string, text: string): boolean {
  return name.startsWith(OVERFLOW_PREFIX) && text.includes(OVERFLOW_DESCRIPTION);
}

/** Whether a file is an index, at any depth, or continues one. The lines of a list merge and travel one by one. */
export function isList(name: string, text: string): boolean {
  return posix.basename(name) === INDEX_NAME || isOverflow(name, text);
}

export function listsIn(texts: Texts): [name: string, text: string][] {
  return [...texts].filter(([name, text]) => isList(name, text));
}

/** The notes that a line of `file` names, whether or not they exist, by their names in the folder. */
export function notesNamedIn(file: string, line: string): string[] {
  return [...line.matchAll(NAME)].map(([, target, wiki, bare = '']) => {
    const name = target === undefined ? (wiki?.replace(/(?:\.md)?$/, '.md') ?? bare) : plainName(target);
    return posix.join(posix.dirname(file), name);
  });
}

/** The lines of a text without their ends and the space around them, which is how two machines' lines are compared. */
export function trimmedLines(text = ''): string[] {
  return splitLines(withoutBom(text)).map((line) => line.trim());
}
