// Claude Code stamps a note's header at each write, and tidies that header as it does so. Neither is an edit.
import { fieldsEnd, findHeader } from './frontMatter';
import { splitLines } from './lines';

/** One note as two writers have left it, and as both found it, if that is known. */
interface Versions {
  readonly base?: string;
  readonly local: string;
  readonly incoming: string;
}

const STAMPS = ['modified', 'originSessionId'].map((key) => new RegExp(`^([ \\t]*${key}:)(.*)`, 'm'));
/** These lines of a header are Claude Code's own, and say nothing about the note. */
const BOOKKEEPING = /^(?:modified:|originSessionId:|node_type: memory$|metadata:$|name: ""$|$)/;

/** The stamp would make any two edits of a note a conflict, so each version gets the later one. */
export function withOneStamp({ base, local, incoming }: Versions): Versions {
  const timeIn = (text: string): string => (stampsOf(text)[0] ?? '').replace(/\D/g, '');
  const [mine, theirs] = [stampsOf(local), stampsOf(incoming)];
  const later = timeIn(incoming) > timeIn(local) ? theirs : mine;
  const shared = later.map((value, at) => (mine[at] && theirs[at] ? value : undefined));
  return {
    base: base && withStamps(base, shared),
    local: withStamps(local, shared),
    incoming: withStamps(incoming, shared),
  };
}

/** The same text, in which each stamp that it has takes the value that it has in `model`. */
export function stampedLike(text: string, model: string): string {
  return withStamps(text, stampsOf(model));
}

/** Whether two texts have headers that say the same, apart from stamps, quotes, nesting and the spelling of the name. */
export function hasSameFields(one: string, other: string): boolean {
  const fields = fieldsOf(one);
  return fields !== undefined && fields === fieldsOf(other);
}

function fieldsOf(text: string): string | undefined {
  const yaml = findHeader(text)?.yaml;
  if (!yaml) return undefined;
  return splitLines(text.slice(yaml.start, yaml.end))
    .map((line) => line.trim())
    .filter((line) => !BOOKKEEPING.test(line))
    .map((line) => line.replace(/^([\w-]+: )(["'])(.*)\2$/, '$1$3'))
    .map((line) => (line.startsWith('name: ') ? line.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '') : line))
    .sort()
    .join('\n');
}

function stampsOf(text: string): (string | undefined)[] {
  const header = text.slice(0, fieldsEnd(text));
  return STAMPS.map((stamp) => stamp.exec(header)?.[2]);
}

function withStamps(text: string, values: readonly (string | undefined)[]): string {
  const end = fieldsEnd(text);
  const header = STAMPS.reduce(
    (rest, stamp, at) => rest.replace(stamp, (line, key: string) => (values[at] ? key + values[at] : line)),
    text.slice(0, end),
  );
  return header + text.slice(end);
}
