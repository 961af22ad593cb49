import { firstOfEach } from '../../core/lists';
import { openingOf } from '../../core/search/document';
import { snippetAt } from '../../core/search/snippet';
import type { Allowed } from '../../core/text/secrets';
import { Lines } from '../../core/text/spans';
import type { Citation } from '../../protocol/agents';

export function cite(path: string, text: string, offset = openingOf(text), allowed?: Allowed): Citation {
  return {
    path,
    line: new Lines(text.slice(0, offset + 1)).position(offset).line + 1,
    snippet: snippetAt(text, offset, allowed),
  };
}

/** Two passages of a file may lie on one line. */
export function onePerLine<T extends Citation>(citations: readonly T[]): T[] {
  return firstOfEach(citations, ({ path, line }) => `${line} ${path}`);
}
