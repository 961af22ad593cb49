import { firstOfEach } from '../../core/lists';
import { findConfig } from '../../core/model/config';
import type { Memory } from '../../core/model/memory';
import { realOf } from '../../core/model/world';
import { orRefusal, Refusal } from '../../core/refusal';
import { type Bundle, type BundleFolder, faultOf, KIND, unfitBundle } from '../../core/sharing/bundle';
import { readFolder } from '../../core/sharing/files';
import { MAX_SHARED_BYTES, TOO_LARGE } from '../../core/sharing/limits';
import { keyFor, PERSONAL } from '../../core/sharing/names';
import { hashOf } from '../../host/hash';
import { requireFree, writeEncrypted } from '../../host/sharing/ageFile';
import type { ExportChoices, FolderReport, SharingReport } from '../../protocol/sharing';
import { requireAsPreviewed, tokenOf } from '../changes/tokens';
import type { Snapshot } from '../snapshot';
import { LocalProjects } from './projects';
import { folderReport } from './reports';

interface ExportRequest extends ExportChoices {
  readonly start: string;
  readonly file: string;
  readonly write?: boolean;
  readonly expect?: string;
  passphrase(): Promise<string>;
}

/** A backup has to be whole, and it is encrypted, so a note with a secret goes in like any other. */
export async function exportMemory(snapshot: Snapshot, request: ExportRequest): Promise<SharingReport> {
  const { world } = snapshot;
  const { paths } = world;
  const { file, write = false } = request;
  requireFree(file);
  const local = new LocalProjects(snapshot, request.start);
  const { sources, notes } = sourcesOf(snapshot, local, request);
  const [folders, reports]: [BundleFolder[], FolderReport[]] = [[], []];
  const taken = new Set([PERSONAL]);
  const { projectsDir } = findConfig(world);
  let bytes = 0;
  for (const { memory, root } of sources) {
    const { texts, leftOut } = readFolder(world, memory);
    for (const text of texts.values()) bytes += Buffer.byteLength(text);
    if (bytes > MAX_SHARED_BYTES) throw unfitBundle(`would be ${TOO_LARGE}`);
    if (texts.size + leftOut.size === 0) continue;
    const slug = paths.same(paths.dirname(paths.dirname(memory.dir)), projectsDir)
      ? /^[\w-]+$/.exec(paths.basename(paths.dirname(memory.dir)))?.[0]
      : undefined;
    const name =
      memory.owner === 'personal' ? PERSONAL : unique(keyFor(root ? paths.basename(root) : (slug ?? '')), taken);
    const files = [...texts].map(([own, text]) => ({ name: own, text }));
    folders.push({ name, root, slug, ...(root && write && local.identityOf(root)), files });
    const outgoing = files.map((one) => ({ name: one.name, action: 'add' }) as const);
    reports.push(folderReport(world, { name, root, memory, outgoing, heldBack: leftOut }));
  }
  if (folders.length === 0) throw new Refusal('bad-input', 'There is no memory to export.');
  const bundle: Bundle = { kind: KIND, format: 1, folders };
  const fault = faultOf(bundle);
  if (fault) throw unfitBundle(fault);
  const token = tokenOf(folders.map(({ files }) => files.map(({ name, text }) => [name, hashOf(text)])));
  if (write) requireAsPreviewed(token, request.expect, 'so no bundle was written');
  if (write) await writeEncrypted(file, JSON.stringify(bundle, undefined, 1), await request.passphrase());
  return {
    title: `Export to ${file}`,
    folders: reports,
    changes: [],
    notes,
    unmatched: [],
    firstPush: false,
    token,
    written: write,
    ids: [],
  };
}

function sourcesOf(
  snapshot: Snapshot,
  local: LocalProjects,
  { projects, personal }: ExportChoices,
): { sources: { memory: Memory; root?: string }[]; notes: string[] } {
  const notes: string[] = [];
  const named = projects?.map((dir) => local.rootOf(snapshot.requireFolder(dir)));
  const current = (named ?? local.roots).flatMap((root) => {
    const memory = orRefusal(() => local.memoryOf(root));
    if (!(memory instanceof Refusal)) return { memory, root };
    if (named) throw memory;
    notes.push(`${root} is left out. ${memory.why}`);
    return [];
  });
  const stranded = named ? [] : snapshot.allMemory().map(({ memory, root }) => ({ memory: memory(), root }));
  const sources = [...(personal ? [{ memory: snapshot.personal }] : []), ...current, ...stranded];
  return { sources: firstOfEach(sources, ({ memory }) => realOf(snapshot.world, memory.dir)), notes };
}

function unique(wanted: string, taken: Set<string>): string {
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted}-${number}`;
  taken.add(name);
  return name;
}
