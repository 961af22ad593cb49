import { diagnoseImports } from '../model/importDiagnosis';
import { replace } from '../plan/edits';
import { Lines, type Span } from '../text/spans';
import type { Check } from './check';

export const brokenImport: Check = {
  id: 'broken-import',
  severity: 'warning',
  summary: 'An @import does not load, and Claude Code says nothing of it.',
  brief: 'broken import',
  *run({ context, facts }) {
    if (!context) return;
    for (const file of context.instructions) {
      const broken = diagnoseImports(context, file).filter(({ state }) => state === 'broken');
      if (broken.length === 0) continue;
      const { text } = file.content;
      const lines = new Lines(text);
      for (const { span, cause, spelling, missing } of broken) {
        const range = lines.range(span);
        const message = `${text.slice(span.start, span.end)} does not load: ${cause}.`;
        if (spelling === undefined) {
          // A file that git ignores is one that each person may or may not have.
          const optional = missing && facts.git.ignores(missing);
          yield { path: file.path, range, message, severity: optional ? 'info' : undefined };
        } else {
          const shown = inPlace(text, span, spelling);
          const fix = { title: `Change to "${shown}"`, edits: [replace(span, spelling)] };
          yield { path: file.path, range, message: `${message} This spelling loads: "${shown}"`, fix };
        }
      }
    }
  },
};

/** A space that the spelling adds at either end shows only beside the character that it sets apart. */
function inPlace(text: string, { start, end }: Span, spelling: string): string {
  const before = spelling.startsWith(' ') ? text.charAt(start - 1) : '';
  return before + spelling + (spelling.endsWith(' ') ? text.charAt(end) : '');
}
