import path from 'node:path';
import { between, fresh, pick, random, times } from './chance.mjs';
import { fact, fill, hook, kebab, prose, rule, upper } from './text.mjs';

function note(bytes) {
  const title = fresh(() => upper(fill('{thing} {aspect}')));
  const type = pick(['user', 'feedback', 'feedback', 'project', 'project', 'project', 'reference']);
  const reason =
    type === 'feedback' || type === 'project' ? `\n**Why:** ${fact()}\n\n**How to apply:** ${rule()}\n` : '';
  const description = fresh(() => fill(`Notes on ${title.toLowerCase()} {when}, agreed with {team}`));
  const text = `---\nname: ${kebab(title)}\ndescription: ${description}\ntype: ${type}\n---\n\n${prose(bytes)}\n${reason}`;
  return { title, file: `${kebab(title)}.md`, text };
}

export function writeMemory(out, project, folder, { notes: count, noteBytes = 600, fault }) {
  const index = path.join(folder, 'MEMORY.md');
  const notes = times(count, () => note(noteBytes * (0.2 + 1.3 * random())));
  const entry = ({ title, file }) =>
    `- [${title}](${file}) — ${hook()}${fault === 'index-over-bytes' ? `. ${fact()} ${fact()} ${fact()}` : ''}`;
  const lines = notes.map(entry);
  if (fault === 'orphan-note') {
    const at = between(0, count - 1);
    lines.splice(at, 1);
    out.plant(fault, project, path.join(folder, notes[at].file));
  }
  if (fault === 'dead-index-link') {
    const at = between(0, count - 1);
    const missing = note(0);
    lines.splice(at, 0, entry(missing));
    out.plant(fault, project, index, { line: at + 1, target: missing.file });
  }
  const text = `${lines.join('\n')}\n`;
  const size = { lines: lines.length, bytes: Buffer.byteLength(text), characters: text.length };
  // Sizes keep clear of the limit, so the answer is the same for 25,000 or 25,600, in bytes or characters.
  const linesRight = size.lines > 200 === (fault === 'index-over-lines');
  const bytesRight = fault === 'index-over-bytes' ? size.characters > 26_000 : size.bytes < 24_900;
  if (!linesRight || !bytesRight)
    throw new Error(`${index} has an unplanned size; use another seed: ${JSON.stringify(size)}`);
  if (fault?.startsWith('index-over')) out.plant(fault, project, index, size);
  const bytes = notes.reduce(
    (sum, { file, text }) => sum + out.write(path.join(folder, file), text),
    out.write(index, text),
  );
  out.totals.notes += count;
  out.totals.memoryBytes += bytes;
  return bytes;
}
