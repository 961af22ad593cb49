import { memoryChoice } from '../../core/model/autoMemory';
import { findConfig, readProjectList } from '../../core/model/config';
import { findCheckout } from '../../core/model/locations';
import type { Memory } from '../../core/model/memory';
import { isFolder } from '../../core/model/world';
import { objectionTo } from '../../core/ops/guard';
import { Refusal } from '../../core/refusal';
import { evidenceOfMatch, type Identity, sharesOrigin } from '../../core/sharing/identity';
import { Git } from '../../host/git';
import type { Snapshot } from '../snapshot';

interface Candidate {
  readonly root: string;
  readonly evidence: string;
  readonly isCertain: boolean;
}

/** The projects of this machine, as other machines know them. */
export class LocalProjects {
  private readonly git = new Git();
  private known?: string[];

  constructor(
    private readonly snapshot: Snapshot,
    private readonly start: string,
  ) {}

  /** Those that Claude Code knows of, after the one at hand if that is a repository. */
  get roots(): string[] {
    const { world } = this.snapshot;
    this.known ??= [
      ...new Set(
        [
          ...(findCheckout(world, this.start).gitRoot === undefined ? [] : [{ root: this.start }]),
          ...this.snapshot.allMemory(),
          ...readProjectList(world, findConfig(world)).projects,
        ].flatMap(({ root }) => (root && isFolder(world, root) ? this.rootOf(root) : [])),
      ),
    ];
    return this.known;
  }

  rootOf(folder: string): string {
    const { world } = this.snapshot;
    return findCheckout(world, world.files.realPath(folder)).projectRoot;
  }

  identityOf(root: string): Identity {
    return this.git.identityOf(root);
  }

  /** The projects that have this origin. */
  matching(identity: Identity): Candidate[] {
    return this.candidates(identity).filter(({ isCertain }) => isCertain);
  }

  /** The project to offer. One that only has the same first commit is not taken without a question. */
  candidateFor(identity: Identity): Candidate | undefined {
    const candidates = this.candidates(identity);
    return candidates.find(({ isCertain }) => isCertain) ?? candidates[0];
  }

  /** Where Claude Code keeps that project's memory now. */
  memoryOf(root: string): Memory {
    const { world } = this.snapshot;
    if (!isFolder(world, root))
      throw new Refusal(
        'bad-path',
        `${root} is not there. If it has moved, relink its memory and add it again. If it is gone, stop syncing it.`,
      );
    const choice = memoryChoice(world, root);
    const objection = objectionTo(choice);
    if (objection) throw objection;
    return this.snapshot.memory({ dir: choice.autoMemory.dir, owner: 'main' });
  }

  private candidates(identity: Identity): Candidate[] {
    return this.roots.flatMap((root) => {
      const own = this.identityOf(root);
      const evidence = evidenceOfMatch(own, identity);
      return evidence ? { root, evidence, isCertain: sharesOrigin(own, identity) } : [];
    });
  }
}
