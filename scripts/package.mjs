import { createVSIX } from '@vscode/vsce';
import { root, vsix } from './programs.mjs';

await createVSIX({
  cwd: root,
  packagePath: vsix,
  dependencies: false,
  allowMissingRepository: true,
  rewriteRelativeLinks: false,
});
