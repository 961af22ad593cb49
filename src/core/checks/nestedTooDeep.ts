import { readBody } from '../model/markdown';
import { findDeepNesting, MAX_NESTING } from '../text/nesting';
import { findReferences } from '../text/references';
import { type Check, lineAround } from './check';

const RISK = 'Claude Code may drop such a file whole, and what is shown for it here may be inexact.';

export const nestedTooDeep: Check = {
  id: 'nested-too-deep',
  severity: 'warning',
  summary: 'A file nests Markdown more deeply than parsers can follow.',
  *run({ world: { parser }, documents }) {
    for (const { role, path, content } of documents) {
      const { text } = content;
      const offset = parser.remember(findDeepNesting, text, () => findDeepNesting(text));
      if (offset !== undefined) {
        const message = `Quotes, lists or brackets are nested more than ${MAX_NESTING} deep here.`;
        yield { path, range: lineAround(text, offset), message: role === 'note' ? message : `${message} ${RISK}` };
      } else if (
        role !== 'note' &&
        (readBody(parser, text).approximate || (role === 'index' && !parser.run(findReferences, text)))
      ) {
        yield { path, message: `The Markdown in this file is nested too deeply to parse in reasonable time. ${RISK}` };
      }
    }
  },
};
