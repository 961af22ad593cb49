/** Printable, with no tab and no character that YAML gives a meaning to in some place. */
const ODD = /[^\n -~\u00A1-\u2027\u202A-\uFEFE]/;
const FIELD = /^( *)([A-Za-z][\w-]{0,100}):(?: +(.*\S))? *$/;
const ITEM = /^( +)- +(.*\S) *$/;
const KEYWORD = /^(?:true|false|null|constructor)$/i;
/** A letter opens it. A digit does only if what follows is no number in any base, as in a date or an id. */
const PLAIN = /^(?:[A-Za-z\u00C0-\uFEFE]|\d[\da-f]*-[\da-f]+-)(?!.*(?:: | #|:$))/;
/** On one line, and with no mark that could nest, quote or pair its items. */
const LIST = /^\[[\w ,./-]*\]$/;
const QUOTED = /^"[^"\\]*"$|^'[^']*'$/;

/**
 * Reads the header that nearly every note has, many times faster than a YAML parser: lines of `key: text` or `key: [a, b]`,
 * and one level of them, or of `- text`, under a key. Undefined for anything else.
 */
export function readSimpleYaml(source: string): Record<string, unknown> | undefined {
  const yaml = source.replaceAll('\r\n', '\n');
  if (ODD.test(yaml)) return undefined;
  const top: Record<string, unknown> = {};
  let open:
    | { readonly key: string; readonly fields: Record<string, unknown>; items?: string[]; indent?: string }
    | undefined;
  for (const line of yaml.split('\n')) {
    if (line === '') continue;
    const [, margin, item] = ITEM.exec(line) ?? [];
    if (item !== undefined) {
      const text = textOf(item);
      // Items go under a key that has nothing else, and all at one margin.
      if (!open || text === undefined || open.indent !== (open.items && margin)) return undefined;
      open.indent = margin;
      open.items ??= [];
      open.items.push(text);
      top[open.key] = open.items;
      continue;
    }
    const [, indent = '', key, written] = FIELD.exec(line) ?? [];
    const value = written && (listOf(written) ?? textOf(written));
    if (key === undefined || KEYWORD.test(key) || (written && value === undefined)) return undefined;
    if (indent === '') {
      top[key] = value ?? null;
      open = value === undefined ? { key, fields: {} } : undefined;
    } else {
      if (!open || open.items || value === undefined || indent !== (open.indent ?? indent)) return undefined;
      open.indent = indent;
      open.fields[key] = value;
      top[open.key] = open.fields;
    }
  }
  return top;
}

function listOf(written: string): string[] | undefined {
  if (!LIST.test(written)) return undefined;
  const items = written
    .slice(1, -1)
    .split(',')
    .map((item) => item.replace(/^ +| +$/g, ''));
  if (written === '[]') return [];
  return items.every((item) => textOf(item) === item) ? items : undefined;
}

function textOf(written: string): string | undefined {
  if (QUOTED.test(written)) return written.slice(1, -1);
  return PLAIN.test(written) && !KEYWORD.test(written) ? written : undefined;
}
