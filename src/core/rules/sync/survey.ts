import type { Repositories } from '../../model/repositories';
import { isFile, type World } from '../../model/world';
import type { Agent, Host, Read, Slot, View } from '../hosts/host';
import { HOSTS } from '../hosts/hosts';
import { identityOf } from '../hosts/reading';
import type { Place } from '../place';
import { Delivery } from './delivery';
import type { SyncRecord } from './record';

/** What the files do not tell. */
export interface Outside {
  readonly git: Pick<Repositories, 'commitState'>;
  /** The folders below `root` that have instruction files of their own. */
  walk(root: string): { readonly folders: readonly string[] };
}

/** Whether a file is kept out of a repository in which the rules are committed, so that its text must stay out of them. */
export function isPrivate({ git }: Outside, { scope, listPath }: Place, path: string): boolean {
  return scope === 'project' && git.commitState(path) === 'ignored' && git.commitState(listPath) !== 'ignored';
}

/** One agent of one host. */
export interface Reader {
  readonly host: Host;
  readonly agent: Agent;
  readonly name: string;
}

export type Reading = ReadonlyMap<Reader, readonly Read[]>;

export interface Hidden {
  readonly reader: Reader;
  readonly path: string;
}

const READERS = { project: readersIn('project'), global: readersIn('global') };
const PERSONAL_FILES = ['CLAUDE.local.md', '.claude/settings.local.json'];
const NOT_THE_TEAMS = /(?:^|\/)(?:\.|(?:_*fixtures?_*|testdata|(?:[^/]*\.)?templates?|vendor|third[_-]party)(?:\/|$))/i;
const MAX_GIT_QUESTIONS = 5;

/** What every agent reads, on this machine or on that of a teammate who has nothing but the project. */
export class Survey {
  private constructor(
    readonly place: Place,
    readonly readers: readonly Reader[],
    private readonly nested: readonly string[],
    private readonly names: SyncRecord['names'],
    private readonly sees: (path: string) => boolean = () => true,
  ) {}

  /** A host that is not installed here, as in CI, is taken to be set up as `recorded`. */
  static ofMachine(place: Place, outside: Outside, recorded: SyncRecord['names'] = {}): Survey {
    const { world } = place;
    const absent = HOSTS.filter(
      (host) => recorded[host.id] && !host.homes(world).some((path) => world.files.stat(path)),
    );
    const names = { ...extraNames(world), ...Object.fromEntries(absent.map(({ id }) => [id, recorded[id] ?? []])) };
    const nested = place.scope === 'project' ? someNested(place, outside) : [];
    return new Survey(place, READERS[place.scope], nested, names);
  }

  /** `personal` are further files that git leaves out. */
  ofTeam(names: SyncRecord['names'], personal: readonly string[]): Survey {
    const { scope, root, world } = this.place;
    if (scope === 'global') return this;
    const own = [...PERSONAL_FILES.map((name) => world.paths.join(root, name)), ...personal];
    const sees = (path: string): boolean => world.paths.contains(root, path) && !own.includes(path);
    return new Survey(this.place, this.readers, this.nested, names, sees);
  }

  slots(reader: Reader, world: World, kind: 'slots' | 'personalSlots' = 'slots'): Slot[] {
    return (reader.agent[kind]?.(this.viewFor(reader, world)) ?? []).filter(({ path }) => this.sees(path));
  }

  reading(world: World): Reading {
    return new Map(this.readers.map((reader) => [reader, reader.agent.reads(this.viewFor(reader, world))]));
  }

  delivery(world: World): Delivery {
    return new Delivery(world, this.reading(world), this.place);
  }

  private viewFor({ host }: Reader, world: World): View {
    const { files, env } = world;
    const { root } = this.place;
    const seen: World = this.sees(env.home)
      ? world
      : {
          ...world,
          env: { home: env.home, variables: {} },
          files: {
            realPath: (path) => files.realPath(path),
            stat: (path) => (this.sees(path) ? files.stat(path) : undefined),
            list: (path) => (this.sees(path) ? files.list(path) : { entries: [] }),
            read: (path, maxBytes) => (this.sees(path) ? files.read(path, maxBytes) : 'missing'),
          },
        };
    return { world: seen, root, nested: this.nested, names: this.names[host.id] ?? [] };
  }
}

/** What each agent reads on the machine of a teammate, with these nested folders in reach. */
export function teamSurvey(place: Place, { git }: Outside, folders: readonly string[]): Survey {
  return Survey.ofMachine(place, { git, walk: () => ({ folders }) }).ofTeam({}, []);
}

/** The folders below the top with instructions of the team's. A hidden one is some tool's, and a template or a test has none. */
export function teamFolders({ world, root, scope }: Place, { walk }: Outside): string[] {
  const folders = scope === 'project' ? walk(root).folders : [];
  return folders.filter((folder) => !NOT_THE_TEAMS.test(world.paths.relative(root, folder)));
}

export function canScope({ world, root }: Place, { agent }: Reader): boolean {
  return agent.slots({ world, root, nested: [], names: [] }).some(({ scoped }) => scoped);
}

export function extraNames(world: World): SyncRecord['names'] {
  const names = HOSTS.map(
    (host) => [host.id, host.extraNames?.(world).filter((name) => /^[^/\\]+$/.test(name)) ?? []] as const,
  );
  return Object.fromEntries(names.filter(([, own]) => own.length > 0));
}

/** The files that an agent reads in `before`, and not in `after`. */
export function hiddenBetween(world: World, before: Reading, after: Reading): Hidden[] {
  return [...before].flatMap(([reader, reads]) => {
    const kept = new Set(after.get(reader)?.map(({ path }) => identityOf(world, path)));
    return reads.filter(({ path }) => !kept.has(identityOf(world, path))).map(({ path }) => ({ reader, path }));
  });
}

function readersIn(scope: Place['scope']): Reader[] {
  return HOSTS.flatMap((host) => host[scope].map((agent) => ({ host, agent, name: agent.name ?? host.name })));
}

/** A file at the top hides all nested files of a kind or none, so one folder of each kind stands for a monorepo's hundreds. */
function someNested({ world, root }: Place, { git, walk }: Outside): string[] {
  const { files, paths } = world;
  const has = (folder: string, name: string): boolean => isFile(world, paths.child(folder, name));
  const bytes = (folder: string): number => files.stat(paths.child(folder, 'AGENTS.md'))?.bytes ?? 0;
  // A hidden folder is some tool's, and may hold a file of ours.
  const largestFirst = walk(root)
    .folders.filter((folder) => !/(?:^|\/)\./.test(paths.relative(root, folder)))
    .sort((a, b) => bytes(b) - bytes(a));
  const kinds: [string, string?][] = [['AGENTS.md'], ['AGENTS.md', 'CLAUDE.md'], ['CLAUDE.md', 'AGENTS.md']];
  const chosen = kinds.flatMap(
    ([name, lacking]) =>
      largestFirst
        .filter((folder) => has(folder, name) && !(lacking && has(folder, lacking)))
        .filter(
          (folder) =>
            !paths.chain(folder).some((dir) => paths.isBelow(root, dir) && files.stat(paths.child(dir, '.git'))),
        )
        .slice(0, MAX_GIT_QUESTIONS)
        .find((folder) => git.commitState(paths.child(folder, name)) !== 'ignored') ?? [],
  );
  return [...new Set(chosen)];
}
