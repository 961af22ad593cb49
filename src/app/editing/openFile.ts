import type { Finding } from '../../core/checks/check';
import { runChecks } from '../../core/checks/checks';
import { memorySubject, rulesSubject } from '../../core/checks/subject';
import { Context } from '../../core/model/context';
import { parseFlags } from '../../core/model/flags';
import type { Instruction } from '../../core/model/loader';
import type { Memory } from '../../core/model/memory';
import { readText, type World } from '../../core/model/world';
import { readList } from '../../core/rules/list';
import { type Place, placeOfList } from '../../core/rules/place';
import { Lines } from '../../core/text/spans';
import { ownerOf } from '../../host/nestedFolders';
import { memoryAround } from '../places';
import type { Snapshot } from '../snapshot';

type Role =
  | { readonly role: 'index' | 'note'; readonly memory: Memory; readonly projectRoot?: string; readonly start?: string }
  | {
      readonly role: 'instructions';
      readonly context: Context;
      readonly instruction?: Instruction;
      readonly isRule: boolean;
    }
  | { readonly role: 'subagent'; readonly context: Context }
  | { readonly role: 'rules'; readonly place: Place };

/** A file in an editor, with what it is to Claude Code. */
export type OpenFile = Role & {
  readonly world: World;
  /** As the model knows it, which may be through a link. */
  readonly path: string;
  readonly text: string;
  readonly lines: Lines;
};

/** Undefined for Markdown that is nothing to Claude Code. */
export function identify(snapshot: Snapshot, starts: readonly string[], opened: string): OpenFile | undefined {
  const { world } = snapshot;
  const contexts = starts.map((start) => snapshot.context(start));
  const found =
    asRules(world, opened) ??
    asMemory(snapshot, contexts, opened) ??
    asInstructions(world, contexts, opened) ??
    asSubagent(world, opened);
  const text = found && readText(world, found.path);
  return found && text !== undefined ? { ...found, world, text, lines: new Lines(text) } : undefined;
}

export function findingsIn(snapshot: Snapshot, file: OpenFile): Finding[] {
  if (file.role === 'rules')
    return runChecks([rulesSubject({ place: file.place, list: readList(file.place) }, snapshot.facts)]);
  const findings =
    'context' in file
      ? snapshot.findingsOf(file.context)
      : runChecks([
          memorySubject(
            file.world,
            snapshot.facts,
            file.memory,
            file.role === 'index' ? 'index' : 'notes',
            file.projectRoot,
          ),
        ]);
  return findings.filter(({ path }) => path === file.path);
}

type Found = (Role & { readonly path: string }) | undefined;

function asRules(world: World, opened: string): Found {
  const place = placeOfList(world, opened);
  return place && { role: 'rules', path: place.listPath, place };
}

function asMemory(snapshot: Snapshot, contexts: readonly Context[], opened: string): Found {
  const { files, paths } = snapshot.world;
  const { folder, context } = memoryAround(snapshot, contexts, opened) ?? {};
  if (!folder) return undefined;
  const memory = snapshot.memory(folder);
  const projectRoot = context ? context.session.root : snapshot.rootOf(memory.dir);
  const place = { memory, projectRoot, start: context?.session.cwd ?? projectRoot };
  const real = files.realPath(opened);
  if (paths.same(files.realPath(memory.indexPath), real)) {
    return context?.importsIndex && folder === context.memory
      ? undefined
      : { role: 'index', path: memory.indexPath, ...place };
  }
  const name = paths.relative(files.realPath(memory.dir), real);
  const note = memory.noteFiles.find((file) => file.name === name || file.path === opened);
  return note && { role: 'note', path: note.path, ...place };
}

function asInstructions(world: World, contexts: readonly Context[], opened: string): Found {
  const { files, paths } = world;
  const real = files.realPath(opened);
  const within = (context: Context): Found => {
    const instruction = context.instructions.find(({ path }) => paths.same(files.realPath(path), real));
    return (
      instruction && {
        role: 'instructions',
        path: instruction.path,
        context,
        instruction,
        isRule: Boolean(instruction.rule),
      }
    );
  };
  const known = contexts.map(within).find(Boolean);
  const owner = ownerOf(opened);
  if (known || !owner) return known;
  // A file of the workspace that does not load has nothing to report. Any other is judged from its own folder.
  const around = contexts.find(({ session }) => paths.contains(session.cwd, real));
  const context = around ?? startingIn(world, owner);
  const isRule = paths.contains(paths.join(owner, '.claude', 'rules'), opened);
  return within(context) ?? { role: 'instructions', path: opened, context, isRule };
}

function asSubagent(world: World, opened: string): Found {
  const { files, paths } = world;
  if (!paths.withSlashes(opened).includes('/.claude/agents/')) return undefined;
  const path = files.realPath(opened);
  return { role: 'subagent', path, context: startingIn(world, paths.dirname(path)) };
}

function startingIn(world: World, folder: string): Context {
  return new Context(world, { folder, flags: parseFlags([]), nestedFolders: [] });
}
