import { diagnoseImports } from '../model/importDiagnosis';
import { Lines } from '../text/spans';
import type { Check } from './check';

export const brokenImport: Check = {
  id: 'broken-import',
  severity: 'warning',
  summary: 'An @import does not load, and Claude Code says nothing of it.',
  *run({ context }) {
    if (!context) return;
    for (const file of context.instructions) {
      const broken = diagnoseImports(context, file).filter(({ state }) => state === 'broken');
      if (broken.length === 0) continue;
      const lines = new Lines(file.content.text);
      for (const { span, cause, spelling } of broken) {
        const range = lines.range(span);
        const written = file.content.text.slice(span.start, span.end);
        yield {
          path: file.path,
          range,
          message: `${written} does not load: ${cause}.${spelling ? ` This spelling loads: ${spelling.trim()}` : ''}`,
          fix: spelling ? { title: `Change to ${spelling.trim()}`, range, text: spelling } : undefined,
        };
      }
    }
  },
};
