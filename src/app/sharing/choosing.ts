import { displayPath } from '../../core/model/locations';
import { isFolder, realOf } from '../../core/model/world';
import { Refusal } from '../../core/refusal';
import {
  evidenceOfMatch,
  type Identity,
  originOf,
  sharesHistory,
  withoutCredentials,
} from '../../core/sharing/identity';
import { keyFor, PERSONAL } from '../../core/sharing/names';
import type { Chosen, State } from '../../core/sharing/syncState';
import { inWords } from '../../core/text/figures';
import { hashOf } from '../../host/hash';
import { expandHome } from '../../protocol/paths';
import type { SharingReport, SyncChoices } from '../../protocol/sharing';
import type { Snapshot } from '../snapshot';
import { type Card, keyNamed, nameOf } from './layout';
import type { LocalProjects } from './projects';

/** Turns what the user asks for into the folders that travel. It changes only `state`. */
export class Choosing {
  readonly notes: string[] = [];
  /** By key, how each project that has just been added was matched. */
  readonly matches = new Map<string, string>();

  constructor(
    private readonly snapshot: Snapshot,
    private readonly local: LocalProjects,
    private readonly state: State,
  ) {}

  /** A folder is named from `start`. */
  setRemote(given: string, start: string): void {
    const isAddress = /^[a-z]+:\/\//i.test(given) || originOf(given) !== undefined;
    if (/^\s*$|^-|^\w+::|\p{Cc}/u.test(given))
      throw new Refusal(
        'bad-input',
        'Give the remote as an https or ssh address, or as the folder of a bare repository.',
      );
    const { env, paths } = this.snapshot.world;
    const remote = isAddress ? given.trim() : paths.resolve(start, expandHome(given, env.home));
    if (!isAddress && !isFolder(this.snapshot.world, remote))
      throw new Refusal('bad-path', `${remote} is not there. To make a remote in that folder: git init --bare FOLDER`);
    this.state.remote = remote;
  }

  /** What needs no remote. Nothing is deleted on either side. */
  remove({ personal, remove = [] }: SyncChoices): void {
    const { state } = this;
    if (personal === false) state.folders = state.folders.filter(({ key }) => key !== PERSONAL);
    for (const dir of remove) {
      const chosen = state.folders.find(({ root }) => root === dir || root === this.local.rootOf(dir));
      if (!chosen) throw new Refusal('bad-path', `${dir} is not among the projects that are synced.`);
      state.folders = state.folders.filter((other) => other !== chosen);
      this.notes.push(`${nameOf(chosen.key)} stops travelling. Its notes stay, here and on the remote.`);
    }
  }

  add({ personal, add = [] }: SyncChoices, cards: ReadonlyMap<string, Card>): void {
    const { state, local, snapshot } = this;
    const { world } = snapshot;
    if (personal && !state.folders.some(({ key }) => key === PERSONAL)) state.folders.unshift({ key: PERSONAL });
    for (const { dir, as } of add) {
      const root = local.rootOf(snapshot.requireFolder(dir));
      const own = state.folders.find((chosen) => chosen.root === root);
      if (own && as === undefined) continue;
      const key = as === undefined ? this.keyOf(root, cards) : keyNamed(cards.has(keyNamed(as)) ? as : keyFor(as));
      if (own?.key === key) continue;
      const real = realOf(world, local.memoryOf(root).dir);
      const others = state.folders.filter((chosen) => chosen !== own && (chosen.key !== key || this.isThere(chosen)));
      const rival = others.find((chosen) => chosen.key === key || chosen.progress?.dir === real);
      if (rival)
        throw new Refusal(
          'name-taken',
          `${rival.root ?? 'Personal memory'} is synced as ${nameOf(rival.key)} already. Remove that first, or give this one a name of its own with --as.`,
        );
      if (as !== undefined && cards.has(key)) this.matches.set(key, 'the name that you gave');
      const { origin } = local.identityOf(root);
      if (origin && origin === originOf(state.remote ?? ''))
        throw new Refusal(
          'bad-input',
          `${withoutCredentials(state.remote ?? '')} is that project's own repository, where all who read the code would read your memory. Name a private one.`,
        );
      state.folders = [...others, { key, root }];
    }
  }

  /** The remote's folders that this machine does not sync. */
  unmatched(cards: ReadonlyMap<string, Card>, hasPersonal: boolean): SharingReport['unmatched'] {
    return [...(hasPersonal ? [PERSONAL] : []), ...cards.keys()]
      .filter((key) => !this.state.folders.some((chosen) => chosen.key === key && this.isThere(chosen)))
      .map((key) => {
        const card = cards.get(key);
        const [match] = card ? this.local.matching(card) : [];
        return { name: nameOf(key), project: match?.root ?? null, matchedBy: match?.evidence ?? null };
      });
  }

  /** For the chosen projects that the remote does not know yet. */
  newCards(cards: ReadonlyMap<string, Card>): Map<string, Card> {
    const cardOf = (root: string): Card => ({
      format: 1,
      name: this.snapshot.world.paths.basename(root),
      ...this.local.identityOf(root),
    });
    return new Map(
      this.state.folders.flatMap(({ key, root }) => (root && !cards.has(key) ? [[key, cardOf(root)]] : [])),
    );
  }

  private keyOf(root: string, cards: ReadonlyMap<string, Card>): string {
    const identity = this.local.identityOf(root);
    const label = displayPath(this.snapshot.world, root);
    const namesOf = (fits: (a: Identity, b: Identity) => unknown): string[] =>
      [...cards].flatMap(([key, card]) => (fits(identity, card) ? key : []));
    const [matches, kin] = [namesOf(evidenceOfMatch), namesOf(sharesHistory)];
    const [key] = matches;
    if (matches.length > 1)
      throw new Refusal(
        'bad-input',
        `${label} could be ${inWords(matches.map(nameOf))} on the remote. Say which, with --as.`,
      );
    if (key) {
      this.matches.set(key, evidenceOfMatch(identity, cards.get(key) ?? {}) ?? '');
      return key;
    }
    if (kin.length > 0)
      this.notes.push(
        `${label} has the first commit of ${inWords(kin.map(nameOf))} but another origin, so it is taken for a fork. If they are one project, say so with --as.`,
      );
    const { origin, firstCommit } = identity;
    if (origin) return keyNamed(`${keyFor(origin.replace(/^.*\//, ''))}-${hashOf(origin).slice(0, 6)}`);
    if (firstCommit) return keyNamed(`${keyFor(this.snapshot.world.paths.basename(root))}-${firstCommit.slice(0, 6)}`);
    throw new Refusal(
      'bad-input',
      `${label} is no repository with a commit or an origin, so nothing tells it on another machine. Give it the same name on each, with --as NAME.`,
    );
  }

  private isThere({ root }: Chosen): boolean {
    return root === undefined || isFolder(this.snapshot.world, root);
  }
}
