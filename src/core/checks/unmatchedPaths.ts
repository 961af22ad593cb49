import ignore from 'ignore';
import type { Instruction } from '../model/loader';
import { expandAll, misspellingIn } from '../model/rulePaths';
import { quotingEdits } from '../ops/mendHeader';
import { type Edit, replace } from '../plan/edits';
import { findBlock } from '../rules/block';
import type { Parser } from '../text/parser';
import { atRule, type Check, type Fix, type Issue, lineAround, type Rules, type Subject } from './check';

export const unmatchedPaths: Check = {
  id: 'unmatched-paths',
  severity: 'warning',
  summary: 'The "paths" of a rule match no file, so the rule never loads.',
  brief: 'matches no file',
  *run(subject) {
    const { world, context, facts, projectRoot } = subject;
    const { parser, paths } = world;
    for (const rules of subject.rules ?? []) yield* inList(subject, rules);
    for (const file of context?.instructions ?? []) {
      const { path, kind, rule, content, frontMatter } = file;
      // A synced file is reported in the list that it comes from.
      if (!rule?.scope || !frontMatter || findBlock(parser, content.text)) continue;
      // The user's own rules serve every project, and need not match in this one.
      const files =
        kind === 'project' && projectRoot && paths.contains(projectRoot, rule.base)
          ? facts.filesBelow(rule.base)
          : undefined;
      const patterns = rule.scope.filter((pattern) => !pattern.startsWith('!'));
      const dead = patterns.filter((pattern) => (files ? !matchesAny(parser, files, pattern) : misspellingIn(pattern)));
      const misspelt = dead.find(misspellingIn);
      const whole = dead.length === patterns.length;
      if (!misspelt && (!whole || dead.slice(0, 10).some((pattern) => isLeftOut(subject, rule.base, pattern))))
        continue;
      const shown = misspelt ?? dead[0] ?? rule.scope[0] ?? '';
      const { start, end } = frontMatter.yaml;
      const header = content.text.slice(start, end);
      const cause = misspelt
        ? `: ${misspellingIn(misspelt)}`
        : dead.length > 1
          ? ', and nor do the other patterns'
          : '';
      yield {
        path,
        range: lineAround(content.text, start + Math.max(header.indexOf(shown), header.indexOf('paths'), 0)),
        message: `"${shown}" matches no file${cause}. ${whole ? 'Claude never gets this rule' : 'Claude does not get this rule for those files'}${misspelt ? '' : ' until one exists'}.`,
        fix: misspelt ? respell(parser, file) : undefined,
      };
    }
  },
};

function* inList(subject: Subject, { place, list }: Rules): Generator<Issue> {
  const { world, facts } = subject;
  for (const rule of list.rules.filter(({ off, paths }) => !off && paths?.length)) {
    // Rules for everywhere need not match in this project.
    const files = place.scope === 'project' ? facts.filesBelow(place.root) : undefined;
    const isDead = (pattern: string): boolean =>
      files !== undefined && !matchesAny(world.parser, files, pattern) && !isLeftOut(subject, place.root, pattern);
    const globs = (rule.paths ?? []).filter((glob) => !glob.startsWith('!')).map((glob) => glob.replace(/^\.\//, '/'));
    const dead = globs.find((glob) => misspellingIn(glob) ?? expandAll([glob]).every(isDead));
    if (dead === undefined) continue;
    const cause = misspellingIn(dead);
    yield {
      ...atRule(list, rule),
      message: `"${dead}" matches no file${cause ? `: ${cause}` : ''}. No agent applies this rule by it${cause ? '' : ' until one exists'}.`,
    };
  }
}

/** A checkout lacks what git ignores, and may lack a submodule. Both can be there on the machine that the rule is for. */
function isLeftOut({ world: { paths }, facts: { git } }: Subject, base: string, pattern: string): boolean {
  const sample = paths.join(base, pattern.replace(/\*+|\?/g, 'x'), 'x');
  // git gives no answer about a path inside a submodule.
  return (
    git.commitState(sample) === 'ignored' ||
    (git.commitState(sample) === undefined && git.commitState(paths.join(base, 'x')) !== undefined)
  );
}

function matchesAny(parser: Parser, files: readonly string[], pattern: string): boolean {
  // The search of the project leaves these folders out.
  if (/node_modules|\.git\b/.test(pattern)) return true;
  return parser.remember(files, pattern, () => {
    const fixed =
      (
        pattern
          .toLowerCase()
          .replace(/\[.*\]/, '*')
          .match(/[\w.-]+/g) ?? []
      ).sort((a, b) => b.length - a.length)[0] ?? '';
    const matcher = ignore().add(pattern);
    return (
      parser.withGlobs([pattern], () =>
        files.some((file) => file.toLowerCase().includes(fixed) && matcher.ignores(file)),
      ) ?? true
    );
  });
}

function respell(parser: Parser, { content: { text }, frontMatter }: Instruction): Fix | undefined {
  const { start = 0, end = 0 } = frontMatter?.yaml ?? {};
  const { 0: value = '', index = 0 } = /^paths:.*(?:\r?\n[ \t-].*)*/m.exec(text.slice(start, end)) ?? {};
  // A leading slash keeps what ./ meant: only at the top of the project.
  const slips = [...value.matchAll(/(?<=[\s"',[])\.\/|\\{1,2}(?=[\w*])/g)];
  const edits: Edit[] = slips.map((slip) =>
    replace({ start: start + index + slip.index, end: start + index + slip.index + slip[0].length }, '/'),
  );
  const mended = edits.length > 0 ? edits : quotingEdits(parser, text);
  return mended && { title: 'Spell the patterns as Claude Code reads them', edits: mended };
}
