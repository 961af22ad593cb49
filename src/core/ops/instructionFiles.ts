import type { Context } from '../model/context';
import { spellImport } from '../model/importSyntax';
import type { Repositories } from '../model/repositories';
import { asPattern } from '../model/rulePaths';
import { folderSlots, managedSlots, userSlots } from '../model/slots';
import type { Draft } from '../plan/draft';
import { Refusal } from '../refusal';
import { appendBlock, ended, eolOf, withEol, withoutBom } from '../text/lines';
import { yamlText } from '../text/yamlText';
import { freePath, stemFor } from './names';

export type Level = 'managed' | 'user' | 'project' | 'local';

/** The CLAUDE.md of a level: the one that exists, or else where it would go. `folder` defaults to the start folder. */
export function instructionsAt({ session, world }: Context, level: Level, folder = session.cwd): string {
  if (level === 'user' || level === 'managed') return (level === 'user' ? userSlots : managedSlots)(session)[0].path;
  const { shared, local } = folderSlots(session, folder);
  const slots = level === 'local' ? [local] : shared;
  return (slots.find(({ path }) => world.files.stat(path)) ?? slots[0] ?? local).path;
}

export function createInstructions(
  draft: Draft,
  context: Context,
  git: Repositories,
  level: Level,
  folder?: string,
): string {
  const path = instructionsAt(context, level, folder);
  if (draft.exists(path)) throw new Refusal('name-taken', `${path} already exists.`);
  const { paths } = draft.world;
  const titles = {
    managed: 'Policy',
    user: 'My preferences',
    project: paths.basename(paths.dirname(path)),
    local: 'My setup',
  };
  appendInstructions(draft, context, git, path, `# ${titles[level].replace(/[@<[]/g, '\\$&')}\n`);
  return path;
}

/** A new CLAUDE.md switches AGENTS.md off, so it imports the one beside it. A CLAUDE.local.md is kept out of git. */
export function appendInstructions(
  draft: Draft,
  context: Context,
  git: Repositories,
  path: string,
  text: string,
  source?: string,
): void {
  const { paths } = draft.world;
  const existing = draft.read(path);
  const folder = paths.dirname(path);
  const agents = folderSlots(context.session, folder).agents.filter((slot) => context.loadedAs(slot.path));
  const imports =
    existing === undefined ? agents.map((slot) => `${spellImport(paths.relative(folder, slot.path))}\n`) : [];
  const start = existing ?? imports.join('');
  draft.write(path, appendBlock(start, withoutBom(start) === '' ? underHeader('', text) : text), source);
  if (paths.basename(path) === 'CLAUDE.local.md' && git.commitState(path) === 'untracked') keepOutOfGit(draft, path);
}

export function keepOutOfGit(draft: Draft, path: string): void {
  const { paths } = draft.world;
  const list = paths.join(paths.dirname(path), '.gitignore');
  const text = draft.read(list) ?? '';
  if (text.split(/\r?\n/).at(-2) === paths.basename(path)) return;
  draft.write(list, ended(text, eolOf(text)) + paths.basename(path) + eolOf(text));
}

export interface NewRule {
  readonly title: string;
  readonly paths?: readonly string[];
  /** For every project, not just this one. */
  readonly user?: boolean;
}

export function rulePathFor(draft: Draft, { session }: Context, { title, user }: NewRule): string {
  const folder = user ? userSlots(session)[1] : folderSlots(session, session.cwd).rules;
  return freePath(draft, draft.world.paths.join(folder.path, `${stemFor(title)}.md`));
}

export function ruleText({ paths = [] }: NewRule, body: string): string {
  return underHeader(
    paths.length > 0 ? `paths:\n${paths.map((glob) => `  - ${yamlText(asPattern(glob))}\n`).join('')}` : '',
    body,
  );
}

/** Even with no fields, a header keeps a body that opens with a horizontal rule from being taken for one. */
function underHeader(fields: string, body: string): string {
  const eol = eolOf(body);
  const header = fields !== '' || body.startsWith('---') ? `---\n${fields}---\n\n` : '';
  return withEol(header, eol) + ended(body, eol);
}
