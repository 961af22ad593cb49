// Tries a choice of a folder's copies on a draft of its own, and asks the agents about the result.
import { readText, realOf, type World } from '../../model/world';
import { Draft } from '../../plan/draft';
import { namelessKey, namesAgentFolder, placelessKey } from '../agentNames';
import { handWritten } from '../block';
import type { Reading, Survey } from '../sync/survey';
import type { Copy } from './copies';
import { importedBy, readDocument, statementsOf } from './document';
import { Folder } from './folder';
import { copilotsAmong, geminiImports, geminisAmong, hideImport, quotingMentions, replaceImport } from './linking';
import { sizeOf } from './outline';
import { setback } from './setbacks';
import type { Keys, Outcome, Setting } from './setting';
import { unifyCopy } from './step';

export interface Repository extends Pick<Setting, 'choose' | 'isNamed'> {
  readonly root: string;
  /** The ids of the hosts that it has files for. */
  readonly hosts: readonly string[];
  /** Its settings make Gemini CLI read the shared file without an import. */
  readonly geminiReadsShared: boolean;
  /** Of the agents that start at the top, with this folder in reach. */
  surveyFor(folder: string): Survey;
}

/** For each copy that takes part, whether its general text moves. */
export type Choice = ReadonlyMap<Copy, boolean>;

export interface Trial {
  readonly draft: Draft;
  readonly outcomes: ReadonlyMap<Copy, Outcome>;
  /** The copies whose text is not what it was. */
  readonly changed: readonly string[];
  /** How some agent would be worse off. */
  readonly setback?: string;
  /** Some agent gets the shared file that did not. */
  readonly widens?: boolean;
}

export class Trials {
  /** The one that has most in common with the others comes first, since it gives a new shared file its form. */
  readonly copies: readonly Copy[];
  private readonly survey: Survey;
  private readonly before: Reading;
  private readonly elsewhere: ReadonlyMap<string, Keys>;
  private readonly geminis: readonly Copy[];
  private readonly copilots?: Copy;

  constructor(
    private readonly world: World,
    private readonly repository: Repository,
    private readonly dir: string,
    copies: readonly Copy[],
  ) {
    this.survey = repository.surveyFor(dir);
    this.before = this.readingOf(world);
    const documents = copies.filter(({ kind }) => kind !== 'rule');
    const hosts = new Set(copies.map(({ host }) => host));
    this.elsewhere = new Map(
      [...hosts].map((host) => [
        host,
        keysOf(
          world,
          documents.filter((one) => one.host !== host),
        ),
      ]),
    );
    const sizes = new Map(documents.map((copy) => [copy, this.sizesOf(copy)]));
    const compare = (a: Copy, b: Copy, key: 'common' | 'all'): number =>
      (sizes.get(b)?.[key] ?? -1) - (sizes.get(a)?.[key] ?? -1);
    this.copies = copies.toSorted((a, b) => compare(a, b, 'common') || compare(a, b, 'all'));
    this.geminis = geminisAmong(world, copies);
    this.copilots = copilotsAmong(world, repository.root, repository.hosts, copies);
  }

  run(choice: Choice): Trial {
    const { world, repository } = this;
    const draft = new Draft(world);
    const folder = new Folder(draft, repository.root, this.dir);
    const outcomes = new Map<Copy, Outcome>();
    let withImports: Reading | undefined;
    for (const copy of this.copies.filter((one) => choice.has(one))) {
      // Rule files come last, when the imports are in place.
      if (copy.kind === 'rule') withImports ??= this.readingOf(draft.world);
      const byItself = copy.kind === 'document' || (copy.host === 'gemini-cli' && repository.geminiReadsShared);
      if (byItself && copy.kind === 'importer') replaceImport(folder, copy);
      const setting: Setting = {
        ...repository,
        moves: choice.get(copy) ?? false,
        elsewhere: this.elsewhere.get(copy.host) ?? keysOf(world, []),
        joined: [...outcomes].flatMap(([{ path }, { isJoined }]) => (isJoined ? path : [])),
        getsShared: {
          now: withImports ? getsShared(withImports, copy, folder) : byItself,
          before: getsShared(this.before, copy, folder),
        },
        hidesImport: copy === this.copilots,
      };
      outcomes.set(copy, unifyCopy(folder, copy, setting));
    }
    if (this.copilots) hideImport(folder, world, this.copilots);
    const changed = this.copies
      .map(({ path }) => path)
      .filter((path) => readText(draft.world, path) !== readText(world, path));
    if (changed.length === 0) return { draft: new Draft(world), outcomes, changed };
    const shared = folder.shared();
    if (
      repository.geminiReadsShared ||
      this.geminis.some(({ path }) => geminiImports(draft.world, path).includes(shared.path))
    )
      folder.edit(shared, quotingMentions(draft.world, shared));
    const after = { world: draft.world, reading: this.readingOf(draft.world) };
    const widens = this.copies.some(
      (one) => getsShared(after.reading, one, folder) && !getsShared(this.before, one, folder),
    );
    const before = { world, reading: this.before };
    return { draft, outcomes, changed, widens, setback: setback(folder, before, after, changed) };
  }

  /** A new shared file is of use only if it serves a second agent. */
  isWorthwhile({ draft, changed, outcomes }: Trial): boolean {
    const { world, repository } = this;
    const shared = readText(world, new Folder(draft, repository.root, this.dir).sharedPath) ?? '';
    if (changed.length === 0 || handWritten(world.parser, shared).trim() !== '') return true;
    // A copy that imports another has one source with it already.
    const isServed = ({ path }: Copy): boolean =>
      importedBy(readDocument(world, path)).some((target) => changed.includes(target));
    const hosts = new Set(
      [...outcomes].flatMap(([copy, { isJoined }]) => (isJoined && !isServed(copy) ? copy.host : [])),
    );
    const gainers = [...this.readingOf(draft.world)].filter(
      ([reader, reads]) => reads.some(({ later }) => !later) && !this.before.get(reader)?.some(({ later }) => !later),
    );
    return hosts.size > 1 || gainers.some(([{ host }]) => repository.hosts.includes(host.id));
  }

  private sizesOf({ path, host }: Copy): { common: number; all: number } {
    const statements = statementsOf(readDocument(this.world, path));
    const common = statements.filter(({ key }) => this.elsewhere.get(host)?.nameless.has(namelessKey(key, host)));
    return { common: sizeOf(common), all: sizeOf(statements) };
  }

  /** Whoever else uses the repository, the shared file is Codex's, and the checks are about Claude Code. */
  private readingOf(world: World): Reading {
    const hosts = ['claude-code', 'codex', ...this.repository.hosts];
    return new Map([...this.survey.reading(world)].filter(([{ host }]) => hosts.includes(host.id)));
  }
}

function keysOf(world: World, copies: readonly Copy[]): Keys {
  const all = copies.flatMap(({ path, host }) =>
    readDocument(world, path).passages.map(({ key, text }) => ({ key, text, host })),
  );
  return {
    exact: new Set(all.map(({ key }) => key)),
    nameless: new Set(all.map(({ key, host }) => namelessKey(key, host))),
    placeless: new Set(all.flatMap(({ text }) => (namesAgentFolder(text) ? placelessKey(text) : []))),
  };
}

function getsShared(reading: Reading, { host }: Copy, { world, sharedPath }: Folder): boolean {
  const shared = realOf(world, sharedPath);
  return [...reading].every(
    ([reader, reads]) => reader.host.id !== host || reads.some(({ path }) => realOf(world, path) === shared),
  );
}
