import { isFile } from '../../model/world';
import type { Place } from '../place';

/** By their settings at the top of a project, the programs that copy one agent's files to the others and leave no notice in them. */
const TOOLS = {
  '.conformerc.toml': 'conforme',
  'syncai.json': 'SyncAI',
  'agentsmesh.yaml': 'AgentsMesh',
  'agentsync.json': 'agentsync',
  '.agentsync.json': 'agentsync',
  'agent-sync.yml': 'agent-sync',
};

/** A clause that names the program, if one keeps the project's files in step, and would undo a move of text between them. */
export function otherSyncIn({ world, root, scope }: Place): string | undefined {
  const tools = scope === 'project' ? Object.entries(TOOLS) : [];
  const found = tools.find(([settings]) => isFile(world, world.paths.child(root, settings)));
  return found && `${found[1]} keeps the agents' files in step, as set in ${found[0]}`;
}
