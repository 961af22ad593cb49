import * as fs from 'node:fs';
import { dirname } from 'node:path';
import { Decrypter, Encrypter } from 'age-encryption';
import writeFileAtomic from 'write-file-atomic';
import { explain } from '../../core/model/skips';
import { Refusal } from '../../core/refusal';
import { badBundle, unfitBundle } from '../../core/sharing/bundle';
import { MAX_SHARED_BYTES, TOO_LARGE } from '../../core/sharing/limits';
import { attempt, refusal, typeOf, withFile } from '../files';
import { causeOf } from '../history/lock';

const VERSION_LINE = 'age-encryption.org/v1\n';

/** A backup is never overwritten. */
export function requireFree(path: string): void {
  if (fs.lstatSync(path, { throwIfNoEntry: false }))
    throw new Refusal('name-taken', `${path} already exists. Choose another name.`);
  if (!fs.existsSync(dirname(path))) throw new Refusal('bad-path', `${dirname(path)} does not exist.`);
}

export async function writeEncrypted(path: string, text: string, passphrase: string): Promise<void> {
  const encrypter = new Encrypter();
  encrypter.setPassphrase(passphrase);
  const bytes = await encrypter.encrypt(Buffer.from(text));
  if (bytes.length > MAX_SHARED_BYTES) throw unfitBundle(`would be ${TOO_LARGE}`);
  requireFree(path);
  await writeFileAtomic(path, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), { mode: 0o600 }).catch(
    (error: unknown) => {
      throw new Refusal('write-failed', `${causeOf(error)}, so no bundle was written.`);
    },
  );
}

/** What can be refused without the passphrase is refused before it is asked for. */
export async function readEncrypted(path: string, ask: () => Promise<string>): Promise<string> {
  const bytes = attempt(() =>
    withFile(path, (descriptor) => {
      const stats = fs.fstatSync(descriptor);
      return refusal(typeOf(stats), stats.size, MAX_SHARED_BYTES) ?? fs.readFileSync(descriptor);
    }),
  );
  if (bytes === 'missing') throw badBundle(path, 'does not exist');
  if (bytes === 'too-large') throw badBundle(path, `is ${TOO_LARGE}`);
  if (typeof bytes === 'string') throw badBundle(path, `cannot be read: ${explain({ code: bytes })}`);
  const start = bytes.toString('latin1', 0, 1000);
  const damaged = badBundle(path, 'is cut off or damaged. Copy it again');
  if (!start.startsWith(VERSION_LINE))
    throw VERSION_LINE.startsWith(start) ? damaged : badBundle(path, 'is no binary file in the age format');
  if (/^-> (?!scrypt )\S+ /m.test(start.split('\n---')[0] ?? ''))
    throw badBundle(path, 'is encrypted to a key, and not with a passphrase');
  const decrypter = new Decrypter();
  decrypter.addPassphrase(await ask());
  return decrypter.decrypt(bytes, 'text').catch(({ message }: Error) => {
    if (message.includes('work factor'))
      throw badBundle(path, 'asks for more work to open it than a passphrase is allowed');
    throw message.includes('no identity matched') ? badBundle(path, 'does not open with this passphrase') : damaged;
  });
}
