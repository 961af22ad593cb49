import { createScanner, type Node, type ParseError, parseTree, type Segment } from 'jsonc-parser';
import { eolOf } from '../text/lines';
import { insert, replace, splice } from './edits';

// Adding a member and taking it out again gives back every byte. The library's own edits move and delete comments.

/** Undefined unless the text is JSON, which may have comments and trailing commas. */
export function treeOf(text: string): Node | undefined {
  const errors: ParseError[] = [];
  const tree = parseTree(text.replace(/^\uFEFF/, ' '), errors, { allowTrailingComma: true });
  return errors.length === 0 ? tree : undefined;
}

export function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? '';
}

export function indentUnit(text: string): string {
  return /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
}

/** In the layout of its neighbours. `member` gets the indentation of its line, if it has a line of its own. */
export function withMember(
  text: string,
  { offset, length, children = [] }: Node,
  member: (indent?: string) => string,
  place: 'first' | 'last' = 'first',
): string {
  const [first, last] = [children[0], children.at(-1)];
  if (!first || !last) {
    const indent = indentAt(text, offset) + indentUnit(text);
    const isOpen = /^\r?\n/.test(text.slice(offset + 1, offset + length));
    return splice(text, [insert(offset + 1, isOpen ? eolOf(text) + indent + member(indent) : member())]);
  }
  const indent = /\n([ \t]*)$/.exec(text.slice(offset, first.offset))?.[1];
  const comma = `,${indent === undefined ? ' ' : eolOf(text) + indent}`;
  return splice(text, [
    place === 'first'
      ? insert(first.offset, member(indent) + comma)
      : insert(last.offset + last.length, comma + member(indent)),
  ]);
}

/** Adds a property, or with a key of -1 an item. Codex remembers a user's trust in a hook by its place, so items go last. */
export function withValue(text: string, container: Node, key: Segment, value: unknown): string {
  const member = (indent?: string): string =>
    (key === -1 ? '' : `${JSON.stringify(key)}: `) +
    (indent === undefined
      ? JSON.stringify(value)
      : JSON.stringify(value, undefined, indentUnit(text)).replaceAll('\n', eolOf(text) + indent));
  return withMember(text, container, member, key === -1 ? 'last' : 'first');
}

/** `member` is an item, or a property with its key. The comma that parted it from a neighbour goes too. */
export function withoutMember(text: string, member: Node): string {
  const { offset: start, parent } = member;
  const end = start + member.length;
  const siblings = parent?.children ?? [];
  const before = siblings[siblings.indexOf(member) - 1];
  const comma = commaAfter(text, before ? before.offset + before.length : end);
  if (comma === undefined) {
    const lead = /^\r?\n[ \t]*$/.exec(text.slice((parent?.offset ?? 0) + 1, start))?.[0] ?? '';
    return splice(text, [replace({ start: start - lead.length, end }, '')]);
  }
  const gap = /^(?: |\r?\n[ \t]*)?/.exec(text.slice(comma + 1, comma + 200))?.[0] ?? '';
  return splice(text, [replace({ start, end }, ''), replace({ start: comma, end: comma + 1 + gap.length }, '')]);
}

function commaAfter(text: string, offset: number): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(offset);
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}
