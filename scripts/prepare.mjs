// npm runs this after an install in a clone, and before it packs the package, as it does to install it from git.
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './programs.mjs';

const { _PACOTE_NO_PREPARE_: isGitInstall, npm_config_global_prefix: prefix = '', npm_package_name = '' } = process.env;
const target = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', npm_package_name);

if (isGitInstall && existsSync(target) && realpathSync(target) === realpathSync(root)) {
  // `npm install -g GIT_URL` hands -g down to the install that should fetch our build tools. That one instead replaces
  // the package's folder with a link to this temporary clone, and the package would be deleted with the clone.
  // npm runs this script once more to pack the clone.
  unlinkSync(target);
  mkdirSync(target);
} else {
  await import('./with-deps.mjs');
  await import('./build.mjs');
}
