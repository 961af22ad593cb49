import { replace, splice } from '../plan/edits';
import { NOTHING_WRITTEN, Refusal } from '../refusal';
import { findHeader, readFrontMatter } from '../text/frontMatter';
import { bomOf, ended, eolOf, withEol, withoutBom } from '../text/lines';
import type { Parser } from '../text/parser';
import { Lines } from '../text/spans';
import { fieldText, splitNote } from './noteText';

/** Replaces words that occur once. A model writes LF, whatever the file has. Also gives the line, from 0. */
export function replaceOnce(text: string, old: string, fresh: string): { text: string; line: number } {
  const wanted = text.includes(old) ? old : withEol(old, eolOf(text));
  const places: number[] = [];
  for (let at = text.indexOf(wanted); at >= 0 && old !== '' && places.length < 10; at = text.indexOf(wanted, at + 1))
    places.push(at);
  const [start, lines] = [places[0], new Lines(text)];
  if (start === undefined)
    throw new Refusal(
      'bad-input',
      `The file does not hold that text. Read it again, and copy the words exactly.${NOTHING_WRITTEN}`,
    );
  if (places.length > 1) {
    const numbers = places.map((at) => lines.position(at).line + 1).join(', ');
    throw new Refusal(
      'bad-input',
      `That text occurs more than once, on lines ${numbers}. Give more of it.${NOTHING_WRITTEN}`,
    );
  }
  const edit = replace({ start, end: start + wanted.length }, withEol(fresh, eolOf(text)));
  return { text: splice(text, [edit]), line: lines.position(start).line };
}

/** The front matter stays, unless the new text brings its own. */
export function withBody(text: string, body: string): string {
  const eol = eolOf(text);
  const kept = findHeader(body) ? bomOf(text) : text.slice(0, text.length - splitNote(text).body.length);
  return ended(kept, eol) + ended(withEol(withoutBom(body), eol), eol);
}

/** Sets a field of the front matter where it stands. A new one goes under `metadata`, except for the description. */
export function withField(parser: Parser, source: string, key: string, value: string | readonly string[]): string {
  const eol = eolOf(source);
  const text = findHeader(source) ? source : `${bomOf(source)}---${eol}---${eol}${eol}${withoutBom(source)}`;
  const { start = 0, end = 0 } = findHeader(text)?.yaml ?? {};
  const yaml = text.slice(start, end);
  const line = `${key}: ${fieldText(value)}`;
  const old = new RegExp(`^([ \\t]*)${key}:.*(?:\\r?\\n\\1(?:[ \\t]+\\S|- ).*)*`, 'm');
  const nest = key === 'description' ? null : /^metadata:[ \t]*\r?\n([ \t]+)/m;
  const fields = old.test(yaml)
    ? yaml.replace(old, (_, indent: string) => indent + line)
    : nest?.test(yaml)
      ? yaml.replace(nest, (lead, indent: string) => lead + line + eol + indent)
      : yaml + line + eol;
  const result = splice(text, [replace({ start, end }, fields)]);
  const [before, after] = [text, result].map((one) => readFrontMatter(parser, one));
  // A `metadata` in braces has no line to edit, and its value would go on counting.
  const isShadowed = key !== 'description' && /^metadata:[ \t]*\{/m.test(yaml) && !old.test(yaml);
  if (!isShadowed && (!after?.error || before?.error)) return result;
  throw new Refusal(
    'bad-input',
    `The front matter has no plain place for "${key}". Edit its text instead.${NOTHING_WRITTEN}`,
  );
}
