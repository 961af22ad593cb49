import { readBody } from '../../model/markdown';
import { secretsIn } from '../../model/secrets';
import { MAX_FILE_BYTES, readText, type World } from '../../model/world';
import { withoutBom } from '../../text/lines';
import type { Secret } from '../../text/secrets';
import { withLf } from '../../text/spans';
import { findBlock } from '../block';
import { canonical, unformatted } from '../checksum';
import { claudeGlobs, claudeRulesFolder } from '../hosts/claudeCode';
import { filesIn } from '../hosts/reading';
import { excessOfGlobs, MAX_LIST_UNITS, MAX_SCOPES } from '../limits';
import type { ListedRule, RuleList } from '../list';
import type { Place } from '../place';
import type { Rule } from '../rule';
import { entryFor } from '../wording';
import { isPrivate, type Outside } from './survey';

/** A rule that is to be synced. */
export interface Wanted {
  readonly rule: Rule;
  readonly entry: string;
  /** Equal for the entry wherever it is found. */
  readonly key: string;
  /** Where it is written: in the list, or in a file that is mirrored. */
  readonly path: string;
  readonly line: number;
}

/** A file that is not mirrored. */
export interface Held {
  readonly path: string;
  readonly why: string;
}

interface Secretive {
  readonly rule: ListedRule;
  readonly secret: Secret;
}

/** What is allowed beside the list counts, so that all who share a project sync the same rules. */
export function withSecrets(world: World, { path, source = '', rules }: RuleList): Secretive[] {
  const unsearched = { start: 0, end: source.length, kind: 'text too intricate to be searched for secrets' };
  const secrets = secretsIn(world, source, world.paths.dirname(path)) ?? [unsearched];
  return rules.flatMap((rule) => {
    const secret = secrets.find(({ start, end }) => start < rule.chunk.end && rule.chunk.start < end);
    return secret ? [{ rule, secret }] : [];
  });
}

/** A rule that is listed twice goes out once, to the hosts of both. */
export function wantedFrom(world: World, list: RuleList): Wanted[] {
  const held = new Set(withSecrets(world, list).map(({ rule }) => rule));
  const byKey = new Map<string, Wanted>();
  for (const rule of list.rules.filter((listed) => !listed.off && !held.has(listed))) {
    const next = wanted(world, rule, list.path, rule.line);
    const key = canonical(next.entry);
    const twin = byKey.get(key);
    const tools = twin?.rule.tools?.length && rule.tools?.length ? [...twin.rule.tools, ...rule.tools] : [];
    byKey.set(key, twin ? { ...twin, rule: { ...twin.rule, tools } } : next);
  }
  return [...byKey.values()];
}

/** The user's own files in Claude Code's folder of rules, each as one rule. */
export function mirrored(world: World, place: Place, outside: Outside): { rules: Wanted[]; held: Held[] } {
  const { parser, paths } = world;
  const folder = claudeRulesFolder(world, place.scope === 'project' ? place.root : undefined);
  const files = filesIn(world, folder, /\.md$/)
    .filter(({ path }) => !place.objection(path))
    .map(({ path }) => ({ path, source: readText(world, path) ?? '' }))
    .filter(({ source }) => !findBlock(parser, source));
  const [rules, held]: [Wanted[], Held[]] = [[], []];
  let room = MAX_LIST_UNITS;
  const whyNot = (path: string, source: string, globs?: readonly string[]): string | undefined => {
    const content = world.files.read(path, MAX_FILE_BYTES);
    if (typeof content !== 'string' && !content.validUtf8) return 'it is not valid UTF-8';
    if (isPrivate(outside, place, path)) return 'git ignores it, and would commit the copy';
    if (source.length > room || rules.length >= MAX_SCOPES) return 'the mirror would be past its limits';
    if (secretsIn(world, source)?.length !== 0) return 'it holds a secret';
    const excess = excessOfGlobs([{ paths: globs }]);
    return excess && `it ${excess.cause}`;
  };
  for (const { path, source } of files) {
    const globs = claudeGlobs(world, source);
    const why = whyNot(path, source, globs);
    if (why) held.push({ path, why });
    const body = why ? '' : withLf(withoutBom(readBody(parser, source).text)).trim();
    if (body === '') continue;
    room -= source.length;
    const text = `${globs ? 'from' : 'From'} \`${paths.relative(place.root, path)}\`:\n\n${body}`;
    rules.push(wanted(world, { text, paths: globs }, path, 0));
  }
  return { rules, held };
}

function wanted({ parser }: World, rule: Rule, path: string, line: number): Wanted {
  const entry = entryFor(parser, rule);
  return { rule, entry, key: unformatted(entry), path, line };
}
