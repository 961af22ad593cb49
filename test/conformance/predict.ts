import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Lens } from '../../src/app/lens';
import { contextReport } from '../../src/app/reports';
import { comparisonReport } from '../../src/app/transcripts/comparison';
import { Disk } from '../../src/host/disk';
import { withScratch } from '../support/scratch';
import { expand, materialize, slug, storedText } from './caseFormat.mjs';
import { MANAGED } from './sandbox.mjs';

const CASES = join(import.meta.dirname, 'cases');

export const cases = readdirSync(CASES).map((name) => JSON.parse(readFileSync(join(CASES, name), 'utf8')));

/** Cases are recorded on a file system that lists names in byte order. */
class SortedDisk extends Disk {
  list(path) {
    const { entries, fault } = super.list(path);
    return { fault, entries: entries.toSorted((a, b) => Buffer.compare(Buffer.from(a.name), Buffer.from(b.name))) };
  }
}

/** Builds a case, and returns what Memory Lens says of it beside the `expect` that was recorded, in one form. */
export function predict(spec, recorded) {
  return withScratch((root) => {
    const { home, cwd, managed, env, args } = materialize(spec, root);
    const snapshot = new Lens().look(new SortedDisk(), { home, variables: env, managedDir: managed });
    const reads = (spec.touch ?? []).map((path) => snapshot.locateRead(cwd, join(root, path), cwd));
    const report = contextReport(snapshot, snapshot.context(cwd, args), reads);

    const relative = (path) => path.replace(`${root}/`, '');
    const slugged = (path) => expand(path, root);
    const entry = ({ path, kind, text, truncated, after }) => ({
      path: relative(path),
      kind,
      text: storedText(
        text.replaceAll(slug(join(root, spec.cwd)), `{{slug:${spec.cwd}}}`).replaceAll(root, '{{root}}'),
      ),
      ...(truncated && { truncated }),
      ...(after && { after: spec.touch[reads.indexOf(after)] }),
    });
    const entries = (list) => list.map((item) => ({ ...item, path: slugged(item.path) }));
    return {
      ours: {
        launch: report.launch.map(entry),
        onDemand: report.onDemand.map(entry),
        memoryDir: report.memoryDir && relative(report.memoryDir),
      },
      theirs: {
        launch: entries(recorded.launch),
        onDemand: entries(recorded.onDemand ?? []),
        memoryDir: recorded.memoryDir && slugged(recorded.memoryDir),
      },
    };
  });
}

/** Builds a case again where a run of it was, with that run's transcript. Returns the files that are not the same. */
export async function compareWith(spec, { root, transcript, transcriptPath }) {
  try {
    const { home, cwd, managed, env, args } = materialize(spec, root);
    mkdirSync(dirname(transcriptPath), { recursive: true });
    const rows = transcript.map((row) => `${JSON.stringify(row)}\n`).join('');
    writeFileSync(transcriptPath, rows.replaceAll(`"${MANAGED}/`, `"${managed}/`));
    const snapshot = new Lens().look(new SortedDisk(), { home, variables: env, managedDir: managed });
    const { files } = await comparisonReport(snapshot, cwd, args);
    return { compared: files.length, unlike: files.filter(({ verdict }) => verdict !== 'same') };
  } finally {
    rmSync(dirname(root), { recursive: true });
  }
}
