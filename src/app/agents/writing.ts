import { entryLists } from '../../core/model/entries';
import type { Memory } from '../../core/model/memory';
import { INDEX_NAME, type Note, readNote } from '../../core/model/notes';
import { keepInView } from '../../core/ops/addEntry';
import { archiveNote } from '../../core/ops/archive';
import { editHook } from '../../core/ops/editHook';
import { HiddenSecrets, requireNoSecret } from '../../core/ops/hiddenSecrets';
import { stemFor } from '../../core/ops/names';
import { newNote } from '../../core/ops/newNote';
import { bodyOf, splitNote } from '../../core/ops/noteText';
import { replaceOnce, withBody, withField } from '../../core/ops/textEdits';
import type { Draft } from '../../core/plan/draft';
import { NOTHING_WRITTEN, orRefusal, Refusal } from '../../core/refusal';
import { likeness, wordingOf } from '../../core/search/likeness';
import { shorten } from '../../core/text/figures';
import { findHeader, readFrontMatter } from '../../core/text/frontMatter';
import { ended, eolOf, oneLine, withEol } from '../../core/text/lines';
import { maskIn } from '../../core/text/secrets';
import type { Citation, NoteToSave, NoteUpdate } from '../../protocol/agents';
import { cite } from '../search/citations';
import { documentsIn } from './reading';
import type { Served } from './served';

/** Lower than for a repeat, since the agent can judge for itself. */
const SIMILAR_SHARE = 0.6;
const MAX_SIMILAR = 3;
const HOOK_UNITS = 150;

/** What an agent's change is called, and the file that it is about. */
export interface Made {
  readonly title: string;
  readonly path: string;
  readonly similar?: readonly Citation[];
}

export function saveNote(served: Served, draft: Draft, note: NoteToSave): Made {
  const { parser } = served.world;
  const { title, text, description, tags = [], source } = note;
  requireNoSecret(parser, title, text, description, source, ...tags);
  if (text.trim() === '') throw new Refusal('bad-input', `A note needs some text.${NOTHING_WRITTEN}`);
  if (/^\uFEFF?---\s*\n[\w-]+:/.test(text) && findHeader(text))
    throw new Refusal(
      'bad-input',
      `Give the text without front matter, and its fields as arguments.${NOTHING_WRITTEN}`,
    );
  const folder = served.home(note);
  const wording = wordingOf(text);
  const folders = [...new Set([folder, ...served.within({ scope: 'personal' })])];
  const others = documentsIn(served, folders).filter(({ name }) => name !== INDEX_NAME);
  const [ownName, body] = [`${stemFor(title)}.md`, bodyOf(`\n${text}`)];
  const same = others.find((other) => other.folder === folder && other.name === ownName && bodyOf(other.text) === body);
  if (same) {
    draft.note('This very note is saved already.');
    return { title: '', path: same.path, similar: [cite(same.path, same.text)] };
  }
  const similar = others
    .map((other) => ({ ...other, share: likeness(wording, wordingOf(other.text)) }))
    .filter(({ share }) => share >= SIMILAR_SHARE)
    .sort((a, b) => b.share - a.share)
    .slice(0, MAX_SIMILAR)
    .map((other) => cite(other.path, other.text));
  if (similar.length > 0)
    draft.note('A near-duplicate exists: see "similar". If it is the same fact, update that note and forget this one.');
  const offBy = folder === served.folders[0] && folder.owner === 'main' && served.choice?.autoMemory.offBy;
  if (offBy) draft.note(`Auto memory is off here, by ${offBy}, so Claude Code does not load this.`);
  const type = note.type ?? (folder.owner === 'personal' ? 'user' : 'project');
  const hook = description || gistOf(text);
  const path = newNote(draft, served.snapshot.memory(folder), { title, type, hook, body: text, tags, source });
  // A label and its value may have come in two fields.
  requireNoSecret(parser, draft.text(path));
  return { title: `Add the note "${oneLine(title)}"`, path, similar };
}

export function updateNote(served: Served, draft: Draft, update: NoteUpdate): Made {
  const { parser, paths } = served.world;
  const { path, folder } = served.locate(update.path);
  const memory = served.snapshot.memory(folder);
  // Some models fill in every argument, and leave those that they do not mean empty.
  const given = <T extends { length: number }>(value?: T): T | undefined => (value?.length ? value : undefined);
  const [old, append, whole, description] = [update.old_text, update.append, update.text, update.description].map(
    given,
  );
  const fresh = old === undefined ? given(update.new_text) : update.new_text;
  const fields = Object.entries({ description, type: update.type, tags: update.tags, source: update.source }).flatMap(
    ([key, value]) => (value?.length ? [{ key, value }] : []),
  );
  const edits = [old, append, whole].filter((edit) => edit !== undefined).length;
  if (edits > 1 || edits + fields.length === 0 || (old === undefined) !== (fresh === undefined))
    throw new Refusal('bad-input', 'Give old_text with new_text, or append, or text, or a field to set.');
  const isIndex = path === memory.indexPath;
  if (isIndex && (whole !== undefined || fields.length > 0))
    throw new Refusal('bad-input', 'The index takes only old_text with new_text, or append.');
  if (whole?.trim() === '') throw new Refusal('bad-input', 'A note needs some text. memory_forget archives one.');

  const secrets = new HiddenSecrets(parser, draft.text(path));
  const eol = eolOf(secrets.text);
  let { text } = secrets;
  if (old !== undefined) text = replaced(text, old, fresh ?? '');
  if (append !== undefined) text = ended(text, eol) + ended(withEol(append, eol), eol);
  if (whole !== undefined) text = withBody(text, whole);
  const before = readNote(served.world, { path, name: '' });
  const [oldBody, newBody] = [bodyOf(secrets.text), bodyOf(text)];
  const oldGist = gistOf(oldBody);
  const wasGist = [before.description, readFrontMatter(parser, text)?.data.description].every((one) => one === oldGist);
  if (wasGist && newBody !== oldBody) text = withField(parser, text, 'description', gistOf(newBody));
  for (const { key, value } of fields) text = withField(parser, text, key, value);
  requireNoSecret(parser, description);
  draft.write(path, secrets.restore(text));
  if (isIndex) keepInView(draft, memory, append ?? fresh);
  else renewHook(draft, memory, before, { path, description, old_text: old });
  return { title: `Edit ${paths.relative(folder.dir, path)}`, path };
}

export function forgetNote(served: Served, draft: Draft, given: string): Made {
  const { path, folder } = served.locate(given);
  const memory = served.snapshot.memory(folder);
  const file = memory.noteAt(path);
  if (!file) throw new Refusal('bad-path', 'Only a note can be forgotten, and not the index.');
  archiveNote(draft, memory, readNote(served.world, file));
  draft.note('The note is archived, and the user can restore it.');
  return { title: `Archive ${file.name}`, path };
}

/** What a note gets as its description if the agent gives none. */
function gistOf(body: string): string {
  return shorten(oneLine(body).replace(/(?<=\*{8})\(\d+\)/g, ''), HOOK_UNITS);
}

/** A description often repeats the body's words, and then the body is meant. */
function replaced(text: string, old: string, fresh: string): string {
  const { body } = splitNote(text);
  const inBody = orRefusal(() => replaceOnce(body, old, fresh).text);
  return inBody instanceof Refusal
    ? replaceOnce(text, old, fresh).text
    : text.slice(0, text.length - body.length) + inBody;
}

/** The entry is what loads, so it follows the description, unless it has words of the user's own or a secret. */
function renewHook(draft: Draft, memory: Memory, before: Note, { description, old_text: old }: NoteUpdate): void {
  const { path } = before;
  const hook = readNote(draft.world, before).description;
  const entry = entryLists(draft.world, memory.in(draft.world))
    .flatMap(({ entries }) => entries)
    .find(({ references }) => references[0]?.target === path)?.text;
  if (entry === undefined) return;
  const follows = description !== undefined || (before.description !== undefined && entry.includes(before.description));
  if (hook && hook !== before.description && follows && maskIn(entry) === entry) {
    draft.attempt(() => editHook(draft, memory, { path }, maskIn(hook)));
    keepInView(draft, memory);
  } else if (old && maskIn(entry).includes(old))
    draft.note('Its index entry has the old words too. Set description to change that.');
}
