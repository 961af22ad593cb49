import { linkTo } from '../model/noteLinks';
import { splitLines } from '../text/lines';

const TARGET = /\]\(([^()]*)\)/g;

export function isItem(line: string): boolean {
  return /^[-*+] /.test(line);
}

/** A test for a line with a link to one of these notes, as Claude Code and we write it. */
export function linksOneOf(names: Iterable<string>): (line: string) => boolean {
  const targets = new Set([...names].map(linkTo));
  return (line) => targets.size > 0 && targetsIn(line).some((target) => targets.has(target));
}

/** Finds the first list item of an index that links a note. */
export function itemsOf(index: string): (name: string) => string | undefined {
  const items = splitLines(index).filter(isItem).reverse();
  const byTarget = new Map(items.flatMap((line) => targetsIn(line).map((target) => [target, line])));
  return (name) => byTarget.get(linkTo(name));
}

function targetsIn(line: string): string[] {
  return [...line.matchAll(TARGET)].map(([, target = '']) => target);
}
