import { Refusal } from '../refusal';

const SOURCES = ['user', 'project', 'local'] as const;
export type Source = (typeof SOURCES)[number];

/** The options of the `claude` command that change what it loads. */
export interface Flags {
  readonly addDirs: readonly string[];
  readonly sources: readonly Source[];
  /** JSON, or the path of a file. */
  readonly settings?: string;
  readonly model?: string;
  readonly safeMode: boolean;
  readonly bare: boolean;
  readonly restricted: boolean;
}

/** Other options pass unread, so that a whole command line can be pasted. */
export function parseFlags(args: readonly string[]): Flags {
  const words = args.flatMap((arg) => /^(--[\w-]+)=(.*)$/s.exec(arg)?.slice(1) ?? arg);
  const valuesOf = (flag: string): string[][] =>
    words.flatMap((word, at) => {
      if (word !== flag) return [];
      const next = words.findIndex((other, index) => index > at && other.startsWith('-'));
      const values = words.slice(at + 1, next < 0 ? undefined : next);
      if (values.length === 0) throw new Refusal('bad-flag', `Claude Code's ${flag} needs a value.`);
      return [values];
    });
  const valueFor = (flag: string): string | undefined => valuesOf(flag).at(-1)?.[0];
  const restricted = words.includes('--restricted');
  return {
    addDirs: valuesOf('--add-dir').flat(),
    sources: restricted ? [] : parseSources(valueFor('--setting-sources')),
    settings: valueFor('--settings'),
    model: valueFor('--model'),
    safeMode: words.includes('--safe-mode'),
    bare: words.includes('--bare'),
    restricted,
  };
}

function parseSources(value: string | undefined): readonly Source[] {
  if (value === undefined) return SOURCES;
  if (value === '') return [];
  return value.split(',').map((name) => {
    const source = SOURCES.find((known) => known === name.trim());
    if (!source) throw new Refusal('bad-flag', `--setting-sources takes user, project and local, not "${name}".`);
    return source;
  });
}
