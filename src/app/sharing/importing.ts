import { displayPath } from '../../core/model/locations';
import { realOf } from '../../core/model/world';
import type { FileChange, Plan } from '../../core/plan/plan';
import { orRefusal, Refusal } from '../../core/refusal';
import { globalPlace } from '../../core/rules/place';
import { type Bundle, type BundleFolder, type BundleTree, parseBundle } from '../../core/sharing/bundle';
import { PERSONAL } from '../../core/sharing/names';
import { OWN_LABEL, ownDirOf, ownPlaceOf, unpackOwnFiles } from '../../core/sharing/ownFiles';
import { objectionToSubagent, subagentLabel, subagentPath } from '../../core/sharing/subagentFolders';
import { type Unpacked, unpackMemory } from '../../core/sharing/unpacking';
import { hashOf } from '../../host/hash';
import { readEncrypted } from '../../host/sharing/ageFile';
import type { FolderReport, SharingReport } from '../../protocol/sharing';
import { fileTexts } from '../changes/fileTexts';
import { type JudgedPlan, judged } from '../changes/judging/judgedPlan';
import { requireAsPreviewed, tokenOfPlan } from '../changes/tokens';
import { type Look, withWriter, write } from '../changes/writing';
import type { Snapshot } from '../snapshot';
import { type Home, homeOf } from './importHomes';
import { LocalProjects } from './projects';
import { folderReport } from './reports';

const SAME_FOLDER = 'Another part of the bundle goes into that folder, so import this one by itself afterwards.';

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

/** One of a bundle's folders, with the folder here that it goes into. */
interface Destination {
  readonly name: string;
  readonly dir: string;
  readonly isInProject: boolean;
  unpack(): Unpacked;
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
  if (!request.write) return (await planImport(look(), bundle, request, async () => {})).report;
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
): Promise<{ plan: JudgedPlan; report: SharingReport }> {
  const { world } = snapshot;
  const local = new LocalProjects(snapshot, start);
  const plans = new Map<string, Plan>();
  const inProjects = new Set<string>();
  const folders: FolderReport[] = [];
  const notes: string[] = [];
  const unmatched: SharingReport['unmatched'][number][] = [];
  for (const folder of bundle.folders.filter(({ name }) => only?.includes(name) ?? true)) {
    await pause();
    const { name } = folder;
    const home = orRefusal(() => homeOf(snapshot, local, folder, into.get(name)));
    if (home instanceof Refusal && into.has(name)) throw home;
    if (home instanceof Refusal) notes.push(`${name} is left out. ${home.why}`);
    if (!home || home instanceof Refusal) {
      const candidate = home ? undefined : local.candidateFor(folder);
      const { root: project = null, evidence: matchedBy = null } = candidate ?? {};
      unmatched.push({ name, project, matchedBy, ...(candidate && { isGuess: true }) });
      continue;
    }
    const { destinations, leftOut } = destinationsOf(snapshot, folder, home);
    if (destinations.some(({ dir }) => plans.has(realOf(world, dir)))) {
      unmatched.push({ name, project: null, matchedBy: null });
      notes.push(`${name} is left out. ${SAME_FOLDER}`);
      continue;
    }
    notes.push(...leftOut);
    for (const [at, { name: label, dir, isInProject, unpack }] of destinations.entries()) {
      if (plans.has(realOf(world, dir))) throw new Refusal('bad-input', `${name} would go into ${dir} twice.`);
      const merged = unpack();
      plans.set(realOf(world, dir), merged.plan);
      const matchedBy = at === 0 ? home.matchedBy : undefined;
      const heldBack = merged.leftOut;
      folders.push(folderReport(world, { name: label, root: home.root, memory: { dir }, matchedBy, merged, heldBack }));
      notes.push(...merged.plan.notes);
      if (isInProject) for (const { path } of merged.plan.changes) inProjects.add(path);
    }
  }
  const ignoring = keepingOutOfGit(snapshot, inProjects);
  const changes = [...plans.values()].flatMap((one) => one.changes).concat(ignoring);
  for (const { path } of ignoring) inProjects.add(path);
  await pause();
  const plan = judged(snapshot, start, { title: `Import ${world.paths.basename(file)}`, changes, notes });
  // What git may commit comes first, since the editor shows only so many files.
  const shown = fileTexts(changes).sort((a, b) => Number(inProjects.has(b.path)) - Number(inProjects.has(a.path)));
  const report = {
    title: plan.title,
    folders,
    changes: shown,
    notes,
    summary: plan.summary,
    unmatched,
    firstPush: false,
  };
  return { plan, report: { ...report, token: tokenOfPlan(plan), written: false, ids: [] } };
}

/** A subagent's local memory is meant for one user, and the old machine's git may have ignored it everywhere. */
function keepingOutOfGit({ world, facts }: Snapshot, paths: ReadonlySet<string>): FileChange[] {
  const folders = [...paths].flatMap((path) => /^.*[/\\]agent-memory-local(?=[/\\])/.exec(path) ?? []);
  return [...new Set(folders)]
    .filter((folder) => facts.git.commitState(`${folder}/`) === 'untracked')
    .map((folder) => ({ path: world.paths.child(folder, '.gitignore'), before: null, after: '*\n' }))
    .filter(({ path }) => world.files.read(path, 0) === 'missing');
}

/** `leftOut` has a sentence for each folder that has no place here. */
function destinationsOf(
  snapshot: Snapshot,
  folder: BundleFolder,
  home: Home,
): { destinations: Destination[]; leftOut: string[] } {
  const { world } = snapshot;
  const { name, subagents = [], own } = folder;
  const isPersonal = name === PERSONAL;
  const root = isPersonal ? undefined : home.root;
  const destinations: Destination[] = [];
  const leftOut: string[] = [];
  const addMemory = (label: string, memory: Home['memory'], tree: BundleTree): void => {
    const isInProject = root !== undefined && world.paths.contains(root, memory.dir);
    destinations.push({
      name: label,
      dir: memory.dir,
      isInProject,
      unpack: () => unpackMemory(world, memory, tree, hashOf),
    });
  };
  const homeless = (label: string): string =>
    `${label} is left out, since its project is not here. To give it one: --into ${name}=DIR`;

  if (folder.files.length > 0) addMemory(name, home.memory, folder);
  for (const subagent of subagents) {
    const label = `${name}/${subagentLabel(subagent)}`;
    const dir = subagentPath(world, subagent, root);
    const objection = objectionToSubagent(world, subagent, root);
    if (!isPersonal && root === undefined) leftOut.push(homeless(label));
    else if (objection) leftOut.push(`${label} is left out, since ${displayPath(world, dir)} ${objection}.`);
    else addMemory(label, snapshot.memory({ dir, owner: 'subagent' }), subagent);
  }
  if (own) {
    const label = `${name}/${OWN_LABEL}`;
    const place = isPersonal ? globalPlace(world) : root && ownPlaceOf(world, root);
    if (place)
      destinations.push({
        name: label,
        dir: ownDirOf(place),
        isInProject: !isPersonal,
        unpack: () => unpackOwnFiles(place, own, hashOf),
      });
    else leftOut.push(homeless(label));
  }
  return { destinations, leftOut };
}
