import { Refusal } from '../refusal';
import { isRecord } from '../text/frontMatter';
import type { Flags, Source } from './flags';
import { type JsonError, type JsonObject, parseJson, readJson } from './jsonFile';
import { managedDir } from './locations';
import { invalidSettings } from './settingsSchema';
import { byName, type Fault, type World } from './world';

export type Scope = Source | 'flag' | 'managed';

/** The layers that a repository cannot write. */
export const OWN_SCOPES: readonly Scope[] = ['user', 'flag', 'managed'];

export interface Layer {
  readonly scope: Scope;
  readonly path: string;
  /** What takes effect. */
  readonly values: Readonly<Record<string, unknown>>;
  readonly problem?: JsonProblem;
}

export type JsonProblem =
  | { readonly fault: Fault }
  | (JsonError & { readonly text: string; readonly effect: 'file-ignored' | 'key-ignored' | 'no-start' });

export interface Setting {
  readonly value: unknown;
  /** The file that decides, or undefined for the process environment. */
  readonly path?: string;
}

/** The settings files of one start, lowest layer first. */
export class Settings {
  constructor(
    private readonly world: World,
    readonly layers: readonly Layer[],
  ) {}

  /** Every layer's value at a key path, lowest first. */
  all(keys: readonly string[], scopes?: readonly Scope[]): Setting[] {
    return this.layers
      .filter(({ scope }) => scopes?.includes(scope) ?? true)
      .map(({ path, values }) => ({ path, value: valueAt(values, keys) }))
      .filter(({ value }) => value !== undefined);
  }

  get(keys: readonly string[], scopes?: readonly Scope[]): Setting | undefined {
    return this.all(keys, scopes).at(-1);
  }

  /** An `env` block beats the process environment. */
  variable(name: string, scopes?: readonly Scope[]): Setting {
    return this.get(['env', name], scopes) ?? { value: this.world.env.variables[name] };
  }

  /** Undefined if the variable is unset, or holds a word that means neither yes nor no. */
  switch(name: string, scopes?: readonly Scope[]): boolean | undefined {
    const { value } = this.variable(name, scopes);
    const word = typeof value === 'object' ? '' : String(value).trim().toLowerCase();
    if (['1', 'true', 'yes', 'on'].includes(word)) return true;
    return ['0', 'false', 'no', 'off'].includes(word) ? false : undefined;
  }
}

export function valueAt(values: unknown, keys: readonly string[]): unknown {
  return keys.reduce((value, key) => (isRecord(value) ? value[key] : undefined), values);
}

interface Places {
  readonly cwd: string;
  readonly projectRoot: string;
  readonly config: string;
}

export function readSettings(world: World, { cwd, projectRoot, config }: Places, flags: Flags): Settings {
  const { env, files, paths } = world;
  const managed = managedDir(world);
  const dropIns = paths.join(managed, 'managed-settings.d');
  const localFolders = new Set([cwd, paths.same(projectRoot, files.realPath(env.home)) ? cwd : projectRoot]);
  const chosen = (scope: Source, path: string): Layer[] =>
    flags.sources.includes(scope) ? readLayer(world, scope, path) : [];
  return new Settings(world, [
    ...chosen('user', paths.join(config, 'settings.json')),
    ...chosen('project', paths.join(cwd, '.claude', 'settings.json')),
    ...[...localFolders].flatMap((folder) => chosen('local', paths.join(folder, '.claude', 'settings.local.json'))),
    ...(flags.settings === undefined ? [] : [flagLayer(world, cwd, flags.settings)]),
    ...readLayer(world, 'managed', paths.join(managed, 'managed-settings.json')),
    ...files
      .list(dropIns)
      .entries.filter(({ name }) => name.endsWith('.json') && !name.startsWith('.'))
      .sort(byName)
      .flatMap(({ name }) => readLayer(world, 'managed', paths.join(dropIns, name))),
  ]);
}

/** Empty if there is no such file. */
export function readLayer(world: World, scope: Scope, path: string): Layer[] {
  const json = readJson(world, path);
  if (json === 'missing') return [];
  return [
    typeof json === 'string' ? { scope, path, values: {}, problem: { fault: json } } : toLayer(scope, path, json),
  ];
}

function flagLayer(world: World, cwd: string, value: string): Layer {
  if (value.trimStart().startsWith('{')) {
    const json = parseJson(world, value);
    if (json.error) throw new Refusal('bad-flag', `--settings cannot be used: ${json.error.cause}.`);
    return toLayer('flag', '--settings', json);
  }
  const [layer] = readLayer(world, 'flag', world.paths.resolve(cwd, value));
  if (!layer) throw new Refusal('bad-flag', `--settings names ${value}, which does not exist.`);
  return layer;
}

/** One wrong value voids a whole file, except a managed one, which loses that key alone. */
function toLayer(scope: Scope, path: string, { text, values, error }: JsonObject): Layer {
  const managed = scope === 'managed';
  if (error) return { scope, path, values, problem: { ...error, text, effect: managed ? 'no-start' : 'file-ignored' } };
  const invalid = invalidSettings(values);
  const [first] = invalid;
  if (!first) return { scope, path, values };
  const kept = Object.entries(values).filter(([key]) => managed && invalid.every((setting) => setting.key !== key));
  const offset = Math.max(0, text.indexOf(`"${first.key}"`));
  const effect = managed ? 'key-ignored' : 'file-ignored';
  return { scope, path, values: Object.fromEntries(kept), problem: { cause: first.cause, offset, text, effect } };
}
