import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Encrypter } from 'age-encryption';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { importMemory } from '../../src/app/sharing/importing';
import { Refusal } from '../../src/core/refusal';
import { mergeFolder } from '../../src/core/sharing/mergeFolder';
import { isPortable } from '../../src/core/sharing/names';
import { hashOf } from '../../src/host/hash';
import { effort } from '../support/effort';
import { textsIn } from '../support/machines';
import { lookAt } from '../support/memoryDisk';
import { withScratch } from '../support/scratch';
import { asAnswer, OWN, withFence } from './fence';
import { NOT_A_WINDOWS_FILE, noteText, pathName } from './names';

const seldom = (usual, odd) => fc.oneof({ arbitrary: usual, weight: 15 }, odd);
const loosely = (shape) => seldom(shape, fc.jsonValue({ maxDepth: 1 }));
const portable = pathName.filter(isPortable);
const file = fc.record({
  name: seldom(
    fc.oneof(
      portable,
      portable.map((name) => name.replace(/md$/, 'txt')),
    ),
    pathName,
  ),
  text: seldom(noteText, fc.constantFrom('\uD800', 7)),
  mode: seldom(fc.nat(0o777), fc.integer()),
  modified: seldom(fc.nat(), fc.double()),
});
const folder = fc.record(
  {
    name: seldom(fc.constantFrom('personal', 'personal', 'shop'), pathName),
    root: loosely(pathName.map((name) => `/nowhere/${name}`)),
    slug: seldom(fc.constant('-shop'), pathName),
    files: loosely(fc.array(file, { maxLength: 4 })),
  },
  { requiredKeys: ['name', 'files'] },
);
const bundle = fc.record({
  kind: loosely(fc.constant('memory-lens bundle')),
  format: loosely(fc.constantFrom(1, 2)),
  folders: loosely(fc.array(folder, { minLength: 1, maxLength: 2 })),
});

async function encrypted(value) {
  const encrypter = new Encrypter();
  encrypter.setPassphrase('open');
  encrypter.setScryptWorkFactor(1);
  return Buffer.from(await encrypter.encrypt(JSON.stringify(value)));
}

const importing = ({ look, home }, bytes) =>
  withScratch((scratch) => {
    const request = { start: home, file: join(scratch, 'b.age'), into: new Map(), passphrase: async () => 'open' };
    writeFileSync(request.file, bytes);
    return importMemory(look, { ...request, write: true }).catch(asAnswer);
  });

const linesOf = (texts) => texts.flatMap((text) => text.replaceAll('\uFEFF', '').split(/\r?\n/)).filter(Boolean);

test('a well-encrypted bundle is refused whole, or adds each file that it does not name as held back, and only there', () => {
  const property = fc.asyncProperty(bundle, (value) =>
    withFence(async (place) => {
      const before = place.outside();
      const report = await importing(place, await encrypted(value));
      const texts = textsIn(place.dir);
      expect(place.outside()).toEqual(before);
      if (report instanceof Refusal) return void expect(texts).toEqual(OWN);
      const held = report.folders.flatMap(({ heldBack }) => heldBack.map(({ name }) => name));
      const given = value.folders.flatMap(({ name, files }) => (name === 'personal' ? files : []));
      const due = [...Object.values(OWN), ...given.flatMap(({ name, text }) => (held.includes(name) ? [] : text))];
      expect(linesOf(Object.values(texts))).toEqual(expect.arrayContaining(linesOf(due)));
    }),
  );
  return fc.assert(property, effort(40));
});

test('a bundle with any byte changed, or cut off anywhere, is refused', () =>
  withFence(async (place) => {
    const files = [{ name: 'new.md', text: 'New.\n' }];
    const whole = await encrypted({ kind: 'memory-lens bundle', format: 1, folders: [{ name: 'personal', files }] });
    const property = fc.asyncProperty(fc.nat(whole.length - 1), fc.nat(255), async (at, bits) => {
      const bytes =
        bits === 0 ? whole.subarray(0, at) : whole.map((byte, other) => (other === at ? byte ^ bits : byte));
      expect(await importing(place, bytes)).toBeInstanceOf(Refusal);
    });
    await fc.assert(property, effort(40));
    expect(textsIn(place.dir)).toEqual(OWN);
  }));

test.each([
  ['win32', 'C:\\Users\\u'],
  ['darwin', '/Users/u'],
])('on %s, what comes in is written to plain files of the folder, and no two to one', (platform, home) => {
  const property = fc.property(fc.array(fc.tuple(portable, noteText), { maxLength: 6 }), (files) => {
    const { world, personal } = lookAt(
      { [`${home}/.memlens/memory/a.md`.replaceAll('/', home[2] === '\\' ? '\\' : '/')]: 'Mine.\n' },
      { platform, home },
    );
    const written = mergeFolder(world, personal, { texts: new Map(files), hash: hashOf }).plan.changes.map(
      ({ path }) => path,
    );
    expect(written.filter((path) => !world.paths.isBelow(personal.dir, path))).toEqual([]);
    expect(written.filter((path) => platform === 'win32' && NOT_A_WINDOWS_FILE.test(path))).toEqual([]);
    const folded = written.map((path) => path.normalize().toLowerCase());
    const clashes = (path, at) => folded.some((other, index) => index !== at && world.paths.contains(path, other));
    expect(folded.filter(clashes)).toEqual([]);
  });
  fc.assert(property, effort(150));
});
