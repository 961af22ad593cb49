// claude.mjs MEMORY_DIR: writes as Claude Code does, with no lock, and tells its parent of each mark that it has written.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { chance } from './chance.mjs';
import { entryText, markFor, notesIn, noteText, stemOf, USUAL_NOTES } from './notes.mjs';

/** Text that is deleted before any look has seen it is in no history, and nothing promises that. */
const SEEN_MILLISECONDS = 30_000;

const dir = process.argv[2];
const index = join(dir, 'MEMORY.md');
const { pick, pause } = chance('claude');
let notes = 0;

const versionOf = (path) => {
  const { ino, size, mtimeMs } = fs.statSync(path);
  return `${ino} ${size} ${mtimeMs}`;
};

/** As the Edit tool: a whole new file, unless the old one has changed since it was read. */
function replace(path, change) {
  const [version, temporary] = [versionOf(path), `${path}.tmp.${process.pid}`];
  fs.writeFileSync(temporary, change(fs.readFileSync(path, 'utf8')));
  try {
    if (versionOf(path) !== version) return false;
    fs.renameSync(temporary, path);
    return true;
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}

function add() {
  const stem = `c${++notes}`;
  const [inNote, inEntry] = [markFor(stem), markFor(stem)];
  fs.writeFileSync(join(dir, `${stem}.md`), noteText(stem, inNote));
  if (notes % 2 === 0) fs.appendFileSync(index, entryText(stem, inEntry));
  else if (!replace(index, (text) => text + entryText(stem, inEntry))) return { written: [inNote] };
  return { written: [inNote, inEntry] };
}

function append(name) {
  const mark = markFor(stemOf(name));
  fs.appendFileSync(join(dir, name), `${mark}\n`);
  return { written: [mark] };
}

function edit(name) {
  const mark = markFor(stemOf(name));
  return { written: replace(join(dir, name), (text) => `${text}${mark}\n`) ? [mark] : [] };
}

function remove(name) {
  if (Date.now() - fs.statSync(join(dir, name)).ctimeMs < SEEN_MILLISECONDS) return undefined;
  process.send({ doomed: stemOf(name) });
  fs.rmSync(join(dir, name));
  const isOther = (line) => !line.includes(`](${name})`);
  replace(index, (text) => text.split('\n').filter(isOther).join('\n'));
  return {};
}

let isWanted = true;
process.once('message', () => {
  isWanted = false;
});
while (isWanted) {
  const names = notesIn(dir);
  const act = pick([add, append, edit, ...(names.length > USUAL_NOTES ? [remove, remove, remove] : [add])]);
  try {
    const done = act(pick(names));
    if (done) process.send({ act: act.name, ...done });
  } catch (error) {
    // Another actor has just renamed or deleted that note.
    if (error.code !== 'ENOENT') throw error;
  }
  await pause(50, 1200);
}
process.send({}, () => process.disconnect());
