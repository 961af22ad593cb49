import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Runs `use` with an empty folder, and removes the folder afterwards. */
export async function withScratch(use) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'ml-')));
  try {
    return await use(root);
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
