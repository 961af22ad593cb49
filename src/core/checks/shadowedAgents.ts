import type { Context } from '../model/context';
import { spellImport } from '../model/importSyntax';
import { readBody } from '../model/markdown';
import { stubTarget } from '../model/symlinkStub';
import { readText } from '../model/world';
import { handWritten } from '../rules/block';
import { appendBlock, splitLines, withoutLoneCr } from '../text/lines';
import type { Check, Fix } from './check';

/** An AGENTS.md with at least this share of its lines in files that load is a mirror of them. */
const MIRROR_SHARE = 0.8;
/** A skill brings its own, which Claude reads when it uses the skill. */
const IN_SKILL = /[/\\]\.\w+[/\\]skills[/\\]/;

export const shadowedAgents: Check = {
  id: 'shadowed-agents-md',
  severity: 'info',
  summary: 'A CLAUDE.md keeps an AGENTS.md from loading.',
  *run({ world, context }) {
    const shadowed = context?.skipped.filter(({ code, path }) => code === 'shadowed' && !IN_SKILL.test(path)) ?? [];
    if (!context || shadowed.length === 0) return;
    const { paths } = world;
    const loaded = new Set(context.instructions.flatMap(({ body }) => linesOf(body.text)));
    for (const { path, subject = '' } of shadowed) {
      const lines = linesOf(readBody(world.parser, handWritten(world.parser, readText(world, path) ?? '')).text);
      const unseen = lines.filter((line) => !loaded.has(line));
      const refersBack = lines.length <= 10 && lines.some((line) => line.includes('CLAUDE.md'));
      const beside = context.instructions.find(
        (file) => !file.parent && file.path === paths.join(paths.dirname(path), 'CLAUDE.md'),
      );
      if (
        unseen.length <= lines.length * (1 - MIRROR_SHARE) ||
        refersBack ||
        (beside && stubTarget(world, beside.path, beside.content.text))
      )
        continue;

      // Either of these shows that Claude is meant to get the file.
      const pointedAt = beside?.body.text.includes('AGENTS.md') && linesOf(beside.body.text).length <= 10;
      const byLocalFile = subject.endsWith('CLAUDE.local.md');
      const advice = pointedAt ? ' That file names it, but only an import makes it load.' : '';
      yield {
        path,
        severity: pointedAt || byLocalFile ? 'warning' : 'info',
        message: `Claude Code does not load this AGENTS.md, because ${subject} exists.${advice}`,
        fix: importing(context, path, byLocalFile ? 'CLAUDE.local.md' : 'CLAUDE.md', !pointedAt && !byLocalFile),
      };
    }
  },
};

function importing(
  { world: { paths }, session }: Context,
  agents: string,
  name: string,
  manual: boolean,
): Fix | undefined {
  const parent = paths.dirname(agents);
  const folder = paths.basename(parent) === '.claude' ? paths.dirname(parent) : parent;
  // An import from above the start folder would need approval.
  if (!paths.contains(session.cwd, folder)) return undefined;
  const path = paths.join(folder, name);
  return {
    title: `Import it from ${name}`,
    manual: manual || folder !== session.cwd,
    apply: (draft) =>
      draft.write(path, appendBlock(draft.read(path) ?? '', spellImport(paths.relative(folder, agents)))),
  };
}

function linesOf(text: string): string[] {
  return splitLines(withoutLoneCr(text))
    .map((line) => line.trim())
    .filter((line) => line !== '' && !line.startsWith('#'));
}
