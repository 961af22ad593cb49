// Finds what keeps a project's instruction files in step already, without a notice in them.
// It would undo a move of text between them, or copy an import over that text.
import { isFile, readText } from '../../model/world';
import { filesIn } from '../hosts/reading';
import type { Place } from '../place';

export const KEEPS_IN_STEP = "keeps the agents' files in step";

/** By their settings at the top of a project. */
const TOOLS = {
  '.conformerc.toml': 'conforme',
  'syncai.json': 'SyncAI',
  'agentsmesh.yaml': 'AgentsMesh',
  'agentsync.json': 'agentsync',
  '.agentsync.json': 'agentsync',
  'agent-sync.yml': 'agent-sync',
};

const SCRIPT_FOLDERS = ['scripts', 'script', 'tools', 'bin', 'hack', '.github/scripts'];
const SCRIPT_NAME =
  /^(?=.*(?:sync|mirror|parity|drift|\bgen|build|render))(?=.*(?:agent|claude|rules|instruction|cursor|copilot|(?<![a-z])(?:ai|llm)(?![a-z])))[^.]*(?:\.(?:sh|bash|ps1|py|rb|[cm]?[jt]s))?$/i;
const TASK_FILE = /^(?:package\.json|makefile|justfile|(?:taskfile|lefthook|\.pre-commit-config)\.ya?ml)$/i;
const HOOK_FOLDERS = ['.githooks', '.husky', '.github/workflows'];
const AGENTS_FILE =
  /\b(?:CLAUDE|AGENTS|GEMINI)\.md|copilot-instructions|\.(?:cursor|windsurf|cline)rules|\.(?:cursor|claude|windsurf)\/rules|\.github\/instructions/g;
const COPIES_OR_COMPARES = /\b(?:cp|cmp|diff|rsync) [^\n;&|]{0,200}/g;

/** A clause that names it. */
export function otherSyncIn(place: Place): string | undefined {
  const name = place.scope === 'project' ? (toolIn(place) ?? scriptIn(place) ?? commandIn(place)) : undefined;
  return name && `${name} ${KEEPS_IN_STEP}`;
}

function toolIn({ world, root }: Place): string | undefined {
  const tool = Object.entries(TOOLS).find(([settings]) => isFile(world, world.paths.child(root, settings)));
  return tool && `${tool[1]} (${tool[0]})`;
}

/** One with a name such as `sync-agent-docs.sh`. */
function scriptIn({ world, root }: Place): string | undefined {
  const script = [
    ...filesIn(world, root, SCRIPT_NAME, 0),
    ...SCRIPT_FOLDERS.flatMap((name) => filesIn(world, world.paths.join(root, name), SCRIPT_NAME, 1)),
  ].find(({ path }) => namesTwoFiles(readText(world, path) ?? ''));
  return script && world.paths.relative(root, script.path);
}

function commandIn({ world, root }: Place): string | undefined {
  const file = [
    ...filesIn(world, root, TASK_FILE, 0),
    ...HOOK_FOLDERS.flatMap((name) => filesIn(world, world.paths.join(root, name), /./, 0)),
  ].find(({ path }) => readText(world, path)?.match(COPIES_OR_COMPARES)?.some(namesTwoFiles));
  return file && `a command in ${world.paths.relative(root, file.path)}`;
}

function namesTwoFiles(text: string): boolean {
  return new Set(text.match(AGENTS_FILE)).size > 1;
}
