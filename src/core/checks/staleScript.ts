import { readJson } from '../model/jsonFile';
import { isRecord } from '../text/frontMatter';
import { wholeLines } from '../text/lines';
import { proseOf } from '../text/prose';
import type { Reference } from '../text/references';
import { type Check, markdownOf, rangeOf, type Subject } from './check';
import { isNoClaim } from './pastTense';

const COMMAND =
  /(npm run|npm(?= (?:test|start)\b)|(?:pnpm|yarn|bun)(?: run)?)(?<=(?:^|[\s`(])\1) ([a-z][\w:-]*[a-z\d])(?=[\s`)]|[.,;]\s|\.?$)/dgm;
/** These managers' own commands, which a script of the same name never stood for. */
const BUILT_IN =
  /^(?:pnpm|yarn|bun) (?:add|audit|create|dlx|exec|install|link|outdated|pack|publish|remove|run|update|version|why)$|^bun (?:build|test)$/;
/** A placeholder, or a command for another folder than this project. */
const NOT_OURS =
  /run (?:[\w-]*(?:script|name|command)|task|foo|x+|something)\b|\.\.\/|\bcd |--prefix|\b(?:other|sibling|another) (?:repo|project)/;
const MAX_MANIFESTS = 300;

interface Command extends Reference {
  readonly runner: string;
}

export const staleScript: Check = {
  id: 'stale-script',
  severity: 'warning',
  summary: 'A file tells Claude to run a package script that is gone.',
  brief: 'stale script',
  *run(subject) {
    const { world, facts, projectRoot: root } = subject;
    const { parser, paths } = world;
    let packages: Packages | undefined;
    for (const { role, path, content } of markdownOf(subject)) {
      if (!root || (role === 'instructions' && !paths.contains(root, path))) continue;
      const reported = new Set<string>();
      const written = parser.remember(findCommands, content.text, () => findCommands(content.text));
      if (written.length === 0) continue;
      packages ??= packagesOf(subject, root);
      const { manifests, names } = packages;
      for (const command of manifests.length > 0 ? written : []) {
        const { text: name, runner } = command;
        if (names.has(name) || reported.has(name)) continue;
        const wasThere = manifests
          .slice(0, 10)
          .some((manifest) => facts.git.removedLines(manifest)?.includes(`"${name}":`));
        // The other managers also run programs, and a note may be about another project, so those need history to show it.
        const line = wholeLines(content.text, command);
        const isCertain =
          runner === 'npm run' && role === 'instructions' && !NOT_OURS.test(content.text.slice(line.start, line.end));
        if (
          !(wasThere || isCertain) ||
          isNoClaim(content.text, { ...command, start: command.start - runner.length - 1 })
        )
          continue;
        if (parser.run(proseOf, content.text)?.without('comment')[command.start] === '\0') continue;
        reported.add(name);
        yield {
          path,
          range: rangeOf(content.text, command),
          severity: role === 'instructions' ? undefined : 'info',
          message: `No package.json in this project has a script "${name}"${wasThere ? ' any more' : ''}, so \`${runner} ${name}\` fails.`,
        };
      }
    }
  },
};

function findCommands(text: string): Command[] {
  return [...text.matchAll(COMMAND)]
    .filter(([whole]) => !BUILT_IN.test(whole))
    .map(({ 1: runner = '', 2: name = '', indices }) => {
      const start = indices?.[2]?.[0] ?? 0;
      return { runner, text: name, start, end: start + name.length };
    });
}

interface Packages {
  /** Outermost first. None if they cannot all be read. */
  readonly manifests: readonly string[];
  /** Scripts, and dependencies, whose programs run the same way. */
  readonly names: ReadonlySet<string>;
}

function packagesOf({ world, facts }: Subject, root: string): Packages {
  const manifests = (facts.filesBelow(root) ?? [])
    .filter((file) => /(?:^|\/)package\.json$/.test(file))
    .sort((a, b) => a.length - b.length)
    .map((file) => world.paths.join(root, file));
  const read = manifests.slice(0, MAX_MANIFESTS).map((path) => readJson(world, path));
  const values = read.flatMap((json) => (typeof json === 'string' || json.error ? [] : [json.values]));
  const tables = values.flatMap(({ scripts, dependencies, devDependencies }) => [
    scripts,
    dependencies,
    devDependencies,
  ]);
  return {
    manifests: values.length === manifests.length ? manifests : [],
    names: new Set(tables.filter(isRecord).flatMap(Object.keys)),
  };
}
