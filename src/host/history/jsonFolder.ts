import * as fs from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import writeFileAtomic from 'write-file-atomic';
import { remember } from '../../core/lists';
import { requireKnownFormat } from '../../core/storedFormat';
import { attempt, namesIn, signatureOf } from '../files';

/** By path, for as long as the process runs. Files are replaced whole, which gives each a new signature. */
const parsed = new Map<string, Map<string, { readonly signature: string; readonly value: unknown }>>();

/** A folder of small JSON files, in which a damaged one costs only itself. One of a later format is refused. */
export class JsonFolder<T> {
  constructor(
    readonly dir: string,
    private readonly schema: v.GenericSchema<unknown, T>,
  ) {}

  names(): string[] {
    return namesIn(this.dir).flatMap((name) => /^\w+(?=\.json$)/.exec(name) ?? []);
  }

  get(name: string): T | undefined {
    const known = remember(parsed, this.dir, () => new Map());
    const stats = attempt(() => fs.statSync(this.pathOf(name), { throwIfNoEntry: false }));
    if (typeof stats !== 'object') return undefined;
    if (known.get(name)?.signature !== signatureOf(stats)) {
      const stored: unknown = attempt(() => JSON.parse(this.raw(name).trim()));
      requireKnownFormat(this.pathOf(name), stored);
      const { success, output } = v.safeParse(this.schema, stored);
      known.set(name, { signature: signatureOf(stats), value: success ? output : undefined });
    }
    return known.get(name)?.value as T | undefined;
  }

  raw(name: string): string {
    return attempt(() => fs.readFileSync(this.pathOf(name), 'utf8'));
  }

  put(name: string, value: T, { durable = true } = {}): void {
    writeFileAtomic.sync(this.pathOf(name), `${JSON.stringify(value, undefined, 2)}\n`, {
      mode: 0o600,
      fsync: durable,
    });
    parsed.get(this.dir)?.delete(name);
    if (durable) flushFolder(this.dir);
  }

  remove(name: string): void {
    fs.rmSync(this.pathOf(name), { force: true });
    parsed.get(this.dir)?.delete(name);
  }

  pathOf(name: string): string {
    return join(this.dir, `${name}.json`);
  }
}

/** Makes the names in a folder outlast a power cut. Windows cannot open a folder, and does not need to. */
export function flushFolder(folder: string): void {
  attempt(() => {
    const descriptor = fs.openSync(folder, 'r');
    try {
      fs.fsyncSync(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
  });
}
