// A real agent runs the hooks, servers and extensions that a repository names. So of a stranger's repository it is given the
// instructions alone: whatever is not known to be text for the model goes, under any name and behind any link.
import { existsSync, readdirSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { geminiReadsShared } from './starts.mjs';

const AGENT_FOLDERS = ['.claude', '.codex', '.gemini', '.agents'];
const MARKDOWN = /\.md$/i;

/** `root` is a real path. Its `.git` is the benchmark's own. */
export function disarm(root) {
  const readsShared = geminiReadsShared(root);
  const paths = pathsBelow(root);
  for (const path of paths.filter((one) => !isHarmless(root, one))) rmSync(path, { force: true });
  // The front matter of a subagent or a skill can name hooks and servers too.
  for (const folder of AGENT_FOLDERS.map((name) => join(root, name)).filter(existsSync))
    for (const name of readdirSync(folder).filter((one) => one !== 'rules' && !MARKDOWN.test(one)))
      rmSync(join(folder, name), { recursive: true, force: true });
  if (readsShared && existsSync(join(root, '.gemini')))
    writeFileSync(join(root, '.gemini/settings.json'), JSON.stringify({ context: { fileName: ['AGENTS.md'] } }));
}

/** Files and links. No link is followed. */
function pathsBelow(root, folder = root) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    return path === join(root, '.git') ? [] : entry.isDirectory() ? pathsBelow(root, path) : path;
  });
}

function isHarmless(root, path) {
  const real = existsSync(path) ? realpathSync(path) : '';
  if (!real.startsWith(`${root}/`) || `${real}/`.startsWith(`${root}/.git/`)) return false;
  return statSync(real).isDirectory() || (MARKDOWN.test(path) && MARKDOWN.test(real));
}
