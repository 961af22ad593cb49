import { homedir } from 'node:os';
import { isAbsolute, relative, sep } from 'node:path';
import { Help } from 'commander';
import { createColors } from 'picocolors';
import type { Tone } from '../protocol/rows';

const { NO_COLOR, FORCE_COLOR, TERM } = process.env;

export const colors = createColors(
  !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== '0' : process.stdout.isTTY === true && TERM !== 'dumb'),
);

/** A pipe or a file has no width, so its lines are never broken. */
export const COLUMNS = process.stdout.columns || Number.POSITIVE_INFINITY;

const PAINTS = { error: colors.red, warning: colors.yellow, active: colors.green, muted: colors.dim };

/** All that moves the cursor, reorders a line or starts a new one, but for what JSON escapes by itself. */
const UNRULY = /[\u007F-\u009F\u061C\u200E\u200F\u2028-\u202E\u2066-\u2069]/g;

export function paint(tone: Tone | undefined, text: string): string {
  return tone ? PAINTS[tone](text) : text;
}

/** For names and text that come from files. */
export function printable(text: string): string {
  return text.replace(/[^ -\uFFFF]/g, unicodeEscape).replace(UNRULY, unicodeEscape);
}

export function toJson(value: unknown, indent = 2): string {
  return JSON.stringify(value, undefined, indent).replace(UNRULY, unicodeEscape);
}

export function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** Indented, and broken between words where the terminal is too narrow. */
export function wrapped(text: string, indent: string): string {
  const width = COLUMNS - indent.length;
  const lines = text.length > width ? Object.assign(new Help(), { minWidthToWrap: 20 }).boxWrap(text, width) : text;
  return lines.replace(/^/gm, indent);
}

/** From `base`, with slashes, if the path is inside it. */
export function localPath(path: string, base = process.cwd()): string | undefined {
  const names = relative(base, path).split(sep);
  return names[0] === '..' || isAbsolute(names.join(sep)) ? undefined : names.join('/') || '.';
}

/** From the current folder if it is below that, else from `~`, else whole. */
export function shortPath(path: string): string {
  const local = localPath(path);
  if (local !== undefined && local !== '.') return local;
  const home = homedir() + sep;
  return path.startsWith(home) ? `~${sep}${path.slice(home.length)}` : path;
}

/** For a command that we suggest, which may be pasted into a shell. */
export function shellWord(text: string): string {
  if (/^[\w./:~=-]+$/.test(text)) return text;
  // PowerShell ends a string at a typographic quote too.
  const isWindows = process.platform === 'win32';
  return `'${isWindows ? text.replace(/['\u2018-\u201B]/g, '$&$&') : text.replace(/['\\]/g, "'\\$&'")}'`;
}
