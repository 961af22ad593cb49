import { headerValues, inQuotes } from '../ops/mendHeader';
import { quote } from '../text/secrets';
import { type Check, rangeOf } from './check';

export const frontMatterCut: Check = {
  id: 'front-matter-cut',
  severity: 'warning',
  summary: "YAML takes part of a note's name or description for a comment.",
  brief: 'header is cut',
  *run({ documents }) {
    for (const { role, path, content, frontMatter } of documents) {
      const { text } = content;
      if (role !== 'note' || !frontMatter || frontMatter.error || !text.slice(0, frontMatter.yaml.end).includes('#'))
        continue;
      for (const value of headerValues(text)) {
        const hash = /^["'|>[{]/.test(value.text) ? -1 : value.text.search(/(?<=^|\s)#/);
        if (hash < 0 || (value.key !== 'description' && value.key !== 'name')) continue;
        const lost = { start: value.start + hash, end: value.end };
        yield {
          path,
          range: rangeOf(text, lost),
          message: `YAML reads # as the start of a comment, so this ${value.key} loses ${quote(text, lost, 60)}.`,
          fix: { title: `Put the ${value.key} in quotes`, edits: [inQuotes(value)] },
        };
      }
    }
  },
};
