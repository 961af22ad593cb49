import * as v from 'valibot';
import { readJson } from '../model/jsonFile';
import { displayPath } from '../model/locations';
import { dataDir, projectDataDir } from '../model/ownData';
import { explain } from '../model/skips';
import type { World } from '../model/world';
import { setJson } from '../ops/jsonEdits';
import type { Draft } from '../plan/draft';
import { Refusal } from '../refusal';
import { FROM_LATER_RELEASE, isFromLaterRelease } from '../storedFormat';
import { Lines, type Range } from '../text/spans';
import { type Finding, SEVERITIES, type Severity } from './check';

export const Config = v.object({
  format: v.optional(v.literal(1)),
  checks: v.optional(v.record(v.string(), v.picklist([...SEVERITIES, 'off'])), {}),
  silenced: v.optional(
    v.array(v.object({ check: v.string(), path: v.string(), fingerprint: v.optional(v.string()) })),
    [],
  ),
});

type Identity = Pick<Finding, 'id' | 'path' | 'fingerprint'>;

export interface ConfigFile {
  readonly path: string;
  /** What its relative paths start from. */
  readonly base: string;
  readonly config?: v.InferOutput<typeof Config>;
  /** Why it has no effect. */
  readonly fault?: string;
}

/** What the user and the project have said about findings. The project has the last word. */
export interface Policy {
  readonly files: readonly ConfigFile[];
  readonly severities: ReadonlyMap<string, Severity | 'off'>;
  silences(finding: Identity): boolean;
}

export function readPolicy(world: World, projectRoot?: string): Policy {
  const { env, paths } = world;
  const files = [readConfig(world), ...(projectRoot ? [readConfig(world, projectRoot)] : [])];
  const silenced = files.flatMap(({ base, config }) =>
    (config?.silenced ?? []).map((entry) => ({
      ...entry,
      path: entry.path.startsWith('~/') ? paths.join(env.home, entry.path.slice(2)) : paths.resolve(base, entry.path),
    })),
  );
  return {
    files,
    severities: new Map(files.flatMap(({ config }) => Object.entries(config?.checks ?? {}))),
    silences: ({ id, path, fingerprint }) =>
      silenced.some(
        (entry) =>
          entry.check === id && paths.same(entry.path, path) && (entry.fingerprint ?? fingerprint) === fingerprint,
      ),
  };
}

/** Undefined if the finding is not to be shown. */
export function severityUnder(policy: Policy, finding: Identity, usual: Severity): Severity | undefined {
  const severity = policy.severities.get(finding.id) ?? usual;
  return severity === 'off' || policy.silences(finding) ? undefined : severity;
}

/** A hash of the finding's line and of the words it marks, so that no secret is copied into a configuration file. */
export function fingerprintOf(text: string, range?: Range): string {
  const lines = range && new Lines(text);
  const { start = 0, end = 0 } = lines?.lineSpan(range?.start.line ?? 0) ?? {};
  const marked = range && lines ? text.slice(lines.offset(range.start), Math.min(end, lines.offset(range.end))) : '';
  let hash = 0;
  for (const character of `${text.slice(start, end).trim().slice(0, 1000)}\n${marked.trim().slice(0, 1000)}`)
    hash = (Math.imul(hash, 31) + character.charCodeAt(0)) | 0;
  return (hash >>> 8).toString(16).padStart(6, '0');
}

/** A finding in the project is silenced for everyone who works on it. Any other is the user's own affair. */
export function silence(draft: Draft, { id, path, fingerprint }: Identity, projectRoot?: string): void {
  const { world } = draft;
  const shared =
    projectRoot && world.paths.isBelow(projectRoot, path) && !path.endsWith('.local.md') ? projectRoot : undefined;
  const written = shared ? world.paths.relative(shared, path) : displayPath(world, path);
  setJson(draft, startConfig(draft, shared), ['silenced', -1], { check: id, path: written, fingerprint });
}

/** Without a project, for every project. */
export function setSeverity(draft: Draft, id: string, severity: Severity | 'off', projectRoot?: string): void {
  setJson(draft, startConfig(draft, projectRoot), ['checks', id], severity);
}

function startConfig(draft: Draft, projectRoot?: string): string {
  const { path, fault } = readConfig(draft.world, projectRoot);
  if (fault) throw new Refusal('bad-input', `${path} was not changed, because ${fault}.`);
  if (!draft.exists(path)) setJson(draft, path, ['format'], 1);
  return path;
}

function readConfig(world: World, projectRoot?: string): ConfigFile {
  const { env, paths } = world;
  const place = {
    path: paths.join(projectRoot ? projectDataDir(world, projectRoot) : dataDir(world), 'config.json'),
    base: projectRoot ?? env.home,
  };
  const json = readJson(world, place.path);
  if (typeof json === 'string') return json === 'missing' ? place : { ...place, fault: explain({ code: json }) };
  if (json.error) return { ...place, fault: json.error.cause };
  if (isFromLaterRelease(json.values)) return { ...place, fault: `it ${FROM_LATER_RELEASE}` };
  const { success, output, issues } = v.safeParse(Config, json.values);
  return success
    ? { ...place, config: output }
    : {
        ...place,
        fault: `"${v.getDotPath(issues[0])}" is not valid (${issues[0].message.replace(/^Invalid \w+: /, '')})`,
      };
}
