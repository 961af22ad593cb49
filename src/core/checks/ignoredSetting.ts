import { chosenDir, MEMORY_SWITCH } from '../model/autoMemory';
import type { Context } from '../model/context';
import { type Layer, OWN_SCOPES } from '../model/settings';
import { readText } from '../model/world';
import { replace } from '../plan/edits';
import { type Check, type Issue, rangeOf, type Severity } from './check';

const KEYS = ['autoMemoryEnabled', 'autoMemoryDirectory', 'claudeMdExcludes'];
/** What people write for those keys, in lower case and without `_` or `-`. */
const SLIPS: Record<string, string> = {
  ...Object.fromEntries(KEYS.map((key) => [key.toLowerCase(), key])),
  automemory: 'autoMemoryEnabled',
  enableautomemory: 'autoMemoryEnabled',
  automemorydir: 'autoMemoryDirectory',
  automemorypath: 'autoMemoryDirectory',
  claudemdexclude: 'claudeMdExcludes',
};

interface Ignored {
  /** The key or value to point at. */
  readonly at: string;
  readonly message: string;
  readonly instead?: string;
  readonly severity?: Severity;
}

export const ignoredSetting: Check = {
  id: 'ignored-setting',
  severity: 'warning',
  summary: 'A setting about memory or instructions has no effect.',
  *run({ context }) {
    if (!context) return;
    for (const layer of context.session.settings.layers) {
      for (const ignored of [...misspelt(layer), ...misplaced(layer), ...unusable(context, layer)])
        yield issueFor(context, layer.path, ignored);
    }
    yield* inUnreadFiles(context);
  },
};

function misspelt({ values }: Layer): Ignored[] {
  return Object.keys(values).flatMap((key) => {
    const slip = key.toLowerCase().replace(/[_-]/g, '');
    const right = Object.hasOwn(SLIPS, slip) ? SLIPS[slip] : undefined;
    if (!right || right === key) return [];
    return [
      { at: key, message: `Claude Code reads "${right}", not "${key}".`, instead: right in values ? undefined : right },
    ];
  });
}

function* misplaced({ scope, values }: Layer): Generator<Ignored> {
  if (scope !== 'managed' && 'claudeMd' in values)
    yield { at: 'claudeMd', message: '"claudeMd" counts only in managed settings. Put this text in a CLAUDE.md.' };
  if (MEMORY_SWITCH in values)
    yield { at: MEMORY_SWITCH, message: `${MEMORY_SWITCH} is a variable, and counts only inside "env".` };
  if (!OWN_SCOPES.includes(scope) && JSON.stringify(values.pluginConfigs ?? {}).includes('"instructionFiles"')) {
    yield {
      at: 'instructionFiles',
      message: 'A project cannot choose "instructionFiles". Set it in the user\'s or the managed settings.',
    };
  }
}

function* unusable({ world, autoMemory, session }: Context, { values }: Layer): Generator<Ignored> {
  const { autoMemoryDirectory: dir, autoMemoryEnabled: enabled, claudeMdExcludes: excludes } = values;
  if (typeof dir === 'string' && dir !== '' && !chosenDir(world, dir)) {
    const instead = /^\$\{?HOME\}?\/./.test(dir) ? dir.replace(/^[^/]+/, '~') : undefined;
    yield {
      at: dir,
      instead,
      message:
        '"autoMemoryDirectory" must be an absolute path or start with ~/, so Claude Code uses the default folder.',
    };
  }
  const overridden =
    session.settings.switch(MEMORY_SWITCH) === enabled &&
    enabled === session.settings.get(['autoMemoryEnabled'])?.value;
  if (enabled !== undefined && overridden) {
    yield {
      at: 'autoMemoryEnabled',
      severity: 'info',
      message: `"autoMemoryEnabled" has no effect, because ${autoMemory.decidedBy} outranks it.`,
    };
  }
  for (const pattern of Array.isArray(excludes) ? excludes.map(String) : []) {
    if (pattern.startsWith('!'))
      yield { at: pattern, message: `"${pattern}" takes nothing back. It excludes every other instruction file.` };
    else if (!/^(?:\*\*|[/{(]|[A-Za-z]:|$)/.test(pattern)) {
      const instead = pattern.startsWith('~') ? undefined : `**/${pattern.replace(/^\.\//, '')}`;
      yield {
        at: pattern,
        instead,
        message: `"${pattern}" excludes nothing, because patterns are matched against absolute paths.`,
      };
    }
  }
}

/** Settings files that look as if they counted from this start folder. */
function* inUnreadFiles(context: Context): Generator<Issue> {
  const { world, session } = context;
  const { paths } = world;
  const { config, cwd, root, settings } = session;
  const unread: [string, string, Severity?][] = [
    [paths.join(config.dir, 'settings.local.json'), 'it reads settings.local.json only in a project'],
    [paths.join(cwd, '.claude', 'settings.jsonc'), 'it reads only settings.json and settings.local.json'],
    [
      paths.join(root, '.claude', 'settings.json'),
      'it reads that of the start folder alone, not that of the repository',
      'info',
    ],
  ];
  for (const [path, cause, severity] of unread) {
    if (settings.layers.some((layer) => paths.same(layer.path, path))) continue;
    const text = readText(world, path) ?? '';
    const key = KEYS.find((name) => text.includes(`"${name}"`));
    if (key)
      yield issueFor(context, path, {
        at: key,
        severity,
        message: `Started in ${context.label(cwd)}, Claude Code ignores this file and its "${key}": ${cause}.`,
      });
  }
}

function issueFor({ world }: Context, path: string, { at, message, instead, severity }: Ignored): Issue {
  const text = readText(world, path) ?? '';
  const start = text.indexOf(JSON.stringify(at));
  if (start < 0) return { path, message, severity };
  const span = { start, end: start + JSON.stringify(at).length };
  const fix =
    instead === undefined
      ? undefined
      : { title: `Change to "${instead}"`, edits: [replace(span, JSON.stringify(instead))] };
  return { path, range: rangeOf(text, span), message, severity, fix };
}
