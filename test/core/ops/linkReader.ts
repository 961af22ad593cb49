// A reader of links that shares no code with the product. It knows only the spellings that `linkSeries.test.ts` writes
// and that an operation may turn them into, each on a line that says which fact the link is meant to lead to.
import { posix } from 'node:path';
import { HOME } from '../../support/memoryDisk';

export interface Link {
  readonly label: string;
  readonly fact: string;
  readonly holder: string;
  readonly line: string;
  /** The line, or the target that its label stands for. */
  readonly spelling: string;
  readonly target?: string;
  /** `words` if the line has no link any more. */
  readonly state: 'true' | 'dead' | 'wrong' | 'words';
}

const LABEL = /\]\[(\w+)\]/;

type Files = Record<string, string>;

export function readLinks(files: Files): Link[] {
  return Object.entries(files).flatMap(([holder, text]) =>
    text
      .replace(/^```.*?^```/gms, '')
      .split(/\r?\n/)
      .flatMap((line) => {
        const [, label, fact, rest] = /(L\d+)_to_(F\d+):(.*)/.exec(line) ?? [];
        if (!label) return [];
        const target = targetOf(files, holder, line, rest.replace(/<!--.*?-->/g, ''));
        const found = target === undefined ? undefined : files[target];
        const state =
          target === undefined
            ? 'words'
            : found === undefined
              ? 'dead'
              : found.includes(`Fact ${fact}.`)
                ? 'true'
                : 'wrong';
        return [{ label, fact, holder, line, spelling: definitionFor(files[holder], rest) ?? line, target, state }];
      }),
  );
}

function definitionFor(text: string, link: string): string | undefined {
  const label = LABEL.exec(link)?.[1];
  return label && new RegExp(`^\\[${label}\\]: (\\S+)`, 'm').exec(text)?.[1];
}

function targetOf(files: Files, holder: string, line: string, rest: string): string | undefined {
  const from = (path: string, folder = posix.dirname(holder)): string =>
    posix.resolve(folder, path.replace(/^~/, HOME));
  const defined = definitionFor(files[holder], rest);
  if (LABEL.test(rest) && !defined) return 'undefined label';
  const url = defined ?? /\]\(<(.+?)>\)|\]\((\S+?)(?: "[^"]*")?\)|href="(.+?)"/.exec(rest)?.slice(1).find(Boolean);
  if (url) return from(decodeURIComponent(url.replace(/#.*|:\d+$/, '').replaceAll('\\', '/')));
  const imported = /(?:^|\s)@((?:\\ |\S)+)/.exec(rest)?.[1];
  if (imported) return from(imported.replaceAll('\\ ', ' '));
  const name = /\[\[([^\]|]+)/.exec(rest)?.[1] ?? (line.startsWith('related') ? rest.trim() : undefined);
  const [, project, qualified] = /^(p|other):(.+)/.exec(name ?? '') ?? [];
  if (project)
    return named(files, `${HOME}/.claude/projects/-home-u-${project}/memory/x.md`, decodeURIComponent(qualified));
  if (name)
    return /^\.\.?\//.test(name)
      ? from(`${decodeURIComponent(name).replace(/\.md$/, '')}.md`)
      : named(files, holder, name);
  const bare = /`(.+\.md)`/.exec(rest)?.[1];
  if (bare?.endsWith('docs/guide.md') && !bare.startsWith('.')) return `${HOME}/p/docs/guide.md`;
  // A bare name may also count from an archived note's old folder, or start with the name of its own folder.
  const folder = posix.dirname(holder).replace('/.archive', '');
  const isLed = bare?.startsWith(`${posix.basename(folder)}/`);
  return bare && (files[from(bare)] ? from(bare) : from(bare, isLed ? posix.dirname(folder) : folder));
}

/** By file name or by `name`. Unless it is one note's path, a name that two answer to is as bad as a wrong one. */
function named(files: Files, holder: string, name: string): string {
  const memory = /^.*\/(?:memory|personal)\//.exec(holder)?.[0] ?? 'no memory';
  const loose = (text: string): string => text.toLowerCase().replace(/\.md$/, '').replace(/[ _-]/g, '-');
  const stem = name.replace(/^\.archive\/|\.md$/g, '');
  const wanted = loose(stem);
  const answering = (folder: string): string[] =>
    files[`${folder}${stem}.md`]
      ? [`${folder}${stem}.md`]
      : Object.keys(files).filter(
          (path) =>
            path.startsWith(folder) &&
            !path.slice(folder.length).startsWith('.') &&
            [path.slice(folder.length), posix.basename(path), /^name: (.*?)\r?$/m.exec(files[path])?.[1] ?? '']
              .map(loose)
              .includes(wanted),
        );
  const archived = name.startsWith('.archive/') || holder.includes('/.archive/') ? answering(`${memory}.archive/`) : [];
  const [first = 'no such note', second] =
    archived.length > 0 || name.startsWith('.archive/') ? archived : answering(memory);
  return second ? holder : first;
}
