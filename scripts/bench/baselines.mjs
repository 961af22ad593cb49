// The programs that we are timed against. Run by itself, this installs them, which the benchmark has no network for.
import { fromNpm } from '../programs.mjs';

export const claudelint = fromNpm('claude-code-lint', '0.5.0', 'claude-code-lint/bin/claudelint');
export const rulesync = fromNpm('rulesync', '17.0.0', 'rulesync/dist/cli/index.js');
