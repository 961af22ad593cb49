// Keeps links true when Unify moves the text that they stand in or lead to.
import { remember } from '../../lists';
import { localLinks } from '../../model/localLinks';
import { readText, realOf, type World } from '../../model/world';
import type { Draft } from '../../plan/draft';
import { type Edit, replace, splice } from '../../plan/edits';
import { anchorOf, findReferences } from '../../text/references';
import type { Span } from '../../text/spans';
import { readDocument } from './document';
import { LABEL_LEVEL } from './outline';

const MARKDOWN = /(?:\.(?:mdc?|markdown)|\.\w+rules)$/i;
const MAX_TITLE_UNITS = 200;

/** Points each link to a section that has moved at its new file. `moved` gives that file for each that gave up text. */
export function followSections(
  draft: Draft,
  files: readonly string[],
  moved: ReadonlyMap<string, string>,
  mayChange: (path: string) => boolean,
): void {
  const { world } = draft;
  const { paths } = world;
  const names = [...new Set([...moved.keys()].map((path) => `${paths.basename(path)}#`))];
  const candidates = moved.size > 0 ? new Set([...files, ...moved.values()]) : [];
  const known = new Map<string, Set<string>>();
  const has = (path: string, anchor: string): boolean =>
    remember(known, path, () => anchorsOf(world, path)).has(anchor);
  for (const path of [...candidates].filter((one) => MARKDOWN.test(one))) {
    const text = readText(world, path) ?? '';
    if (!(moved.has(path) || names.some((name) => text.includes(name))) || realOf(world, path) !== path) continue;
    const inside = (world.parser.run(findReferences, text)?.links ?? []).filter((link) => link.text.startsWith('#'));
    const links = [...localLinks(world, path, text), ...inside.map((link) => ({ ...link, target: path }))];
    const edits = links.flatMap((link) => {
      const [to, anchor] = [moved.get(link.target), link.text.split('#')[1]?.toLowerCase()];
      if (!to || !anchor || has(link.target, anchor) || !has(to, anchor)) return [];
      const way = paths.relative(paths.dirname(path), to);
      const oldName = paths.relative(paths.dirname(to), link.target);
      const names = [
        [wayOf(link.text), way],
        [oldName, paths.basename(to)],
        [paths.basename(oldName), paths.basename(to)],
      ] as const;
      return [...retitling(text, link, names), replace(link, `${to === path ? '' : way}#${anchor}`)];
    });
    if (edits.length > 0 && mayChange(path)) draft.attempt(() => draft.edit(path, edits));
  }
}

/** `after` is `before` with its links respelled. A link that had its target for a title gets the new one. */
export function withTitles({ parser }: World, before: string, after: string): string {
  if (before === after) return after;
  const [old = [], now = []] = [before, after].map((text) => parser.run(findReferences, text)?.links);
  return splice(
    after,
    now.flatMap((link, at) => retitling(after, link, [[wayOf(old[at]?.text ?? ''), wayOf(link.text)]])),
  );
}

/** Replaces the first of these names that stands in the title of the link whose target is at `start`. */
function retitling(text: string, { start }: Span, names: readonly (readonly [old: string, now: string])[]): Edit[] {
  const from = Math.max(0, start - MAX_TITLE_UNITS);
  const title = /\[[^[\]]*\]\(<?$/.exec(text.slice(from, start));
  if (!title) return [];
  const edits = names.flatMap(([old, now]) => {
    const at = old === '' ? -1 : title[0].indexOf(old);
    const offset = from + title.index + at;
    return at < 0 || /[\w.-]/.test(text.charAt(offset - 1))
      ? []
      : replace({ start: offset, end: offset + old.length }, now);
  });
  return edits.slice(0, 1);
}

function wayOf(target: string): string {
  return target.replace(/#.*/, '');
}

function anchorsOf(world: World, path: string): Set<string> {
  const headings = readDocument(world, path).passages.filter(({ level }) => level > 0 && level < LABEL_LEVEL);
  return new Set(headings.map(({ key }) => anchorOf(key)));
}
