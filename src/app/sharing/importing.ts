import { findConfig } from '../../core/model/config';
import type { Memory } from '../../core/model/memory';
import { isFolder, realOf } from '../../core/model/world';
import type { Plan } from '../../core/plan/plan';
import { orRefusal, Refusal } from '../../core/refusal';
import { type Bundle, type BundleFolder, parseBundle } from '../../core/sharing/bundle';
import { evidenceOfMatch } from '../../core/sharing/identity';
import { type Merged, mergeFolder } from '../../core/sharing/mergeFolder';
import { PERSONAL } from '../../core/sharing/names';
import { hashOf } from '../../host/hash';
import { readEncrypted } from '../../host/sharing/ageFile';
import type { FolderReport, SharingReport } from '../../protocol/sharing';
import { fileTexts } from '../changes/fileTexts';
import { requireAsPreviewed, tokenOfPlan } from '../changes/tokens';
import { type Look, withWriter, write } from '../changes/writing';
import type { Snapshot } from '../snapshot';
import { LocalProjects } from './projects';
import { folderReport } from './reports';

interface ImportRequest {
  readonly start: string;
  readonly file: string;
  /** Projects here, by their names in the bundle. */
  readonly into: ReadonlyMap<string, string>;
  /** Without any, every folder of the bundle. */
  readonly only?: readonly string[];
  readonly write?: boolean;
  readonly expect?: string;
  passphrase(): Promise<string>;
}

interface Home {
  readonly memory: Memory;
  readonly root?: string;
  readonly matchedBy?: string;
}

/** A merge with no past in common, as one change: it adds, and never deletes. */
export async function importMemory(look: Look, request: ImportRequest): Promise<SharingReport> {
  const bundle = parseBundle(request.file, await readEncrypted(request.file, request.passphrase));
  const unknown = [...request.into.keys(), ...(request.only ?? [])].find(
    (name) => !bundle.folders.some((folder) => folder.name === name),
  );
  if (unknown !== undefined)
    throw new Refusal(
      'bad-input',
      `The bundle has no "${unknown}". It has: ${bundle.folders.map(({ name }) => name).join(', ')}.`,
    );
  const pause = async (): Promise<void> => {};
  if (!request.write) return (await planImport(look(), bundle, request, pause)).report;
  return withWriter(look, async (writer) => {
    const snapshot = look();
    const { plan, report } = await planImport(snapshot, bundle, request, () => writer.lock.check());
    requireAsPreviewed(report.token, request.expect, 'so nothing was imported');
    const id = await write(writer, snapshot, plan);
    return { ...report, written: true, ids: id ? [id] : [] };
  });
}

async function planImport(
  snapshot: Snapshot,
  bundle: Bundle,
  { start, file, into, only }: ImportRequest,
  pause: () => Promise<void>,
): Promise<{ plan: Plan; report: SharingReport }> {
  const { world } = snapshot;
  const local = new LocalProjects(snapshot, start);
  const [merges, folders, notes]: [Map<string, Merged>, FolderReport[], string[]] = [new Map(), [], []];
  const unmatched: SharingReport['unmatched'][number][] = [];
  for (const folder of bundle.folders.filter(({ name }) => only?.includes(name) ?? true)) {
    await pause();
    const { name, files } = folder;
    const home = orRefusal(() => homeOf(snapshot, local, folder, into.get(name)));
    if (home instanceof Refusal && into.has(name)) throw home;
    const dir = home && !(home instanceof Refusal) ? realOf(world, home.memory.dir) : '';
    if (!home || home instanceof Refusal || merges.has(dir)) {
      unmatched.push({ name, project: null, matchedBy: null });
      if (home)
        notes.push(
          `${name} is left out. ${home instanceof Refusal ? home.why : 'Another part of the bundle goes into that folder, so import this one by itself afterwards.'}`,
        );
      continue;
    }
    const texts = new Map(files.map((one) => [one.name, one.text]));
    const merged = mergeFolder(world, home.memory, { texts, hash: hashOf });
    const heldBack = new Map([...merged.leftOut].filter(([own]) => texts.has(own)));
    merges.set(dir, merged);
    folders.push(folderReport(world, { name, ...home, merged, heldBack }));
    notes.push(...merged.plan.notes);
  }
  const plan = {
    title: `Import ${world.paths.basename(file)}`,
    changes: [...merges.values()].flatMap((one) => one.plan.changes),
    notes,
  };
  const report = { title: plan.title, folders, changes: fileTexts(plan.changes), notes, unmatched, firstPush: false };
  return { plan, report: { ...report, token: tokenOfPlan(plan), written: false, ids: [] } };
}

function homeOf(snapshot: Snapshot, local: LocalProjects, folder: BundleFolder, chosen?: string): Home | undefined {
  const { world } = snapshot;
  const at = (dir: string, matchedBy: string): Home => {
    const root = local.rootOf(snapshot.requireFolder(dir));
    return { memory: local.memoryOf(root), root, matchedBy };
  };
  if (chosen) return at(chosen, 'your choice');
  if (folder.name === PERSONAL) return { memory: snapshot.personal };
  const { root, slug, origin, firstCommit } = folder;
  const isHere =
    root !== undefined && world.paths.resolveWritten(world.env.home, root) === root && isFolder(world, root);
  const matches = local.matching(folder);
  const [match, other] = matches.some((one) => one.root === root)
    ? matches.filter((one) => one.root === root)
    : matches;
  if (other) throw new Refusal('bad-input', `Both ${match?.root} and ${other.root} could be that project.`);
  if (match) return at(match.root, match.evidence);
  const evidence = isHere ? evidenceOfMatch(local.identityOf(root), folder) : undefined;
  if (isHere && (evidence || !(origin || firstCommit))) return at(root, evidence ?? 'its path');
  const dir = slug && world.paths.join(findConfig(world).projectsDir, slug);
  if (isHere || !dir || !isFolder(world, dir)) return undefined;
  return {
    memory: snapshot.memory({ dir: world.paths.join(dir, 'memory'), owner: 'main' }),
    matchedBy: 'the name of its memory folder',
  };
}
