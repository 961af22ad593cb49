// A folder of rules in a subfolder holds for that subfolder alone. Its mirrors go to the top, with that in their globs.
import { realOf } from '../../model/world';
import { type Condition, forFiles } from '../hosts/condition';
import { filesIn } from '../hosts/reading';
import type { Place } from '../place';
import { type Outside, type Survey, teamFolders } from '../sync/survey';
import { type RuleFile, readRuleFile } from './ruleFiles';

/** The agents that read such folders. */
const NESTED = [
  { host: 'claude-code', folder: '.claude/rules', name: /\.md$/ },
  { host: 'cursor', folder: '.cursor/rules', name: /\.mdc$/ },
];

export function nestedRuleFiles(place: Place, outside: Outside, { readers }: Survey): RuleFile[] {
  const { world, root } = place;
  const { files, paths } = world;
  const isCheckout = (dir: string): boolean =>
    paths.isBelow(root, dir) && files.stat(paths.child(dir, '.git')) !== undefined;
  return teamFolders(place, outside).flatMap((dir) =>
    NESTED.flatMap(({ host, folder, name }) =>
      filesIn(world, paths.join(dir, folder), name)
        // A link brings in a file that has its own place, and another repository has its own team.
        .filter(({ path }) => paths.same(realOf(world, path), path) && !paths.chain(dir).some(isCheckout))
        .map(({ path }): RuleFile => {
          const base = paths.relative(root, dir);
          const { condition, stem, ...file } = readRuleFile(world, dir, path);
          return {
            ...file,
            base,
            folder: `${base}/${folder}`,
            stem: `${base}/${stem}`,
            condition: below(base, condition),
            readers: new Set(readers.filter((reader) => reader.host.id === host)),
            atStart: new Set(),
          };
        }),
    ),
  );
}

/** The same condition as it is said at the top of the project. */
function below(base: string, condition: Condition): Condition {
  const { loads, globs, description } = condition;
  if (loads === 'manual') return condition;
  if (loads === 'described') return { ...condition, description: `In ${base}: ${description}` };
  const folder = base.replace(/[[\]*?]/g, '\\$&');
  const fromTop = (glob: string): string => {
    const [, mark = '', pattern = ''] = /^(!?)(?:\.(?=\/))?(.*)$/s.exec(glob) ?? [];
    // Some authors write the way from the top all the same.
    if (pattern.startsWith(`${base}/`)) return glob;
    const isAnchored = pattern.slice(0, -1).includes('/');
    return `${mark}${folder}/${isAnchored ? pattern.replace(/^\//, '') : `**/${pattern}`}`;
  };
  return { ...condition, ...forFiles(loads === 'always' ? [`${folder}/**`] : globs.map(fromTop)) };
}
