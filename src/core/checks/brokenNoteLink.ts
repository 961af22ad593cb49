import { groupBy } from '../lists';
import { overflowNotes } from '../model/entries';
import { fileReferences, QUALIFIED_NAME } from '../model/fileReferences';
import type { Memory } from '../model/memory';
import type { NoteReference } from '../model/noteReferences';
import { ARCHIVE_NAME, latestDateIn, type Note, textOf } from '../model/notes';
import { isSetAside } from '../model/reach';
import { isFolder, readText, type World } from '../model/world';
import { retarget } from '../ops/links';
import type { Draft } from '../plan/draft';
import { count, firstInWords } from '../text/figures';
import { type Check, type Issue, rangeOf, type Subject } from './check';
import { adviceOn, onlyCloseNote } from './closeNotes';
import { treeOf } from './fileTree';
import { isNoClaim } from './pastTense';

/** With more missing notes than this, the folder has lost a batch of them, and gets one finding. */
const MAX_MISSING = 5;
const CUE = /\]\([^)\n]{0,400}\.md|\]:[^\n]{0,400}\.md|\[\[/i;
const PLACEHOLDER =
  /^(?:(?:my|some|other)[-_]?)?(?:file|note|topic|name|title|slug|path|link|example|foo|bar|x+)?(?:[-_]?name)?\.md$|[<>{}*$…]|\.\.\./i;
/** As in README.md. Projects name their documents so, and Claude Code does not name notes so. */
const DOCUMENT = /^[A-Z][A-Z\d_.-]*\.md$/;

interface DeadLink {
  readonly note: Note;
  readonly reference: NoteReference;
  /** What it names, from the memory folder. */
  readonly name: string;
}

export const brokenNoteLink: Check = {
  id: 'broken-note-link',
  severity: 'warning',
  summary: 'A note links to another that does not exist.',
  brief: 'dead link',
  *run(subject) {
    const { world, memories, depth } = subject;
    for (const memory of depth === 'notes' ? memories : []) {
      const lists = new Set(overflowNotes(world, memory).map(({ path }) => path));
      const dead = memory.notes
        .filter(({ path }) => !lists.has(path))
        .flatMap((note) => deadLinksIn(world, memory, note))
        .filter((link) => !mayBeDocument(subject, memory, link));
      const missing: DeadLink[][] = [];
      for (const [name, links] of groupBy(dead, (link) => link.name)) {
        const isWiki = links[0]?.reference.form === 'wiki';
        const match = onlyCloseNote(memory, name) ?? (isWiki ? undefined : onlyCloseNote(memory.archive, name));
        if (match) yield misspelt(world, memory, links, match.path);
        // Claude Code writes a [[name]] for a note that is yet to come.
        else if (!isWiki) missing.push(links.filter((link) => needsMending(world, link)));
      }
      yield* missingNotes(missing.filter(({ length }) => length > 0));
    }
  },
};

function deadLinksIn(world: World, memory: Memory, note: Note): DeadLink[] {
  const { files, parser, paths } = world;
  const text = textOf(note);
  if (!parser.remember(CUE, text, () => CUE.test(text))) return [];
  return fileReferences(world, { path: note.path, memory }, text).flatMap((found) => {
    const { form, target } = found;
    // A close name in this folder is not what a link to another project's note means.
    if (form === 'wiki')
      return target || QUALIFIED_NAME.test(found.text)
        ? []
        : [{ note, reference: { ...found, target: '' }, name: found.text }];
    if (form !== 'link' || !target || !/\.md$/i.test(target) || !paths.isBelow(memory.dir, target)) return [];
    const isAlive = memory.noteAt(target) || files.stat(target);
    return isAlive ? [] : [{ note, reference: { ...found, target }, name: paths.relative(memory.dir, target) }];
  });
}

/** The model works in the project, so it can follow a link to one of the project's own documents. */
function mayBeDocument({ world, facts, projectRoot }: Subject, memory: Memory, { note, reference }: DeadLink): boolean {
  const { files, paths } = world;
  if (reference.form === 'wiki') return false;
  const [folder, name] = [paths.dirname(reference.target), paths.basename(reference.target)];
  const isOwnFolder =
    isFolder(world, folder) || [ARCHIVE_NAME, paths.basename(memory.dir)].includes(paths.basename(folder));
  if (!isOwnFolder || DOCUMENT.test(name)) return true;
  if (!projectRoot) return false;
  if (files.stat(paths.join(projectRoot, paths.relative(paths.dirname(note.path), reference.target)))) return true;
  const namesake = treeOf(facts.filesBelow(projectRoot) ?? []).endings.get(name);
  return namesake !== undefined && !paths.contains(memory.dir, paths.join(projectRoot, namesake));
}

/** A record of how things were needs none, and nor does an example. */
function needsMending({ paths }: World, { note, reference }: DeadLink): boolean {
  const isRecord = isSetAside(note) || latestDateIn(note.name.replaceAll('_', ' ')) !== undefined;
  return !isRecord && !PLACEHOLDER.test(paths.basename(reference.target)) && !isNoClaim(textOf(note), reference);
}

function misspelt(world: World, memory: Memory, links: readonly DeadLink[], match: string): Issue {
  const [{ name, reference }] = links as [DeadLink];
  const meant = world.paths.relative(memory.dir, match);
  const apply = (draft: Draft): void => {
    for (const note of new Set(links.map((link) => link.note))) {
      const now = { ...note, content: { text: readText(draft.world, note.path) ?? '', validUtf8: true } };
      const same = deadLinksIn(draft.world, memory, now).filter((link) => link.name === name);
      draft.edit(
        note.path,
        same.map((link) => retarget(world, link.reference, note.path, match)),
      );
    }
  };
  const isWiki = reference.form === 'wiki';
  const problem = isWiki ? `No note is called ${name}` : `${name} does not exist, so Claude cannot follow this link`;
  return {
    ...placeOf(links),
    severity: isWiki ? 'hint' : undefined,
    message: `${problem}.${adviceOn(name, meant)}${elsewhere(links)}`,
    fix: { title: `Link to ${meant}`, apply },
  };
}

function missingNotes(causes: readonly (readonly DeadLink[])[]): Issue[] {
  const nameOf = (links: readonly DeadLink[]): string => links[0]?.name ?? '';
  if (causes.length <= MAX_MISSING)
    return causes.map((links) => ({
      ...placeOf(links),
      message: `${nameOf(links)} does not exist, so Claude cannot follow this link.${elsewhere(links)}`,
    }));
  const message = `Notes in this folder link to ${count(causes.length, 'note')} that do not exist: ${firstInWords(causes, nameOf)}.`;
  return [{ ...placeOf(causes.flat()), message }];
}

function placeOf(links: readonly DeadLink[]): Pick<Issue, 'path' | 'range'> {
  const [{ note, reference }] = links as [DeadLink];
  return { path: note.path, range: rangeOf(textOf(note), reference) };
}

function elsewhere(links: readonly DeadLink[]): string {
  const others = [...new Set(links.map(({ note }) => note.name))].slice(1);
  return others.length > 0 ? ` The link is in ${firstInWords(others, String)} too.` : '';
}
