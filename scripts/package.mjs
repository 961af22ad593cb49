import { spawnSync } from 'node:child_process';
import { createVSIX } from '@vscode/vsce';
import { root, vsix } from './programs.mjs';
import { repositoryLinks } from './repository.mjs';

const git = (...args) => spawnSync('git', args, { cwd: root, encoding: 'utf8' }).stdout?.trim();
const links = repositoryLinks(process.env, git('remote', 'get-url', 'origin'), git('rev-parse', 'HEAD'));

await createVSIX({
  cwd: root,
  packagePath: vsix,
  dependencies: false,
  allowMissingRepository: true,
  rewriteRelativeLinks: links !== undefined,
  gitHubIssueLinking: false,
  gitLabIssueLinking: false,
  ...links,
});
if (!links) console.log("There is no remote on GitHub or GitLab, so the README's links will not work in a store.");
