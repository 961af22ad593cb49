import { resolve } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { NOTE_TYPES } from '../protocol/changes';
import { counted } from '../protocol/counted';
import { daysAgo, FILE_KINDS, LOADS, type SearchReport } from '../protocol/search';
import { collect, jsonOption, projectOption } from './inputs';
import { type JsonOption, printReport, working } from './output';
import { colors, printable, shortPath, wrapped } from './terminal';

const MAX_LIMIT = 1000;
const MAX_NAMED = 3;

interface SearchOptions extends JsonOption {
  readonly project?: string;
  readonly type?: string[];
  readonly tag?: string[];
  readonly since?: number;
  readonly until?: number;
  readonly limit: number;
}

export function addSearchCommand(program: Command): void {
  program
    .command('search')
    .description('search the notes, indexes, instructions and rules of every project')
    .argument('<query...>', 'words, a question, an identifier or a "quoted phrase"')
    .addOption(projectOption('only what this project has or loads'))
    .option(
      '--type <type>',
      `${[...FILE_KINDS, ...NOTE_TYPES].join(', ')} or a note type of your own; repeat for more`,
      collect,
    )
    .option('--tag <tag>', 'only notes with this tag; repeat for more', collect)
    .option('--since <date>', 'last written on or after a date, such as 2026-03-01, or 7d for a week ago', (date) =>
      timeOf(date, 'T00:00'),
    )
    .option('--until <date>', 'last written on or before a date', (date) => timeOf(date, 'T23:59:59.999'))
    .option('--limit <n>', `the most results to give, up to ${MAX_LIMIT}`, limitOf, 10)
    .addOption(jsonOption())
    .action(async (words: string[], { json, type: types, tag: tags, ...options }: SearchOptions) => {
      working('Searching…');
      const { searchOnce } = await import('../app/search/results');
      const query = words.join(' ');
      const report = searchOnce(resolve('.'), { ...options, types, tags, query });
      const filtered = Boolean(types ?? tags ?? options.since ?? options.until);
      printReport(report, { json }, () => [searchText(query, report, filtered), ...gapsOf(report)].join('\n'));
    });
}

function searchText(query: string, { results, files }: SearchReport, filtered: boolean): string {
  if (results.length === 0)
    return `No match for ${printable(query)} in ${counted(files, 'file')}${filtered ? ', with that type, tag or date' : ''}.`;
  return results
    .map(({ path, line, snippet, projectName, kind, type, loads }) => {
      const about = [projectName, type ? `${type} ${kind}` : kind, LOADS[loads]].join(' · ');
      return `${colors.bold(printable(`${shortPath(path)}:${line}`))}\n${wrapped(printable(snippet), '  ')}\n  ${colors.dim(printable(about))}`;
    })
    .join('\n\n');
}

function gapsOf({ notSearched }: SearchReport): string[] {
  const named = notSearched
    .slice(0, MAX_NAMED)
    .map(({ path, reason }) => `Not wholly searched: ${shortPath(path)}, since ${reason}.`);
  const more =
    notSearched.length > MAX_NAMED ? [`And ${notSearched.length - MAX_NAMED} more, which --json lists.`] : [];
  return [...named, ...more].map((line) => colors.yellow(printable(line)));
}

/** A date is in the local time. */
function timeOf(date: string, clock: string): number {
  const days = /^(\d+)d$/.exec(date)?.[1];
  // Parsing alone would take February 31 for a day in March.
  const isDate = /^\d{4}-\d\d-\d\d$/.test(date) && new Date(date).toJSON()?.startsWith(date);
  const time = days ? daysAgo(Number(days)) : isDate ? Date.parse(date + clock) : Number.NaN;
  if (Number.isNaN(time))
    throw new InvalidArgumentError('Give a date such as 2026-03-01, or a number of days such as 7d.');
  return time;
}

function limitOf(text: string): number {
  const limit = Number(text);
  if (Number.isInteger(limit) && limit >= 1 && limit <= MAX_LIMIT) return limit;
  throw new InvalidArgumentError(`Give a whole number from 1 to ${MAX_LIMIT}.`);
}
