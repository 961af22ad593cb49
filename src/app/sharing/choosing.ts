import { displayPath } from '../../core/model/locations';
import { secretsIn } from '../../core/model/secrets';
import { isFolder, realOf } from '../../core/model/world';
import { Refusal } from '../../core/refusal';
import { evidenceOfMatch, type Identity, originOf, sharesHistory, sharesOrigin } from '../../core/sharing/identity';
import { keyFor, PERSONAL } from '../../core/sharing/names';
import type { Chosen, State } from '../../core/sharing/syncState';
import { inWords } from '../../core/text/figures';
import { maskIn } from '../../core/text/secrets';
import { hashOf } from '../../host/hash';
import { expandHome } from '../../protocol/paths';
import type { Doubt, SharingReport, SyncChoices } from '../../protocol/sharing';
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
      if (own && as === undefined && !this.reasonToDoubt(own, cards)) continue;
      const key = as === undefined ? this.keyOf(root, cards) : this.keyGiven(as, cards);
      const { origin } = local.identityOf(root);
      const matched = { here: origin, there: cards.get(key)?.origin ?? origin };
      if (own?.key === key) {
        own.matched = matched;
        continue;
      }
      const real = realOf(world, local.memoryOf(root).dir);
      const others = state.folders.filter((chosen) => chosen !== own && (chosen.key !== key || this.isThere(chosen)));
      const rival = others.find((chosen) => chosen.key === key || chosen.progress?.dir === real);
      if (rival)
        throw new Refusal(
          'name-taken',
          `${rival.root ?? 'Personal memory'} is synced as ${nameOf(rival.key)} already. Remove that first, or give this one a name of its own with --as.`,
        );
      if (as !== undefined && cards.has(key)) this.matches.set(key, 'the name that you gave');
      if (own?.progress)
        this.notes.push(
          `${displayPath(world, root)} keeps the notes that came to it as ${nameOf(own.key)}. Delete those that do not belong to it.`,
        );
      state.folders = [...others, { key, root, matched }];
    }
  }

  /** The chosen projects that may not be what they were matched with. They wait until the user has said. */
  doubts(cards: ReadonlyMap<string, Card>): Doubt[] {
    return this.state.folders.flatMap((chosen) => {
      const reason = this.reasonToDoubt(chosen, cards);
      return reason && chosen.root ? { name: nameOf(chosen.key), project: chosen.root, reason } : [];
    });
  }

  /** The remote's folders that this machine does not sync. */
  unmatched(cards: ReadonlyMap<string, Card>, hasPersonal: boolean): SharingReport['unmatched'] {
    const { folders } = this.state;
    return [...(hasPersonal ? [PERSONAL] : []), ...cards.keys()]
      .filter((key) => !folders.some((chosen) => chosen.key === key && this.isThere(chosen)))
      .map((key) => {
        const card = cards.get(key);
        const found = card && this.local.candidateFor(card);
        // The user has answered for a project that travels under another name.
        const match = found?.isCertain || !folders.some(({ root }) => root === found?.root) ? found : undefined;
        const [project = null, matchedBy = null] = [match?.root, match?.evidence];
        return { name: nameOf(key), project, matchedBy, ...(match && !match.isCertain && { isGuess: true }) };
      });
  }

  /** The cards to write: for a project that the remote does not know yet, and for one that has got an origin since. */
  newCards(cards: ReadonlyMap<string, Card>, folders: readonly Chosen[]): Map<string, Card> {
    const fresh = new Map<string, Card>();
    for (const { key, root } of folders) {
      if (!root) continue;
      const [card, identity] = [cards.get(key), this.local.identityOf(root)];
      const origin = this.ifNoSecret(identity.origin);
      if (!card) fresh.set(key, { format: 1, name: this.nameFor(root), origin, firstCommit: identity.firstCommit });
      else if (origin && !card.origin) fresh.set(key, { ...card, origin });
    }
    return fresh;
  }

  private reasonToDoubt({ key, root, matched }: Chosen, cards: ReadonlyMap<string, Card>): string | undefined {
    const card = cards.get(key);
    if (!root || !card || !isFolder(this.snapshot.world, root)) return undefined;
    const identity = this.local.identityOf(root);
    const [here, there] = [identity.origin, card.origin];
    if (here && there) {
      const isSettled = here === there || (matched?.here === here && matched.there === there);
      return isSettled ? undefined : `its origin is ${maskIn(here)}, but the remote has ${maskIn(there)}`;
    }
    // Release 1.0.0 matched by the first commit without a question, and left no record of it.
    const isUnasked = !matched && card.name !== this.nameFor(root) && sharesHistory(identity, card);
    return isUnasked
      ? `only its first commit ties it to ${nameOf(key)}, and clones of one starter share that`
      : undefined;
  }

  private keyGiven(name: string, cards: ReadonlyMap<string, Card>): string {
    if (cards.has(keyNamed(name))) return keyNamed(name);
    if (this.ifNoSecret(name) === undefined)
      throw new Refusal('bad-input', 'The name after --as looks like a secret, and the remote would get it.');
    return keyNamed(keyFor(name));
  }

  private keyOf(root: string, cards: ReadonlyMap<string, Card>): string {
    const identity = this.local.identityOf(root);
    const label = displayPath(this.snapshot.world, root);
    const keysThat = (test: (a: Identity, b: Identity) => unknown): string[] =>
      [...cards].flatMap(([key, card]) => (test(identity, card) ? key : []));
    const named = (keys: readonly string[]): string => inWords(keys.map(nameOf));
    const matches = keysThat(sharesOrigin);
    const [key] = matches;
    if (matches.length > 1)
      throw new Refusal('bad-input', `${label} could be ${named(matches)} on the remote. Say which, with --as.`);
    if (key) {
      this.matches.set(key, evidenceOfMatch(identity, cards.get(key) ?? {}) ?? '');
      return key;
    }
    const [guesses, kin] = [keysThat(evidenceOfMatch), keysThat(sharesHistory)];
    if (guesses.length > 0)
      throw new Refusal(
        'bad-input',
        `${label} has the first commit of ${named(guesses)} on the remote, but so has every project that was cloned from the same starter. If it is that project, add --as ${nameOf(guesses[0] ?? '')}. If not, give it a name of its own with --as NAME.`,
      );
    if (kin.length > 0)
      this.notes.push(
        `${label} has the first commit of ${named(kin)} but another origin, so it is taken for a fork. If they are one project, say so with --as.`,
      );
    const { origin, firstCommit } = identity;
    if (origin) {
      const name = this.ifNoSecret(origin)?.replace(/^.*\//, '') ?? '';
      return keyNamed(`${keyFor(name)}-${hashOf(origin).slice(0, 6)}`);
    }
    if (firstCommit) return keyNamed(`${keyFor(this.nameFor(root))}-${firstCommit.slice(0, 6)}`);
    throw new Refusal(
      'bad-input',
      `${label} is no repository with a commit or an origin, so nothing tells it on another machine. Give it the same name on each, with --as NAME.`,
    );
  }

  private nameFor(root: string): string {
    return this.ifNoSecret(this.snapshot.world.paths.basename(root)) ?? 'project';
  }

  private ifNoSecret(text: string | undefined): string | undefined {
    return text && secretsIn(this.snapshot.world, text)?.length === 0 ? text : undefined;
  }

  private isThere({ root }: Chosen): boolean {
    return root === undefined || isFolder(this.snapshot.world, root);
  }
}
