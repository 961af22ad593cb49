import { claudeCode } from '../../scripts/programs.mjs';
import { COMMANDS } from './hosts/programs.mjs';

export function setup() {
  process.env.CLAUDE_BIN ??= claudeCode();
  for (const install of Object.values(COMMANDS)) install();
}
