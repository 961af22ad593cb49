import { homedir } from 'node:os';
import { isAbsolute, relative, sep } from 'node:path';
import { createColors } from 'picocolors';
import type { Tone } from '../protocol/rows';

const { NO_COLOR, FORCE_COLOR, TERM } = process.env;

export const colors = createColors(
  !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== '0' : process.stdout.isTTY === true && TERM !== 'dumb'),
);

const PAINTS = { error: colors.red, warning: colors.yellow, active: colors.green, muted: colors.dim };

export function paint(tone: Tone | undefined, text: string): string {
  return tone ? PAINTS[tone](text) : text;
}

/** Names and text come from files, and must not move the cursor, reorder a line or start a new one. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, unicodeEscape);
}

/** From the current folder, if the path is inside it. */
export function localPath(path: string): string | undefined {
  const names = relative(process.cwd(), path).split(sep);
  return names[0] === '..' || isAbsolute(names.join(sep)) ? undefined : names.join('/');
}

/** From the current folder, else from `~`, else whole. */
export function shortPath(path: string): string {
  const home = homedir() + sep;
  return localPath(path) ?? (path.startsWith(home) ? `~${sep}${path.slice(home.length)}` : path);
}

export function toJson(value: unknown): string {
  return JSON.stringify(value, undefined, 2).replace(/[\u007F-\u009F]/g, unicodeEscape);
}

function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}
