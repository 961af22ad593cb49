// How a text shows that it is about one agent.
import { proseKey, withPlainSpaces } from './likeness';

interface Names {
  /** What the agent is called. */
  readonly name: string;
  /** Its folders and files, which any agent may work on. */
  readonly places: string;
  /** Its tools and commands, which no other agent has. */
  readonly tools?: string;
}

/** By the id of the host. */
const AGENTS: Readonly<Record<string, Names>> = {
  'claude-code': {
    name: '(?:Claude|CLAUDE)(?: Code)?(?: \\(claude\\.ai/code\\))?',
    places: '\\.claude(?![\\w-])|CLAUDE\\.local',
    tools:
      'CLAUDE_CODE|noreply@anthropic|`claude[ `]|^claude |\\b(?:TodoWrite|AskUserQuestion|WebFetch|ExitPlanMode|subagent_type|ultrathink|mcp__\\w)|\\b(?:Task|Bash|Read|Edit|Write|Glob|Grep|Skill)`? tool|\\b(?:Task|Explore)`? (?:sub-?)?agent|[\\s`]/(?:compact|clear)\\b(?!/)',
  },
  codex: { name: '(?:OpenAI )?Codex(?: CLI)?', places: '\\.codex\\b', tools: '`codex[ `]|\\bapply_patch\\b' },
  'gemini-cli': {
    name: '(?:Google )?(?:Gemini|GEMINI|Antigravity)(?: CLI| Code Assist)?',
    places: '\\.gemini\\b',
    tools:
      '`gemini[ `]|^gemini |\\b(?:run_shell_command|save_memory|read_many_files|google_web_search)\\b|`(?:replace|write_file)` (?:call|tool)',
  },
  copilot: { name: '(?:GitHub )?Copilot(?: CLI| Chat)?', places: '\\.github/(?:instructions|prompts|chatmodes)\\b' },
  cursor: { name: 'Cursor(?: IDE| AI)?', places: '\\.cursor/|\\w\\.mdc\\b' },
  windsurf: { name: '(?:Windsurf|Cascade)', places: '\\.windsurf/' },
  cline: { name: 'Cline', places: '\\.clinerules/' },
  kiro: { name: 'Kiro', places: '\\.kiro/steering\\b' },
  'roo-code': { name: 'Roo(?: Code)?', places: '\\.roo/' },
  opencode: { name: 'OpenCode', places: '\\.opencode\\b' },
};

/** A project that calls a model names it too, and "Cursor pagination" is about no agent. */
const NO_AGENT =
  '(?![\\w/]|-(?![Ss]pecific|[Oo]nly)|\\.\\w| (?:API|SDK|Agent SDK|[Mm]odels?|Desktop|Opus|Sonnet|Haiku|Pro|Flash|\\d|pagination|position|deletes?|[Ii]ntegration)\\b| ?(?:モデル|模型|모델))';
/** A longer passage that names an agent's folder or tool does so in passing. */
const MAX_UNITS_FOR_THINGS = 300;
const ANY_AGENT = '(?:(?:the|an?|any|all) )?(?:(?:ai|llm) )?(?:coding )?(?:agents?|assistants?)';
const FILE_NAMES =
  '(?<![\\w/])(?:(?:CLAUDE|GEMINI|AGENTS)\\.md|\\.(?:cursor|windsurf|cline)rules(?!/)|(?:\\.github/)?copilot-instructions\\.md)';

const FOLDERS = /(?<![\w/])\.(?:claude|codex|gemini|agents?|cursor|windsurf|opencode)(?=\/)/gi;
/** A search and replace of an agent's name also hits the paths that have it. */
const IN_PATH = /(?<![\w-])(?:claude(?:-code)?|codex|gemini)(?=\/|-[\w-]+\.md\b)/gi;

const nameOf = (ids: readonly string[]): string =>
  `(?<![\\w./-])(?:${ids.map((id) => AGENTS[id]?.name ?? '(?!)').join('|')})${NO_AGENT}`;
const PATTERNS = new Map(
  Object.entries(AGENTS).map(([id, { places, tools = '(?!)' }]) => [
    id,
    {
      name: new RegExp(nameOf([id]), 'g'),
      things: new RegExp(`${places}|${tools}`, 'm'),
      tools: new RegExp(tools, 'm'),
      inKey: new RegExp(`${FILE_NAMES}|${nameOf([id])}|\\b${ANY_AGENT}\\b`, 'gi'),
    },
  ]),
);
const ANY_NAME = new RegExp(nameOf(Object.keys(AGENTS)));
const NAMES = new RegExp(`${ANY_NAME.source}(?: / ${ANY_NAME.source})*`, 'gi');
const IN_LABEL = new RegExp(ANY_NAME, 'i');
const ANY_IN_KEY = new RegExp(`${FILE_NAMES}|${nameOf(Object.keys(AGENTS))}|\\b${ANY_AGENT}\\b`, 'gi');

/** The ids of the hosts that a text is about. */
export function agentsIn(written: string): string[] {
  const text = withPlainSpaces(written);
  const isShort = text.length <= MAX_UNITS_FOR_THINGS;
  return [...PATTERNS].flatMap(([id, { name, things }]) =>
    text.search(name) >= 0 || (isShort && things.test(text)) ? id : [],
  );
}

/** A key with a mark in place of the name of one host or its file, or without `host`, of any. */
export function namelessKey(key: string, host?: string): string {
  return key.replace(PATTERNS.get(host ?? '')?.inKey ?? ANY_IN_KEY, '§').replace(/§(?: \/ §)+/g, '§');
}

/** Whether one text is the other with another agent's folder, and perhaps its name, put in. */
export function differInAgent(a: string, b: string): boolean {
  return pathsIn(a) !== pathsIn(b) && placelessKey(a) === placelessKey(b);
}

/** A key with a mark in place of each agent's name and folder. */
export function placelessKey(text: string): string {
  return namelessKey(proseKey(text.replace(FOLDERS, '§').replace(IN_PATH, '§')));
}

function pathsIn(text: string): string {
  return [FOLDERS, IN_PATH].flatMap((pattern) => text.match(pattern) ?? []).join();
}

/** Whether a text is about an agent for no other reason than a path in its folder. */
export function namesOnlyFolder(text: string): boolean {
  return agentsIn(text).length > 0 && agentsIn(text.replace(FOLDERS, '')).length === 0;
}

/** Whether a text names a tool or a command of one agent's. One that gives each agent its own is for them all. */
export function namesOwnTool(written: string): boolean {
  const text = withPlainSpaces(written);
  return [...PATTERNS.values()].filter(({ tools }) => tools.test(text)).length === 1;
}

export function namesAgentFolder(text: string): boolean {
  return text.search(FOLDERS) >= 0;
}

export function namesInstructionFile(text: string): boolean {
  return new RegExp(FILE_NAMES).test(text);
}

export function namesAnyAgent(text: string): boolean {
  return ANY_NAME.test(text);
}

/** A label is short, and may be written in any letter case. */
export function labelNamesAgent(label: string): boolean {
  return IN_LABEL.test(withPlainSpaces(label));
}

/** The text `shared` with both names wherever its copy has another agent's. Undefined if there is no such place. */
export function withBothNames(shared: string, copy: string): string | undefined {
  const [theirs, ours] = [shared, copy].map((text) => text.match(NAMES) ?? []);
  if (!ours?.length || ours.length !== theirs?.length) return undefined;
  if (namelessKey(proseKey(shared)) !== namelessKey(proseKey(copy))) return undefined;
  let at = 0;
  // A slash fits any language, and any place in a sentence.
  const joined = shared.replace(NAMES, (names) => {
    const own = ours[at++] ?? '';
    return names.toLowerCase().includes(own.toLowerCase()) || own.includes(names) ? names : `${names} / ${own}`;
  });
  return joined === shared ? undefined : joined;
}

/** For a passage that each copy had with its own agent's name. */
export function forAnyAgent(text: string, host: string): string {
  const name = PATTERNS.get(host)?.name;
  const isHeading = /^#/.test(text);
  const neutral = (_: string, at: number): string => {
    const before = text.slice(0, at);
    if (isHeading) return /\b(?:for|to|with) $/i.test(before) ? 'Agents' : 'Agent';
    return /(?:^[^\p{L}]*|[.!?]\s+)$/u.test(before) ? 'The agent' : 'the agent';
  };
  return name ? text.replace(name, neutral).replace(/\b(agent) agent\b/i, '$1') : text;
}
