import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from 'vitest';
import { startServer } from '../../scripts/server.mjs';
import { slug } from '../conformance/caseFormat.mjs';
import { withScratch } from './scratch';

/** Runs the built server on `opened` in a scratch home that `prepare` has filled. */
export function withServer(prepare, use, { opened = 'app', ...options } = {}) {
  return withScratch(async (home) => {
    const project = join(home, 'app');
    const memory = join(home, '.claude', 'projects', slug(project), 'memory');
    mkdirSync(project);
    prepare({ home, project, memory });
    const published = new Map();
    const { connection, stop } = await startServer(
      home,
      join(home, opened),
      {
        'textDocument/publishDiagnostics': ({ uri, diagnostics }) => published.set(uri, diagnostics),
      },
      options,
    );
    try {
      await connection.sendRequest('memoryLens/projects', {});
      const codesOf = (path) =>
        expect.poll(() => (published.get(pathToFileURL(path).href) ?? []).map(({ code }) => code), { timeout: 20_000 });
      await use({ home, project, memory, connection, codesOf });
    } finally {
      await stop();
    }
  });
}
