// npm runs this before it packs the package, and when it installs it from git.
import './with-deps.mjs';

await import('./build.mjs');
