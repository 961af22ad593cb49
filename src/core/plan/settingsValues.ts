// Other programs keep their tokens in their settings, in any shape and under any name. So of a change to such a file,
// we store and show only the keys, the layout and what the change itself wrote or took out. All else is masked.
import { MASK, maskIn } from '../text/secrets';
import type { FileChange } from './plan';

export type Syntax = 'json' | 'toml';

const STRING = '"(?:[^"\\\\\\r\\n]|\\\\.)*"';
/** A short number is a setting. A long one may be a password. */
const NUMBER = '(?<![\\w.-])\\d{6,}(?![\\w.-])';
/** The group holds what follows a key. */
const VALUES: Readonly<Record<Syntax, RegExp>> = {
  json: new RegExp(`${STRING}(?=(\\s*:)|)|//[^\\r\\n]*|/\\*.*?(?:\\*/|$)|${NUMBER}`, 'gs'),
  toml: new RegExp(
    `""".*?(?:"{3,5}|$)|'''.*?(?:'{3,5}|$)|(?:${STRING}|'[^'\\r\\n]*')(?=([ \\t]*[=.])|)|#[^\\r\\n]*|${NUMBER}`,
    'gs',
  ),
};
const PROSE_NAME = /\.(?:mdc?|txt)$/i;
const MIN_SECRET_KEY_UNITS = 20;

/** Undefined for a file that holds no settings. A link into the user's dotfiles may lead to any name. */
export function syntaxOf(path: string, text: string): Syntax | undefined {
  if (PROSE_NAME.test(path)) return undefined;
  if (/\.jsonc?$/i.test(path)) return 'json';
  if (/\.toml$/i.test(path) || /^\[mcp_servers\./m.test(text)) return 'toml';
  return /^\uFEFF?\s*\{/.test(text) ? 'json' : undefined;
}

/** Whether a file is neither prose nor one of our own. */
export function mayHoldSettings(path: string, dataDir: string): boolean {
  const isOurs = /[/\\]\.memlens[/\\]/.test(path) || ['/', '\\'].some((slash) => path.startsWith(dataDir + slash));
  return !isOurs && !PROSE_NAME.test(path);
}

/** The change with the values masked that it leaves as they are, if it edits another program's settings. */
export function redact<Change extends FileChange>(change: Change, dataDir: string): Change {
  const { path, before, after, binary, redacted } = change;
  if (before === null || after === null || binary || redacted || !mayHoldSettings(path, dataDir)) return change;
  const syntax = syntaxOf(path, after) ?? syntaxOf(path, before);
  if (!syntax) return change;
  const surplus = new Map<string, number>();
  for (const value of valuesIn(before, syntax)) surplus.set(value, (surplus.get(value) ?? 0) + 1);
  for (const value of valuesIn(after, syntax)) surplus.set(value, (surplus.get(value) ?? 0) - 1);
  const shown = new Set([...surplus].flatMap(([value, count]) => (count === 0 ? [] : value)));
  const [maskedBefore, maskedAfter] = [before, after].map((text) => new MaskedSettings(text, syntax, shown).text);
  return { ...change, before: maskedBefore, after: maskedAfter, redacted: true };
}

/** A file's text with all but some values masked, which can be put back after an edit. */
export class MaskedSettings {
  readonly text: string;
  private readonly hidden: string[] = [];

  constructor(
    original: string,
    private readonly syntax: Syntax,
    shown: ReadonlySet<string>,
  ) {
    this.text = replaceValues(original, syntax, (value) => {
      if (shown.has(value) && value !== maskFor(value)) return value;
      this.hidden.push(value);
      return maskFor(value);
    });
  }

  /** Masked as the two texts of a redacted change are. */
  static like(current: string, syntax: Syntax, ...masked: string[]): MaskedSettings {
    return new MaskedSettings(current, syntax, new Set(masked.flatMap((text) => valuesIn(text, syntax))));
  }

  /** Puts each value back, in order. Undefined if the edit has added or dropped a mask. */
  restore(edited: string): string | undefined {
    let used = 0;
    const text = replaceValues(edited, this.syntax, (value) =>
      value === maskFor(value) ? (this.hidden[used++] ?? '') : value,
    );
    return used === this.hidden.length ? text : undefined;
  }
}

function valuesIn(text: string, syntax: Syntax): string[] {
  const values: string[] = [];
  replaceValues(text, syntax, (value) => {
    values.push(value);
    return value;
  });
  return values;
}

/** A comment counts as a value, and so does a key that is itself a secret. */
function replaceValues(text: string, syntax: Syntax, replace: (value: string) => string): string {
  return text.replace(VALUES[syntax], (found: string, afterKey?: string) => {
    const isPlainKey = afterKey !== undefined && found !== maskFor(found) && !isSecretKey(found);
    return isPlainKey ? found : replace(found);
  });
}

function isSecretKey(key: string): boolean {
  return key.length >= MIN_SECRET_KEY_UNITS && !key.includes('/') && maskIn(key) !== key;
}

/** It leaves the file valid. */
function maskFor(value: string): string {
  if (value.startsWith('/*')) return `/* ${MASK} */`;
  if (value.startsWith('//')) return `// ${MASK}`;
  return value.startsWith('#') ? `# ${MASK}` : `"${MASK}"`;
}
