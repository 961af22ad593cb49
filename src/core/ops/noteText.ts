import { linkTo } from '../model/noteLinks';
import type { Note } from '../model/notes';
import { shorten } from '../text/figures';
import { findHeader } from '../text/frontMatter';
import { oneLine, wholeLines, withoutBom } from '../text/lines';
import { maskIn } from '../text/secrets';
import { yamlText } from '../text/yamlText';

const MAX_GENERATED_HOOK = 150;

export interface Labels {
  readonly tags?: readonly string[];
  readonly source?: string;
}

/** The front matter that Claude Code asks its model for, with our own fields beside its `type`. */
export function noteHeader(
  name: string,
  description: string,
  type: string,
  { tags = [], source = '' }: Labels = {},
): string {
  const fields = [
    `name: ${yamlText(name)}`,
    `description: ${fieldText(description)}`,
    'metadata:',
    `  type: ${fieldText(type)}`,
    ...(tags.length > 0 ? [`  tags: ${fieldText(tags)}`] : []),
    ...(oneLine(source) === '' ? [] : [`  source: ${fieldText(source)}`]),
  ];
  return `---\n${fields.join('\n')}\n---\n`;
}

/** On one line. In a list, a comma would part a tag in two. */
export function fieldText(value: string | readonly string[]): string {
  if (typeof value === 'string') return yamlText(oneLine(value));
  const tags = value.flatMap((tag) => tag.split(',')).map(oneLine);
  return `[${[...new Set(tags)].filter(Boolean).map(yamlText).join(', ')}]`;
}

export function entryLine(title: string, name: string, hook = ''): string {
  const link = `- [${oneLine(title).replace(/[\\[\]`<]/g, '\\$&')}](${linkTo(name)})`;
  return oneLine(hook) === '' ? link : `${link} — ${oneLine(hook)}`;
}

/** For a note that has no entry to bring along. `name` is where it is, or is going. */
export function entryFor({ title, description = '', name: own }: Note, name = own): string {
  return entryLine(
    title ?? name.replace(/^.*\/|\.md$/g, ''),
    name,
    shorten(maskIn(oneLine(description)), MAX_GENERATED_HOOK),
  );
}

/** A note's front matter, without the dashes, and the rest. */
export function splitNote(text: string): { fields: string; body: string } {
  const header = findHeader(text);
  if (!header) return { fields: '', body: withoutBom(text) };
  // Dashes inside a value end the header for Claude Code, but the lines after them are still meant as fields.
  const closing = /^---[ \t]*\r?$/m.exec(text.slice(header.yaml.start));
  const end = closing ? header.yaml.start + closing.index : header.yaml.end;
  const rest = closing ? text.slice(wholeLines(text, { start: end, end }).end) : text.slice(end + 3);
  return { fields: text.slice(header.yaml.start, end), body: rest.replace(/^\s*\n/, '') };
}

/** Equal for two notes that say exactly the same. */
export function bodyOf(text: string): string {
  return splitNote(text).body.replaceAll('\r', '').trim();
}
