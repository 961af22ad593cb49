import { readNote } from '../../core/model/notes';
import { keepInView } from '../../core/ops/addEntry';
import { archiveNote } from '../../core/ops/archive';
import { HiddenSecrets, requireNoSecret } from '../../core/ops/hiddenSecrets';
import { bodyOf, splitNote } from '../../core/ops/noteText';
import { replaceOnce, withBody, withField } from '../../core/ops/textEdits';
import type { Draft } from '../../core/plan/draft';
import { orRefusal, Refusal } from '../../core/refusal';
import { shorten } from '../../core/text/figures';
import { readFrontMatter } from '../../core/text/frontMatter';
import { ended, eolOf, oneLine, withEol } from '../../core/text/lines';
import type { Citation, NoteUpdate } from '../../protocol/agents';
import type { Served } from './served';
import { renewSummary } from './summary';
import { surroundingsOfAgent } from './surroundings';

const HOOK_UNITS = 150;

/** What an agent's change is called, and the file that it is about. */
export interface Made {
  readonly title: string;
  readonly path: string;
  readonly similar?: readonly Citation[];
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

  const secrets = new HiddenSecrets(served.world, draft.text(path));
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
  requireNoSecret(served.world, description);
  draft.write(path, secrets.restore(text));
  if (isIndex) keepInView(draft, memory, append ?? fresh);
  else renewSummary(draft, memory, before, { description, old_text: old });
  return { title: `Edit ${paths.relative(folder.dir, path)}`, path };
}

export function forgetNote(served: Served, draft: Draft, given: string): Made {
  const { path, folder } = served.locate(given);
  const memory = served.snapshot.memory(folder);
  const file = memory.noteAt(path);
  if (!file) throw new Refusal('bad-path', 'Only a note can be forgotten, and not the index.');
  const { snapshot, choice } = served;
  const contexts = choice ? [snapshot.context(choice.session.cwd)] : [];
  archiveNote(draft, surroundingsOfAgent(snapshot, draft, contexts), memory, readNote(served.world, file));
  draft.note('The note is archived, and the user can restore it.');
  return { title: `Archive ${file.name}`, path };
}

/** What a note gets as its description if the agent gives none. */
export function gistOf(body: string): string {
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
