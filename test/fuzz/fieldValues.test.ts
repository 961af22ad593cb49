import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkReport, contextReport } from '../../src/app/reports';
import { projectsView } from '../../src/app/rows/projectsView';
import { projectView } from '../../src/app/rows/projectView';
import { effort } from '../support/effort';
import { lookAt, PROJECT, pathOf } from '../support/memoryDisk';

const SETTINGS = `model env hooks permissions claudeMd claudeMdExcludes autoMemoryEnabled autoMemoryDirectory pluginConfigs
  enabledPlugins disableAllHooks additionalDirectories ANTHROPIC_MODEL CLAUDE_CODE_DISABLE_AUTO_MEMORY SessionStart`;
const OURS = 'format checks silenced check path tools mirror made names folders key root previewed approved';
const FIELDS = 'name description type metadata paths globs memory tags source modified originSessionId superseded_by';
const JSON_FILES = {
  '.claude/settings.json': SETTINGS,
  '~/.claude/settings.json': SETTINGS,
  '/etc/claude-code/managed-settings.json': SETTINGS,
  '~/.claude.json': `projects ${PROJECT} hasClaudeMdExternalIncludesApproved`,
  '.memlens/config.json': OURS,
  '.memlens/sync.json': OURS,
  '~/.memlens/machines/state.json': OURS,
};
const MARKDOWN_FILES = ['memory/a.md', '.claude/rules/a.md', '.claude/agents/a.md'];
const TREE = {
  'CLAUDE.md': 'Mine.',
  'src/CLAUDE.md': 'Nested.',
  'memory/MEMORY.md': '- [A](a.md)\n',
  '.memlens/rules.md': '- Zebra.\n',
};

/** An object with values of any type under the keys that are read, and under those that every object inherits. */
function objectWith(names) {
  const key = fc.constantFrom(...names.split(/\s+/), 'toString', 'valueOf', 'constructor', '__proto__', 'length');
  const plain = fc.oneof(
    fc.constantFrom(1, 0, true, null, '', 'user', '/', '**', '~/x'),
    fc.jsonValue({ maxDepth: 0 }),
  );
  const holding = (value) =>
    fc.oneof(plain, fc.array(value, { maxLength: 2 }), fc.dictionary(key, value, { maxKeys: 2 }));
  return fc.dictionary(key, holding(holding(plain)), { maxKeys: 3 }).map((value) => JSON.stringify(value));
}

const file = fc.oneof(
  ...Object.entries(JSON_FILES).map(([name, keys]) => objectWith(keys).map((json) => ({ [name]: json }))),
  ...MARKDOWN_FILES.map((name) => objectWith(FIELDS).map((json) => ({ [name]: `---\n${json}\n---\nText.\n` }))),
);

test('a value of any type in settings or front matter gives findings, and never an exception', () =>
  fc.assert(
    fc.property(file, (odd) => {
      const snapshot = lookAt({ ...TREE, ...odd });
      const [context, reads] = [snapshot.context(PROJECT), [pathOf('src/a.ts')]];
      const answers = [
        contextReport(snapshot, context, reads),
        checkReport(snapshot, PROJECT, true),
        projectView(snapshot, context, reads),
        projectsView(snapshot),
      ];
      expect(JSON.stringify(answers)).not.toContain('[object Object]');
    }),
    effort(150),
  ));
