import { resolveImport } from '../../model/importSyntax';
import { readBody } from '../../model/markdown';
import { stubTarget } from '../../model/symlinkStub';
import { isFile, type World } from '../../model/world';
import { findHeader } from '../../text/frontMatter';
import { bomOf, oneLine } from '../../text/lines';
import { Lines, type Span, withLf } from '../../text/spans';
import { type Chunk, chunksOf, textOf } from '../chunks';
import { refusalFor } from '../fault';
import { narrows } from '../globs';
import { loadingOf } from '../hosts/hosts';
import { headerField } from '../hosts/reading';
import { excessOfGlobs } from '../limits';
import type { Place } from '../place';
import type { Rule } from '../rule';
import { withLead } from '../wording';
import { type Found, isRuleFile } from './found';
import { Headings, type Setting } from './headings';

const OPENS = /^<!--(?=.*\b(?:begin|start)\b).*-->$/i;
const CLOSES = /^<!--(?=.*\bend\b).*-->$/i;
const LEADS_IN = /[:：]\*{0,3}$|^\*\*[^*\n]+\*\*$/;

export function bodyOf(text: string): Span {
  return { start: findHeader(text)?.removed.end ?? bomOf(text).length, end: text.length };
}

/** The list items and paragraphs of an instruction file, each with what it cannot be understood without. */
export function rulesInMarkdown({ world, root }: Place, path: string, source: string): Found[] {
  const text = source.replace(/\r(?!\n)/g, '\n');
  if (stubTarget(world, path, text)) return [];
  const scope = scopeIn(world, path, text);
  const lines = new Lines(text);
  const groups: { chunks: Chunk[]; setting: Setting }[] = [];
  const headings = new Headings(text, !isRuleFile(root, path));
  const chunks = outsideBlocks(text, chunksOf(text, bodyOf(text)));
  for (const [at, chunk] of chunks.entries()) {
    if (headings.take(chunk, chunks[at + 1]) || chunk.kind === 'comment' || chunk.kind === 'break') continue;
    const last = groups.at(-1)?.chunks;
    if (last && continues(text, last, chunk)) last.push(chunk);
    else groups.push({ chunks: [chunk], setting: headings.setting });
  }
  return groups.flatMap(({ chunks: [first, ...rest], setting: { when, topic } }) => {
    if (!first) return [];
    const span = { start: first.start, end: rest.at(-1)?.end ?? first.end };
    const whole =
      rest.length > 0
        ? withLf(text.slice(span.start, span.end))
            .replace(/(?<![ \t])[ \t]+$/gm, '')
            .trim()
        : textOf(text, first);
    // In the list an import would be text, and the file would load no more.
    const imports =
      whole.includes('@') &&
      readBody(world.parser, `x ${whole}`).imports.some((name) => isFile(world, resolveImport(world, path, name)));
    if (whole === '' || imports || (rest.at(-1) ?? first).unclosed) return [];
    const rule = {
      ...scope,
      text: topic ? withLead(`${topic}:`, whole) : whole,
      when: [scope.when, when].filter(Boolean).join(', ') || undefined,
    };
    return [{ rule, bare: whole, path, span, line: lines.position(span.start).line }];
  });
}

/** What lies between a begin and an end comment is some tool's, which would write it again. */
function outsideBlocks(text: string, chunks: readonly Chunk[]): Chunk[] {
  const is = (shape: RegExp, chunk: Chunk): boolean => chunk.kind === 'comment' && shape.test(textOf(text, chunk));
  const lastEnd = chunks.findLastIndex((chunk) => is(CLOSES, chunk));
  let inside = false;
  return chunks.filter((chunk, at) => {
    inside = at < lastEnd && (inside ? !is(CLOSES, chunk) : is(OPENS, chunk));
    return !inside;
  });
}

/** Code goes with the text above it, a list with the line that leads in, and a numbered step with the others. */
function continues(text: string, group: readonly Chunk[], chunk: Chunk): boolean {
  const [first] = group;
  const last = group.at(-1);
  if (!first || !last || text.slice(last.end, chunk.start).trim() !== '') return false;
  if (chunk.kind === 'code' || (last.kind === 'text' && LEADS_IN.test(textOf(text, last)))) return true;
  return (
    chunk.kind === 'item' &&
    last.kind !== 'text' &&
    (/\d/.test(chunk.bullet)
      ? group.some(({ bullet }) => /\d/.test(bullet))
      : first.kind === 'text' && last.kind === 'item')
  );
}

function scopeIn(world: World, path: string, text: string): Omit<Rule, 'text'> {
  const loading = loadingOf(world, path, text);
  if (loading === 'on request') {
    const description = headerField(text, 'description');
    return {
      when: oneLine(description ? `this is relevant (${description})` : `asked for ${world.paths.basename(path)}`),
    };
  }
  const excess = excessOfGlobs([{ paths: loading }]);
  if (excess) throw refusalFor(path, excess);
  return narrows(loading) ? { paths: loading } : {};
}
