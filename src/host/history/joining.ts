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
/** Release 1.0.0 joined nothing, and its titles have no colon after the verb. */
const OLD_TITLE = /^(?:Add|Edit|Delete|Rename|Move) /;
const OLD_INDEX_TITLE = 'Edit MEMORY.md';
/** Thousands would hold the lock for minutes. The others are joined when they are about to be undone. */
const MAX_OLD_CHANGES = 200;

/** Takes in what was recorded since the last time, and those of `ids` that release 1.0.0 has recorded. */
export async function joinActs(journal: Journal, world: World, ids: readonly string[] = []): Promise<void> {
  const isOld = ({ title }: Entry): boolean => OLD_TITLE.test(title);
  const recorded = (): Entry[] => journal.entries('done', journal.progress.get(PROGRESS)?.upTo).filter(isHandMade);
  const asked = ids.flatMap((id) => journal.in('done').get(id) ?? []).filter((one) => isHandMade(one) && isOld(one));
  if (asked.length === 0 && recorded().length === 0) return;
  await Lock.hold(journal, async (lock) => {
    const entries = recorded();
    const unreviewed = entries.filter((entry) => isOld(entry) && !entry.kept).slice(0, MAX_OLD_CHANGES);
    const fresh = new Set([...entries.filter((entry) => !isOld(entry)), ...unreviewed, ...asked].map(({ id }) => id));
    const joining = new Joining(lock, world, ({ id }) => fresh.has(id));
    await joining.joinRenames();
    await joining.joinEntries();
    await joining.describe();
    journal.progress.put(PROGRESS, { format: FORMAT, upTo: journal.lastId() }, { durable: false });
  });
}

class Joining {
  private readonly journal: Journal;
  private log: ChangeLog;
  private readonly times = new Map<Change, number>();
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
      const partnersOf = this.partnersAmong(byKind.get('added') ?? []);
      const pairs = (byKind.get('deleted') ?? []).flatMap((gone) =>
        partnersOf(gone)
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
    const byFolder = new Map<string, Change[]>();
    for (const note of notes)
      for (const dir of new Set(note.files.map(({ path }) => this.memoryDirOf(path))))
        remember(byFolder, dir, () => []).push(note);
    const partnersIn = new Map([...byFolder].map(([dir, own]) => [dir, this.partnersAmong(own)]));
    for (const index of candidates.filter((change) => this.isIndexChange(change) && !change.absorbed).reverse()) {
      const partners = partnersIn.get(this.folderOf(index))?.(index) ?? [];
      const near = partners.filter(({ files }) => !files.some(({ path }) => path === index.files[0]?.path));
      if (near.length === 0 || !this.journal.hasTexts(index.files)) continue;
      await this.lock.check();
      this.shareOut(index, near);
    }
    this.reload();
  }

  /** Gives the changes that were joined their titles and alerts. */
  async describe(): Promise<void> {
    const { journal, world, log } = this;
    const isOutdated = (change: Change): boolean => {
      const partners = [...log.notesOf(change), ...log.indexesOf(change)];
      if (!this.isFresh(change)) return partners.some(this.isFresh);
      const isRename = change.files.length === 2 && kindOf(change.files) === 'renamed';
      return partners.length > 0 || isRename || (!change.kept && change.title === OLD_INDEX_TITLE);
    };
    for (const change of this.candidates().filter(isOutdated)) {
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

  /** Gives each note its lines of a change to the index. */
  private shareOut(index: Change, near: readonly Change[]): void {
    const { log } = this;
    const edit = log.editOf(index);
    const owners = new Set(edit.changed.map(({ owner }) => owner));
    const held = new Set<string | undefined>(log.notesOf(index).flatMap((note) => log.keysOf(note, index)));
    const distance = ({ id }: Change): number => Math.abs(Number(id) - Number(index.id));
    const joined: Change[] = [];
    // An index that was wiped and then written anew has nothing to do with a note that goes after that.
    const isWiped = edit.namedAfter.size === 0;
    const end = (isWiped && this.nextChangeTo(index)) || Infinity;
    for (const note of near.filter(({ id }) => Number(id) < end).sort((a, b) => distance(a) - distance(b))) {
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
    if (joined.length === 0 && !log.notesOf(index).some(this.isFresh)) return;
    // The user has kept less than such a change now holds.
    for (const { id, kept } of joined) if (kept && !index.kept) this.update(id, { kept: undefined });
    const entriesOf = [...log.notesOf(index), ...joined].map(({ id }) => id);
    const absorbed = [...owners].every((owner) => held.has(owner));
    this.update(index.id, { entriesOf, ...(absorbed && { absorbed, kept: true }) });
  }

  /** The id of the next change to the same file. */
  private nextChangeTo({ id, files: [file] }: Change): number | undefined {
    const next = this.log.all.findLast(
      (other) => Number(other.id) > Number(id) && other.files.some(({ path }) => path === file?.path),
    );
    return next && Number(next.id);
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

  /** Finds those of `notes` that a change may be joined with. Two that are both not fresh have been compared before. */
  private partnersAmong(notes: readonly Change[]): (other: Change) => Change[] {
    const fresh = notes.filter(this.isFresh);
    return (other) => (this.isFresh(other) ? notes : fresh).filter((note) => this.mayJoin(note, other));
  }

  /** What the user has saved needs no review, so nobody else's lines may become a part of it. */
  private mayJoin(note: Change, other: Change): boolean {
    const isMixed = note.author === USER ? other.author !== USER : other.author === USER && note.author !== UNKNOWN;
    const isNear = (one = Number.NaN, another = Number.NaN): boolean => Math.abs(one - another) <= ONE_ACT_MILLISECONDS;
    return (
      !isMixed &&
      (isNear(this.timeOf(note), this.timeOf(other)) || isNear(note.files[0]?.written, other.files[0]?.written))
    );
  }

  private timeOf(change: Change): number {
    return remember(this.times, change, () => Date.parse(change.time));
  }

  private candidates(): Change[] {
    return this.log.all.filter(
      (change) => isHandMade(change) && !change.undone && !change.partial && change.files.length > 0,
    );
  }

  private isIndexChange({ files: [file, ...others] }: Change): boolean {
    if (!file || others.length > 0 || file.after === null || file.binary) return false;
    const { path, after } = file;
    return isList(this.world.paths, this.memoryDirOf(path), path, () => this.journal.texts.get(after));
  }

  private folderOf({ files }: Change): string {
    const path = files[0]?.path ?? '';
    return this.memoryDirOf(path) || dirname(path);
  }

  /** Empty for a file that is not memory. */
  private memoryDirOf(path: string): string {
    return remember(this.memoryDirs, dirname(path), () => seenAround(this.journal, path)?.memory?.dir ?? '');
  }

  /** Only a change to its files has to be on the disk before the next step. */
  private update(id: string, fields: Partial<Entry>): void {
    const entry = this.journal.in('done').get(id);
    if (entry) this.journal.save('done', { ...entry, ...fields }, { durable: 'files' in fields });
  }

  private reload(): void {
    this.log = new ChangeLog(this.journal, this.world);
  }
}
