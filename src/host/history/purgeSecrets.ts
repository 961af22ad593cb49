import { join } from 'node:path';
import { Refusal } from '../../core/refusal';
import { count, firstInWords } from '../../core/text/figures';
import { type Allowed, findSecrets, withoutAllowed } from '../../core/text/secrets';
import type { Journal } from './journal';
import type { Purge } from './purge';
import { expectedIn, settleSeen } from './seen';

/** A shorter text would be found inside other words, and could not be told from them afterwards. */
const MIN_SECRET_UNITS = 6;
const MIN_QUOTED_UNITS = 4;
const MARK = '[purged]';

/** Without `given`, every secret that we recognise and that no followed file still holds. */
export function purgeOfSecrets(journal: Journal, allowed: Allowed, given?: string): Purge {
  if (given !== undefined && given.trim().length < MIN_SECRET_UNITS)
    throw new Refusal('bad-input', `Give the whole secret: it has to have at least ${MIN_SECRET_UNITS} characters.`);
  const entries = journal.entries('done');
  const current = new Map(
    expectedIn(journal, []).flatMap(({ folder, files }) =>
      [...files].map(([name, known]) => [join(folder, name), known] as const),
    ),
  );
  const sides = entries.flatMap(({ files }) =>
    files.flatMap(({ path, before, after, binary }) => [before, after].map((text) => ({ path, text, binary }))),
  );
  const binaries = new Set([...sides, ...current.values()].filter(({ binary }) => binary).map(({ text }) => text));
  const bytesAt = (hash: string | null): Buffer => {
    const bytes = (hash && journal.texts.raw(hash)) || Buffer.alloc(0);
    return binaries.has(hash) ? Buffer.from(bytes.toString(), 'base64') : bytes;
  };
  const found =
    given === undefined
      ? recognised(new Set([...sides, ...current.values()].map(({ text }) => text)), bytesAt, allowed)
      : [given.trim()];

  const holders = new Set<string>();
  const live = new Set<string>();
  for (const [path, { text }] of current) {
    const bytes = bytesAt(text);
    for (const secret of found.filter((one) => holds(bytes, one))) {
      holders.add(path);
      live.add(secret);
    }
  }
  const named = firstInWords([...holders], String);
  const stillThere = `Take it out of ${named} first, or the history would store it again.`;
  if (live.size > 0 && live.size === found.length)
    throw new Refusal(
      'conflict',
      `Nothing was purged: ${given === undefined ? 'every secret in the history' : 'that text'} is still in use. ${stillThere}`,
    );
  const secrets = found.filter((secret) => !live.has(secret)).sort((a, b) => b.length - a.length);
  const tainted = new Set(journal.texts.hashes().filter((hash) => secrets.some((one) => holds(bytesAt(hash), one))));
  const scrub = (text: string): string => secrets.reduce(withoutStartOf, text);
  const labelled = entries.filter(({ title }) => scrub(title) !== title).flatMap(({ files }) => files);

  return {
    summary: `Purge ${count(secrets.length, 'secret')} from ${count(tainted.size, 'version')} in the history`,
    paths: [...new Set([...sides.filter(({ text }) => tainted.has(text ?? '')), ...labelled].map(({ path }) => path))],
    notes: [
      `Those versions keep their other text, and read ${MARK} in its place.`,
      ...(live.size > 0 ? [`${count(live.size, 'secret is', 'secrets are')} still in use. ${stillThere}`] : []),
    ],
    async run(lock) {
      settleSeen(journal);
      const replacements = new Map<string | null, string>();
      for (const hash of tainted) {
        const clean = withoutSecrets(bytesAt(hash), secrets).toString(binaries.has(hash) ? 'base64' : 'utf8');
        replacements.set(hash, await journal.texts.put(clean));
      }
      const hit = entries.filter(({ files }) =>
        files.some(({ before, after }) => replacements.has(before) || replacements.has(after)),
      );
      const quoting = new Set(hit.flatMap(({ id, entriesOf = [] }) => [id, ...entriesOf]));
      for (const entry of entries) {
        const files = entry.files.map((file) => ({
          ...file,
          before: replacements.get(file.before) ?? file.before,
          after: replacements.get(file.after) ?? file.after,
        }));
        // An alert quotes the start of a line, which may be the start of the secret.
        const title = scrub(entry.title);
        if (quoting.has(entry.id) || title !== entry.title)
          journal.save('done', {
            ...entry,
            title,
            files,
            alerts: entry.alerts?.map((alert) => alert.replace(/: ".*/s, '.')),
          });
        await lock.check();
      }
      for (const hash of tainted) journal.texts.remove(hash);
      journal.collect();
    },
  };
}

/** A title may quote a line that was cut short, within the secret. */
function withoutStartOf(title: string, secret: string): string {
  const whole = title.replaceAll(secret, MARK);
  const [, text = '', closing = ''] = /^(.*?)(…?"*)$/s.exec(whole) ?? [];
  for (let at = 0; at <= text.length - MIN_QUOTED_UNITS; at++)
    if (secret.startsWith(text.slice(at))) return text.slice(0, at) + MARK + closing;
  return whole;
}

function recognised(
  hashes: ReadonlySet<string | null>,
  bytesAt: (hash: string | null) => Buffer,
  allowed: Allowed,
): string[] {
  const secrets = [...hashes].flatMap((hash) => {
    const text = bytesAt(hash).toString();
    return withoutAllowed(text, findSecrets(text), allowed).map(({ start, end }) => text.slice(start, end));
  });
  return [...new Set(secrets)].filter((secret) => !secret.includes(MARK));
}

/** A secret of several lines may be stored with either line end, and Windows may have saved it as UTF-16. */
function spellings(secret: string): [Buffer, Buffer][] {
  const texts = new Set(['\n', '\r\n'].map((eol) => secret.replace(/\r?\n/g, eol)));
  return [...texts].flatMap((text) =>
    (['utf8', 'utf16le'] as const).map((encoding): [Buffer, Buffer] => [
      Buffer.from(text, encoding),
      Buffer.from(MARK, encoding),
    ]),
  );
}

function holds(bytes: Buffer, secret: string): boolean {
  return spellings(secret).some(([spelling]) => bytes.includes(spelling));
}

function withoutSecrets(bytes: Buffer, secrets: readonly string[]): Buffer {
  const replaced = secrets
    .flatMap(spellings)
    .reduce(
      (rest, [secret, mark]) => rest.replaceAll(secret.toString('latin1'), mark.toString('latin1')),
      bytes.toString('latin1'),
    );
  return Buffer.from(replaced, 'latin1');
}
