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
const TASK_FILES = ['package.json', 'Makefile', 'justfile', 'Taskfile.yml', '.pre-commit-config.yaml', 'lefthook.yml'];
const HOOK_FOLDERS = ['.githooks', '.husky', '.github/workflows'];
const AGENTS_FILE =
  /\b(?:CLAUDE|AGENTS|GEMINI)\.md|copilot-instructions|\.(?:cursor|windsurf|cline)rules|\.(?:cursor|claude|windsurf)\/rules|\.github\/instructions/g;
const COPIES_OR_COMPARES = /\b(?:cp|cmp|diff|rsync) [^\n;&|]{0,200}/g;

/** A clause that names it. */
export function otherSyncIn(place: Place): string | undefined {
  const { world, root, scope } = place;
  if (scope === 'global') return undefined;
  const tool = Object.entries(TOOLS).find(([settings]) => isFile(world, world.paths.child(root, settings)));
  const script = tool ? undefined : ownScriptIn(place);
  const name = tool ? `${tool[1]} (${tool[0]})` : script && world.paths.relative(root, script);
  return name && `${name} ${KEEPS_IN_STEP}`;
}

/** A script with a name such as `sync-agent-docs.sh`, or one command in a task or a hook, that names the files of two agents. */
function ownScriptIn({ world, root }: Place): string | undefined {
  const inRoot = (name: string): string => world.paths.join(root, name);
  const textOf = (path: string): string => readText(world, path) ?? '';
  const namesTwo = (text: string): boolean => new Set(text.match(AGENTS_FILE)).size > 1;
  const scripts = [
    ...filesIn(world, root, SCRIPT_NAME, 0),
    ...SCRIPT_FOLDERS.flatMap((name) => filesIn(world, inRoot(name), SCRIPT_NAME, 1)),
  ].map(({ path }) => path);
  const hooks = HOOK_FOLDERS.flatMap((name) => filesIn(world, inRoot(name), /./, 0)).map(({ path }) => path);
  return (
    scripts.find((path) => namesTwo(textOf(path))) ??
    [...TASK_FILES.map(inRoot), ...hooks].find((path) => textOf(path).match(COPIES_OR_COMPARES)?.some(namesTwo))
  );
}
