// What each agent gets at the start of a conversation at the top of a repository. This is written from the agents'
// observed rules and shares no code with Memory Lens, so that it can catch what the product's own model gets wrong.
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

const CODEX_BYTES = 32_768;
const HEADER = /^\uFEFF?---[ \t]*\r?\n([\s\S]*?)---/;

const isFile = (path) => existsSync(path) && statSync(path).isFile();
const read = (path) => readFileSync(path, 'utf8');
const headerOf = (path) => HEADER.exec(read(path))?.[1] ?? '';
const withoutCode = (text) => text.replace(/(`+)[\s\S]*?\1/g, ' ');

/** How each agent finds the paths after an `@`. */
const IMPORTS = {
  claude: (text) =>
    [...withoutCode(text).matchAll(/(?:^|[\s*])@([\w./-]+?\.\w+)(?=[.,;:!?)*]*(?:\s|$))/g)]
      .map((m) => m[1])
      .filter((name) => !name.endsWith('.mdc')),
  copilot: (text) =>
    [...withoutCode(text).matchAll(/(?:^|\s)@([\w./-]+?\.\w+)(?=[.,;:!?)]*(?:\s|$))/g)].map((m) => m[1]),
  gemini: (text) => [...withoutCode(text).matchAll(/(?:^|[ \t\r\n])@([./A-Za-z]\S*)/g)].map((m) => m[1]),
};

/** Gemini CLI ignores the older setting `contextFileName`. */
export function geminiReadsShared(root) {
  const path = join(root, '.gemini/settings.json');
  return isFile(path) && /"fileName"\s*:[^}:]*"AGENTS\.md"/.test(read(path));
}

/** The texts that each agent gets, for the agents that the repository has files for, and for those in `also`. */
export function startsIn(root, also = []) {
  const named = (...names) => names.map((name) => join(root, name)).filter(isFile);
  const has = (...names) => names.some((name) => existsSync(join(root, name)));
  const inFolder = (folder, ending, isAlways) =>
    has(folder) && !isFile(join(root, folder))
      ? readdirSync(join(root, folder), { recursive: true })
          .map((name) => join(root, folder, name))
          .filter((path) => path.endsWith(ending) && isFile(path) && isAlways(headerOf(path)))
      : [];
  const claudeRules = inFolder('.claude/rules', '.md', (header) => !/^paths:/m.test(header));
  const agents = {
    'claude-code': [
      has('CLAUDE.md', '.claude'),
      () => {
        const own = named('CLAUDE.md', '.claude/CLAUDE.md');
        const files = withImports([...(own.length > 0 ? own : named('AGENTS.md')), ...claudeRules], IMPORTS.claude);
        return distinct(files).map((path) =>
          read(path)
            .replace(HEADER, '')
            .replace(/^<!--[\s\S]*?-->/gm, ''),
        );
      },
    ],
    codex: [
      has('AGENTS.md', '.codex'),
      () =>
        named('AGENTS.override.md', 'AGENTS.md')
          .slice(0, 1)
          .map((path) => readFileSync(path).subarray(0, CODEX_BYTES).toString()),
    ],
    'gemini-cli': [
      has('GEMINI.md', '.gemini'),
      () => {
        const readsShared = geminiReadsShared(root);
        return withImports(distinct(named('GEMINI.md', ...(readsShared ? ['AGENTS.md'] : []))), IMPORTS.gemini).map(
          read,
        );
      },
    ],
    copilot: [
      has('.github/copilot-instructions.md', '.github/instructions'),
      () => {
        // Files with the very same text arrive once.
        const main = [
          ...new Map(
            named('GEMINI.md', '.github/copilot-instructions.md', 'CLAUDE.md', 'AGENTS.md').map((path) => [
              read(path),
              path,
            ]),
          ).values(),
        ];
        const imported = main
          .filter((path) => !path.endsWith('GEMINI.md'))
          .flatMap((path) => withImports([path], IMPORTS.copilot).slice(1));
        const always = inFolder('.github/instructions', '.instructions.md', (header) =>
          /^applyTo: *['"]?\*\*(?:\/\*)?['"]?\s*$/m.test(header),
        );
        return [...main, ...imported, ...claudeRules, ...always].map(read);
      },
    ],
    cursor: [
      has('.cursor', '.cursorrules'),
      () =>
        [
          ...named('AGENTS.md', 'CLAUDE.md', '.cursorrules'),
          ...inFolder('.cursor/rules', '.mdc', (header) => /^alwaysApply: *true/m.test(header)),
        ].map(read),
    ],
    windsurf: [
      has('.windsurf', '.windsurfrules'),
      () =>
        [
          ...named('AGENTS.md', '.windsurfrules'),
          ...inFolder('.windsurf/rules', '.md', (header) => !/^trigger: *(?!always_on)\w/m.test(header)),
        ].map(read),
    ],
    cline: [
      has('.clinerules'),
      () =>
        [
          ...named('AGENTS.md', '.clinerules'),
          ...inFolder('.clinerules', '.md', (header) => !/^paths:/m.test(header)),
        ].map(read),
    ],
    kiro: [
      has('.kiro/steering'),
      () =>
        [
          ...named('AGENTS.md'),
          ...inFolder('.kiro/steering', '.md', (header) => !/^inclusion: *['"]?(?!always)\w/m.test(header)),
        ].map(read),
    ],
    'roo-code': [has('.roo'), () => [...named('AGENTS.md'), ...inFolder('.roo/rules', '', () => true)].map(read)],
  };
  const inUse = Object.entries(agents).filter(([id, [isUsed]]) => isUsed || also.includes(id));
  return Object.fromEntries(inUse.map(([id, [, textsOf]]) => [id, textsOf()]));
}

function withImports(paths, importsIn, seen = new Set(paths)) {
  return paths.flatMap((path) => {
    const targets = importsIn(read(path)).map((name) => resolve(dirname(realpathSync(path)), name));
    const fresh = targets.filter((target) => isFile(target) && !seen.has(target) && seen.add(target));
    return [path, ...withImports(fresh, importsIn, seen)];
  });
}

function distinct(paths) {
  return [...new Map(paths.map((path) => [realpathSync(path), path])).values()];
}
