import { splitAtCommas } from '../model/rulePaths';
import { oneLine } from '../text/lines';
import { THEMATIC_BREAK } from './chunks';
import { takeComments } from './listComments';
import type { Rule } from './rule';

type FieldName = Exclude<keyof Rule, 'text' | 'proposedBy'>;

/** A line under a rule that says something about it. */
export interface Field {
  readonly name: FieldName;
  readonly value: string;
  /** As written, with any lines under it. */
  readonly source: string;
}

const NAMES: Record<string, FieldName> = {
  when: 'when',
  path: 'paths',
  paths: 'paths',
  globs: 'paths',
  tool: 'tools',
  tools: 'tools',
  hosts: 'tools',
  agents: 'tools',
  off: 'off',
  confirmed: 'confirmed',
};
export const FIELD_NAMES = [...new Set(Object.values(NAMES))];
export const FIELD_KEY = `(${Object.keys(NAMES).join('|')})`;
const FIELD = new RegExp(`^\\s{0,2}[-*+]\\s+(?:${FIELD_KEY}\\s?:\\s*(.*)|(off))$`, 'is');
const BARE_VALUE = /^(?:true|false|yes|no|[\d./-]*|proposed by [^,]*)$/i;

/** Parts an item into the rule's text, its fields and the user's comments. */
export function splitItem(item: string): { text: string; fields: Field[]; comments: string[] } {
  const { rest, comments } = takeComments(item);
  const lines = rest.split('\n');
  const inCode = fenced(lines);
  const text: string[] = [];
  const fields: Field[] = [];
  let field: { name: FieldName; value: string; source: string } | undefined;
  for (const [at, line] of lines.entries()) {
    const [, key, value = '', off] = (at > 0 && !inCode[at] && FIELD.exec(line)) || [];
    const name = NAMES[(key ?? off ?? '').toLowerCase()];
    if (name) {
      field = { name, value, source: line };
      fields.push(field);
    } else if (field && line.search(/\S/) > field.source.search(/\S/)) {
      field.value += line.replace(/^\s*([-*+] )?/, (_, bullet?: string) => (bullet ? ', ' : ' '));
      field.source += `\n${line}`;
    } else {
      field = undefined;
      text.push(!inCode[at] && line.startsWith('\\') && isSyntax(line, at) ? line.slice(1) : line);
    }
  }
  return { text: text.join('\n').trim(), fields, comments };
}

/** A line that the list would take for a field, or for no item at all, gets a backslash. */
export function escapeText(text: string): string {
  const lines = text.split('\n');
  const inCode = fenced(lines);
  return lines.map((line, at) => (!inCode[at] && isSyntax(line, at) ? `\\${line}` : line)).join('\n');
}

export function ruleFrom(text: string, fields: readonly Field[]): Rule {
  const all = (name: FieldName): string[] => fields.filter((field) => field.name === name).map(({ value }) => value);
  return {
    text,
    when: oneLine(all('when').join(', ')) || undefined,
    paths: all('paths').flatMap(valuesIn),
    tools: all('tools').flatMap((value) => value.toLowerCase().match(/[^\s,;`"'“”‘’[\]]+/g) ?? []),
    off: all('off').some((value) => !/^(?:false|no)$/i.test(value)),
    proposedBy: /^proposed by (.+)/i.exec(all('off').at(-1) ?? '')?.[1],
    confirmed: all('confirmed').at(-1),
  };
}

/** Undefined if the rule has no such field. */
export function fieldLine(name: FieldName, rule: Rule): string | undefined {
  const values = {
    when: rule.when,
    paths: rule.paths?.map((glob) => `\`${glob}\``).join(', '),
    tools: rule.tools?.join(', '),
    confirmed: rule.confirmed,
  };
  if (name === 'off') return rule.off ? `- off${rule.proposedBy ? `: proposed by ${rule.proposedBy}` : ''}` : undefined;
  return values[name] ? `- ${name}: ${values[name]}` : undefined;
}

/** What the user has written beside a switch or a date, such as why a rule is off, as a comment that outlasts the field. */
export function remarkIn({ name, value, source }: Field): string | undefined {
  if ((name !== 'off' && name !== 'confirmed') || BARE_VALUE.test(value)) return undefined;
  return `<!-- ${oneLine(source)
    .replace(/^[-*+]\s*/, '')
    .replaceAll('-->', '-- >')} -->`;
}

/** Globs, parted by commas, in any quotes or none. */
export function valuesIn(value: string): string[] {
  const list = /^\[\s*["'“‘`].*\]$/.test(value) ? value.slice(1, -1) : value.replace(/`\s+`/g, '`, `');
  // A formatter escapes a star that starts a name. Any other backslash may be one of Windows.
  return splitAtCommas(list).flatMap(
    (part) =>
      part
        .replace(/^[`"'“‘]|[`"'”’]$/g, '')
        .replace(/(?<=^|[/*])\\(?=\*)/g, '')
        .trim() || [],
  );
}

function isSyntax(line: string, at: number): boolean {
  const bare = line.replace(/^\\+/, '');
  return at === 0 ? THEMATIC_BREAK.test(`- ${bare}`) : FIELD.test(bare);
}

/** Which lines lie between two fences. */
function fenced(lines: readonly string[]): boolean[] {
  const isFence = (line: string): boolean => /^\s*(?:```|~~~)/.test(line);
  const last = lines.findLastIndex(isFence);
  let open = false;
  return lines.map((line, at) => {
    if (isFence(line)) open = !open;
    return open && at < last;
  });
}
