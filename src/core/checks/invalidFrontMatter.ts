import { quotingEdits } from '../ops/mendHeader';
import { count, lineCount } from '../text/figures';
import { strayHeaderCause } from '../text/strayHeader';
import { type Check, lineAround } from './check';
import { scopeFault } from './ruleAlwaysLoads';

export const invalidFrontMatter: Check = {
  id: 'invalid-front-matter',
  severity: 'warning',
  summary: 'The block between the --- lines at the top of a file is not valid YAML.',
  brief: 'bad front matter',
  *run({ context, documents, world }) {
    const reported = new Set(context?.instructions.filter(scopeFault).map(({ path }) => path));
    for (const { path, cause } of context?.voidSubagents ?? []) {
      yield { path, message: `Claude Code does not load this subagent, or its memory: ${cause}.` };
    }
    for (const { role, path, content, frontMatter } of documents) {
      const stray = role === 'note' && !frontMatter && strayHeaderCause(content.text, '(?:name|description|type)');
      if (stray)
        yield { path, severity: 'info', message: `Claude Code sees no name, description or type here: ${stray}.` };
      if (!frontMatter?.error || reported.has(path) || world.paths.extension(path) !== 'md') continue;
      const { error, repaired, yaml } = frontMatter;
      const invalid = `The front matter is not valid YAML. ${error.cause}.`;
      const range = lineAround(content.text, error.offset);
      const edits = quotingEdits(world.parser, content.text);
      const fix = edits && { title: 'Put the values in quotes', edits };
      if (role !== 'note') {
        const lines = count(lineCount(content.text.slice(yaml.start, yaml.end).trim()), 'line');
        if (!repaired)
          yield {
            path,
            range,
            message: `${invalid} Claude Code removes its ${lines} anyway, so Claude never sees that text.`,
            fix,
          };
      } else if (repaired) {
        yield {
          path,
          range,
          severity: 'info',
          message: `${invalid} Claude Code reads it only by guessing.`,
          fix,
        };
      } else {
        yield {
          path,
          range,
          fix,
          message: `${invalid} Claude Code cannot read this note's name, description or type.`,
        };
      }
    }
  },
};
