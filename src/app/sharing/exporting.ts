import { findConfig } from '../../core/model/config';
import { displayPath } from '../../core/model/locations';
import { realOf, type World } from '../../core/model/world';
import { Refusal } from '../../core/refusal';
import { type Bundle, type BundleFolder, FORMAT, faultOf, KIND, treesOf, unfitBundle } from '../../core/sharing/bundle';
import { TOO_LARGE } from '../../core/sharing/limits';
import { keyFor, PERSONAL } from '../../core/sharing/names';
import { OWN_LABEL, packOwnFiles, stayingBehind } from '../../core/sharing/ownFiles';
import { type Pack, Packer } from '../../core/sharing/packing';
import {
  objectionToSubagent,
  type SubagentAddress,
  subagentLabel,
  subagentPath,
} from '../../core/sharing/subagentFolders';
import { hashOf } from '../../host/hash';
import { requireFree, writeEncrypted } from '../../host/sharing/ageFile';
import type { ExportChoices, FolderReport, SharingReport } from '../../protocol/sharing';
import { requireAsPreviewed, tokenOf } from '../changes/tokens';
import type { Snapshot } from '../snapshot';
import { type Source, sourcesOf } from './exportSources';
import { LocalProjects } from './projects';
import { folderReport } from './reports';

interface ExportRequest extends ExportChoices {
  readonly start: string;
  readonly file: string;
  readonly write?: boolean;
  readonly expect?: string;
  passphrase(): Promise<string>;
}

/** The folders of one source, as they go into the bundle. */
interface Part {
  readonly source: Source;
  readonly memory?: Pack;
  readonly subagents: readonly { readonly address: SubagentAddress; readonly pack: Pack }[];
  readonly own?: Pack;
}

/** A backup has to be whole, and it is encrypted, so a note with a secret goes in like any other. */
export async function exportMemory(snapshot: Snapshot, request: ExportRequest): Promise<SharingReport> {
  const { world } = snapshot;
  const { file, write = false } = request;
  requireFree(file);
  const local = new LocalProjects(snapshot, request.start);
  const found = sourcesOf(snapshot, local, request);
  const { parts, notes } = packAll(world, found.sources);
  const folders: BundleFolder[] = [];
  const reports: FolderReport[] = [];
  const taken = new Set([PERSONAL]);
  for (const part of parts) {
    const { isPersonal, root, memoryDir } = part.source;
    const slug = memoryDir && slugOfMemory(world, memoryDir);
    const name = isPersonal ? PERSONAL : unique(keyFor(root ? world.paths.basename(root) : (slug ?? '')), taken);
    const folder = { name, root, slug, ...(root && write && local.identityOf(root)), ...contentOf(part) };
    if (treesOf(folder).some(({ files }) => files.length > 0)) folders.push(folder);
    reports.push(...reportsOn(world, name, part));
  }
  if (reports.length === 0) throw new Refusal('bad-input', 'There is no memory to export.');
  const bundle: Bundle = { kind: KIND, format: FORMAT, folders };
  const fault = faultOf(bundle);
  if (fault) throw unfitBundle(fault);
  const trees = folders.flatMap(treesOf);
  const token = tokenOf(trees.map(({ files }) => files.map((one) => [one.name, hashOf(one.text ?? one.base64 ?? '')])));
  if (write) requireAsPreviewed(token, request.expect, 'so no bundle was written');
  if (write) await writeEncrypted(file, JSON.stringify(bundle, undefined, 1), await request.passphrase());
  return {
    title: `Export to ${file}`,
    folders: reports,
    changes: [],
    notes: [...found.notes, ...notes],
    unmatched: [],
    firstPush: false,
    token,
    written: write,
    ids: [],
  };
}

/** Leaves out the sources that hold nothing. `notes` name what stays behind. */
function packAll(world: World, sources: readonly Source[]): { parts: Part[]; notes: string[] } {
  const packer = new Packer(world, Buffer.byteLength);
  const notes: string[] = [];
  // Two projects can share a memory folder, and the home folder's subagents are the user's.
  const packed = new Set<string>();
  const packOnce = (dir: string): Pack | undefined => {
    const real = realOf(world, dir);
    if (packed.has(real)) return undefined;
    packed.add(real);
    const pack = packer.packMemory(dir);
    if (packer.isOverfull) throw unfitBundle(`would be ${TOO_LARGE}`);
    return pack;
  };
  const parts = sources.map((source): Part => {
    const { root, memoryDir, place } = source;
    const memory = memoryDir === undefined ? undefined : packOnce(memoryDir);
    const subagents = source.subagents.flatMap((address) => {
      const dir = subagentPath(world, address, root);
      const objection = objectionToSubagent(world, address, root);
      if (objection) notes.push(`${displayPath(world, dir)} ${objection}, so it stays behind.`);
      const pack = objection ? undefined : packOnce(dir);
      return pack ? { address, pack } : [];
    });
    return { source, memory, subagents, own: place && packOwnFiles(packer, place) };
  });
  packer.finish();
  const behind = [
    ...sources.flatMap(({ place }) => (place ? stayingBehind(place) : [])),
    ...packer.repositories.map((path) => displayPath(world, path)),
    "Claude Code's own settings, instruction files and transcripts",
  ];
  return {
    parts: parts.filter((part) => packsOf(part).length > 0),
    notes: [...notes, `Not in the bundle: ${behind.join('; ')}.`],
  };
}

/** Those that hold something, each with what follows the part's name in a report. */
function packsOf({ memory, subagents, own }: Part): { suffix: string; pack: Pack }[] {
  const all = [
    { suffix: '', pack: memory },
    ...subagents.map(({ address, pack }) => ({ suffix: `/${subagentLabel(address)}`, pack })),
    { suffix: `/${OWN_LABEL}`, pack: own },
  ];
  return all.flatMap(({ suffix, pack }) => (pack && !pack.isEmpty ? { suffix, pack } : []));
}

function contentOf({ memory, subagents, own }: Part): Omit<BundleFolder, 'name'> {
  return {
    files: [],
    ...memory?.toTree(),
    subagents: subagents.flatMap(({ address, pack }) =>
      pack.files.length > 0 ? { ...address, ...pack.toTree() } : [],
    ),
    own: own?.files.length ? own.toTree() : undefined,
  };
}

function reportsOn(world: World, name: string, part: Part): FolderReport[] {
  return packsOf(part).map(({ suffix, pack }) =>
    folderReport(world, {
      name: name + suffix,
      root: part.source.root,
      memory: pack,
      outgoing: pack.files.map((one) => ({ name: one.name, action: 'add' })),
      heldBack: pack.leftOut,
    }),
  );
}

/** The name of a memory folder's own folder under `projects/`, if that is where it is. */
function slugOfMemory(world: World, dir: string): string | undefined {
  const { paths } = world;
  const folder = paths.dirname(dir);
  if (!paths.same(paths.dirname(folder), findConfig(world).projectsDir)) return undefined;
  return /^[\w-]+$/.exec(paths.basename(folder))?.[0];
}

function unique(wanted: string, taken: Set<string>): string {
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted}-${number}`;
  taken.add(name);
  return name;
}
