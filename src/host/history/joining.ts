// Files are recorded one by one, as they are found. This step puts together what was one act: a note and its entry, or
// a note that went and one like it that came. It does not matter which came first, nor whether one look found both.
import { dirname } from 'node:path';
import { alertsOn, firstAlerts } from '../../core/history/alerts';
import { isList } from '../../core/history/listedNotes';
import { kindOf, titleFor } from '../../core/history/titles';
import { groupBy, remember } from '../../core/lists';
import type { World } from '../../core/model/world';
import { partsOf } from '../../core/plan/mergeStamped';
import { likeness, REPEAT_SHARE, type Wording, wordingOf } from '../../core/search/likeness';
import { ChangeLog } from './changeLog';
import { type Entry, FORMAT, isHandMade, UNKNOWN, USER } from './formats';
import type { Journal } from './journal';
import { Lock } from './lock';
import { seenAround } from './seen';
import type { Change } from './undo';

const PROGRESS = 'joined';
/** Claude's calls are seconds apart, unless one of them waits for the user's permission. */
const ONE_ACT_MILLISECONDS = 10 * 60_000;
/** Release 1.0.0 called every change to an index this. One that still waits for its review gets a better title. */
const OLD_TITLE = 'Edit MEMORY.md';

export async function joinActs(journal: Journal, world: World): Promise<void> {
  const doneUpTo = (): number => journal.progress.get(PROGRESS)?.upTo ?? 0;
  if (!journal.entries('done', doneUpTo()).some(isHandMade)) return;
  await Lock.hold(journal, async (lock) => {
    const upTo = doneUpTo();
    const joining = new Joining(lock, world, ({ id }) => Number(id) > upTo);
    await joining.joinRenames();
    await joining.joinEntries();
    await joining.describe();
    journal.progress.put(PROGRESS, { format: FORMAT, upTo: journal.lastId() }, { durable: false });
  });
}

class Joining {
  private readonly journal: Journal;
  private log: ChangeLog;
  /** The ids of the changes whose title and alerts are outdated. */
  private readonly altered = new Set<string>();
  private readonly memoryDirs = new Map<string, string>();

  constructor(
    private readonly lock: Lock,
    private readonly world: World,
    private readonly isFresh: (change: Change) => boolean,
  ) {
    this.journal = lock.journal;
    this.log = new ChangeLog(this.journal, world);
  }

  async joinRenames(): Promise<void> {
    const singles = this.candidates().filter((change) => change.files.length === 1 && !this.isIndexChange(change));
    const bodies = new Map<Change, { body: string; wording: Wording }>();
    const bodyOf = (change: Change): { body: string; wording: Wording } =>
      remember(bodies, change, () => {
        const { before, after, binary } = change.files[0] ?? {};
        const text = binary ? '' : (this.journal.texts.get(before ?? after ?? '') ?? '');
        return { body: partsOf(text).body.trim(), wording: wordingOf(text) };
      });
    const shareOf = (gone: Change, added: Change): number => {
      const [was, is] = [bodyOf(gone), bodyOf(added)];
      return was.body !== '' && was.body === is.body ? 1 : likeness(was.wording, is.wording);
    };
    const taken = new Set<Change>();
    for (const own of groupBy(singles, (change) => this.folderOf(change)).values()) {
      const byKind = groupBy(own, ({ files }) => kindOf(files));
      const pairs = (byKind.get('deleted') ?? []).flatMap((gone) =>
        (byKind.get('added') ?? [])
          .filter((added) => this.mayJoin(added, gone))
          .map((added) => ({ gone, added, share: shareOf(gone, added) }))
          .filter(({ share }) => share >= REPEAT_SHARE),
      );
      for (const { gone, added } of pairs.sort((a, b) => b.share - a.share)) {
        if (taken.has(gone) || taken.has(added) || !this.areAlone(gone, added)) continue;
        await this.lock.check();
        this.saveRename(gone, added);
        taken.add(gone).add(added);
      }
    }
    if (taken.size > 0) this.reload();
  }

  async joinEntries(): Promise<void> {
    const candidates = this.candidates();
    const notes = candidates.filter((change) => !this.isIndexChange(change));
    const byFolder = groupBy(
      notes.flatMap((note) =>
        [...new Set(note.files.map(({ path }) => this.memoryDirOf(path)))].map((dir) => ({ dir, note })),
      ),
      ({ dir }) => dir,
    );
    const reopened = new Set<string>();
    for (const index of candidates.filter((change) => this.isIndexChange(change) && !change.absorbed).reverse()) {
      const near = (byFolder.get(this.folderOf(index)) ?? [])
        .map(({ note }) => note)
        .filter((note) => this.mayJoin(note, index) && !note.files.some(({ path }) => path === index.files[0]?.path));
      if (near.length === 0 || !this.journal.hasTexts(index.files)) continue;
      await this.lock.check();
      for (const note of this.shareOut(index, near)) if (note.kept && !index.kept) reopened.add(note.id);
    }
    // The user has kept less than the change now holds.
    for (const id of reopened) this.update(id, { kept: undefined });
    if (this.altered.size > 0) this.reload();
  }

  async describe(): Promise<void> {
    const { journal, world, log } = this;
    const isOldTitle = (change: Change): boolean => this.isFresh(change) && !change.kept && change.title === OLD_TITLE;
    for (const change of this.candidates().filter((one) => this.altered.has(one.id) || isOldTitle(one))) {
      if (!journal.hasTexts(change.files) || change.files.some(({ binary }) => binary)) continue;
      await this.lock.check();
      const { files, entries } = log.partsOf(change);
      const title = titleFor(world, this.memoryDirOf(files[0]?.path ?? ''), files, entries);
      const alerts = change.absorbed
        ? []
        : alertsOn(world, [...files, ...entries], (path) => seenAround(journal, path)?.memory);
      this.update(change.id, { ...(files.length <= 2 && { title }), alerts: firstAlerts(alerts) });
    }
  }

  /** Gives each note its lines of a change to the index, and returns those that got some. */
  private shareOut(index: Change, near: readonly Change[]): Change[] {
    const { log } = this;
    const edit = log.editOf(index);
    const owners = new Set(edit.changed.map(({ owner }) => owner));
    const held = new Set<string | undefined>(log.notesOf(index).flatMap((note) => log.keysOf(note, index)));
    const distance = ({ id }: Change): number => Math.abs(Number(id) - Number(index.id));
    const joined: Change[] = [];
    for (const note of near.toSorted((a, b) => distance(a) - distance(b))) {
      const keys = log.keysOf(note, index);
      const matches = note.files.some((file) => {
        const [key = ''] = log.keysOf({ ...note, files: [file] }, index);
        if (!owners.has(key) || held.has(key)) return false;
        const [was, is] = [edit.namedBefore.has(key), edit.namedAfter.has(key)];
        // An entry comes with its note and goes with it. New words in it belong to a write of the note.
        if (was !== is) return is ? file.before === null : file.after === null;
        return file.after !== null && note.kept === index.kept;
      });
      if (!matches) continue;
      joined.push(note);
      for (const key of keys) held.add(key);
    }
    if (joined.length === 0 && !log.notesOf(index).some(({ id }) => this.altered.has(id))) return [];
    const entriesOf = [...log.notesOf(index), ...joined].map(({ id }) => id);
    const absorbed = [...owners].every((owner) => held.has(owner));
    this.update(index.id, { entriesOf, ...(absorbed && { absorbed, kept: true }) });
    for (const id of [index.id, ...entriesOf]) this.altered.add(id);
    return joined;
  }

  /** The later of the two becomes the rename. It is saved first, so a crash leaves a change twice and never loses one. */
  private saveRename(gone: Change, added: Change): void {
    const [earlier, later] = Number(gone.id) < Number(added.id) ? [gone, added] : [added, gone];
    const { author, claude } = added.author === UNKNOWN ? gone : added;
    this.update(later.id, {
      files: [...added.files.map((file) => ({ ...file, source: gone.files[0]?.path, moved: true })), ...gone.files],
      since: Math.min(gone.since ?? 0, added.since ?? 0),
      author,
      claude,
      kept: (gone.kept && added.kept) || undefined,
    });
    for (const { id } of this.log.indexesOf(earlier)) {
      const ids = this.journal.in('done').get(id)?.entriesOf ?? [];
      this.update(id, { entriesOf: [...new Set(ids.map((other) => (other === earlier.id ? later.id : other)))] });
    }
    this.journal.forget(earlier);
    this.altered.add(later.id);
  }

  /** Whether two changes are to different files, and nothing between them has touched either. */
  private areAlone(one: Change, other: Change): boolean {
    const paths = new Set([...one.files, ...other.files].map(({ path }) => path));
    const isBetween = ({ id }: Change): boolean => (Number(id) - Number(one.id)) * (Number(id) - Number(other.id)) < 0;
    return (
      paths.size === 2 &&
      !this.log.all.some((change) => isBetween(change) && change.files.some(({ path }) => paths.has(path)))
    );
  }

  /** What the user has saved needs no review, so nobody else's lines may become a part of it. */
  private mayJoin(note: Change, other: Change): boolean {
    if (!this.isFresh(note) && !this.isFresh(other)) return false;
    const isMixed = note.author === USER ? other.author !== USER : other.author === USER && note.author !== UNKNOWN;
    const apart = (timeOf: (change: Change) => number | undefined): number =>
      Math.abs((timeOf(note) ?? Number.NaN) - (timeOf(other) ?? Number.NaN));
    const gaps = [apart(({ time }) => Date.parse(time)), apart(({ files }) => files[0]?.written)];
    return !isMixed && gaps.some((gap) => gap <= ONE_ACT_MILLISECONDS);
  }

  private candidates(): Change[] {
    return this.log.all.filter(
      (change) => isHandMade(change) && !change.undone && !change.partial && change.files.length > 0,
    );
  }

  private isIndexChange({ files: [file, ...others] }: Change): boolean {
    if (!file || others.length > 0 || file.after === null || file.binary) return false;
    return isList(this.world.paths, this.memoryDirOf(file.path), file.path);
  }

  private folderOf({ files }: Change): string {
    const path = files[0]?.path ?? '';
    return this.memoryDirOf(path) || dirname(path);
  }

  /** Empty for a file that is not memory. */
  private memoryDirOf(path: string): string {
    return remember(this.memoryDirs, dirname(path), () => seenAround(this.journal, path)?.memory?.dir ?? '');
  }

  private update(id: string, fields: Partial<Entry>): void {
    const entry = this.journal.in('done').get(id);
    if (entry) this.journal.save('done', { ...entry, ...fields });
  }

  private reload(): void {
    this.log = new ChangeLog(this.journal, this.world);
  }
}
