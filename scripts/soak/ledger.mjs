import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MARK, stemOfMark } from './notes.mjs';

/** What each actor has been told is written, what it has asked to have deleted, and what has gone wrong. */
export class Ledger {
  /** By mark, who wrote it and when. */
  written = new Map();
  /** Marks, and the stems of whole notes. */
  doomed = new Set();
  counts = new Map();
  faults = [];

  count(what) {
    this.counts.set(what, (this.counts.get(what) ?? 0) + 1);
  }

  acknowledge(by, marks) {
    for (const mark of marks) this.written.set(mark, `${by} at ${new Date().toISOString()}`);
  }

  /** Each mark has to be in a Markdown file, or else be deleted on purpose and in a text that a change names. */
  audit(home) {
    const history = join(home, '.memlens', 'history');
    const paths = readdirSync(home, { recursive: true }).map((name) => join(home, name));
    const marksIn = (files) => new Set(files.flatMap((path) => readFileSync(path, 'utf8').match(MARK) ?? []));
    const changes = paths
      .filter((path) => path.startsWith(join(history, 'done')) && path.endsWith('.json'))
      .map((path) => JSON.parse(readFileSync(path, 'utf8')));
    const hashes = changes.flatMap(({ files }) => files.flatMap(({ before, after }) => [before, after]));
    // Only the windows pin.
    if (!changes.some(({ title }) => title.startsWith('Pin '))) this.faults.push('No window has made a change.');
    const onDisk = marksIn(paths.filter((path) => path.endsWith('.md')));
    const inHistory = marksIn([...new Set(hashes)].flatMap((hash) => (hash ? join(history, 'texts', hash) : [])));

    const gone = [...this.written].filter(([mark]) => !onDisk.has(mark));
    for (const [mark, by] of gone) {
      const isDoomed = this.doomed.has(mark) || this.doomed.has(stemOfMark(mark));
      if (!inHistory.has(mark)) this.faults.push(`${mark}, by ${by}, is neither on disk nor in the history.`);
      else if (!isDoomed) this.faults.push(`${mark}, by ${by}, is only in the history, and nobody has deleted it.`);
    }
    for (const path of paths.filter((one) =>
      /\d\.memlens$|-back\.memlens$|\/(?:pending|staging)\/\d+\.json$/.test(one),
    ))
      this.faults.push(`${path} is left of an interrupted change.`);
    return `${this.written.size} marks were acknowledged, and ${gone.length} of them are no longer on disk. The history has ${changes.length} changes.`;
  }
}
