import { claudeCode } from '../../scripts/programs.mjs';

export function setup() {
  process.env.CLAUDE_BIN ??= claudeCode();
}
