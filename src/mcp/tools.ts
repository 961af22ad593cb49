import * as z from 'zod';
import type { Agent } from '../app/agents/agent';
import { MEMORY_SCOPES } from '../protocol/agents';
import { NOTE_TYPES } from '../protocol/changes';

const MAX_TEXT_UNITS = 100_000;

export interface Tool {
  readonly description: string;
  readonly input: z.ZodObject;
  readonly writes: boolean;
  run(agent: Agent, args: unknown, client: string): object | Promise<object>;
}

function tool<Shape extends z.ZodRawShape>(
  access: 'reads' | 'writes',
  description: string,
  shape: Shape,
  run: (agent: Agent, args: z.infer<z.ZodObject<Shape>>, client: string) => object | Promise<object>,
): Tool {
  return { description, input: z.strictObject(shape), writes: access === 'writes', run: run as Tool['run'] };
}

const line = (units: number, about: string): z.ZodString => z.string().max(units).describe(about);
const prose = (about: string): z.ZodString => line(MAX_TEXT_UNITS, about);
const path = line(4096, 'A path from a result.');
const cursor = z.int().min(0).max(10_000_000).optional().describe('The nextCursor of the page before.');
const limit = z.int().min(1).max(1000).default(10);
const scope = z.enum(MEMORY_SCOPES).optional();
const tags = z.array(z.string().max(60)).max(20).optional();
const project = line(4096, 'If you can reach several projects, the folder of the one that this is for.').optional();
const labels = {
  description: line(
    300,
    'One line for the index. It is all that loads at the start, so put the gist in it.',
  ).optional(),
  type: z.enum(NOTE_TYPES).optional(),
  tags,
  source: line(2000, 'A link to where this comes from.').optional(),
};

export const TOOLS: Record<string, Tool> = {
  memory_search: tool(
    'reads',
    "Search the user's memory: notes about this project and about the user, shared by all their coding agents. Gives short passages with file and line, best first.",
    {
      query: line(1000, 'Words, a question, an identifier or a "quoted phrase".'),
      limit,
      scope,
      type: line(60, 'Only notes of this type.').optional(),
      tags,
      cursor,
    },
    (agent, args) => agent.search(args),
  ),
  memory_read: tool(
    'reads',
    'Read a note, or the index MEMORY.md. A secret shows as ********(N).',
    { path, line: z.int().min(1).optional().describe('The line to start at.'), cursor },
    (agent, args) => agent.read(args),
  ),
  memory_recent: tool('reads', 'List the notes that were written last.', { limit, scope, cursor }, (agent, args) =>
    agent.recent(args),
  ),
  memory_save: tool(
    'writes',
    'Save one lasting fact as a new note, which later conversations of every agent get. Search first, and update a note rather than repeat it. Secrets, and a title that is taken, are refused.',
    {
      title: line(120, 'A few words, which also name the file.'),
      text: prose('The fact, and why it matters, in Markdown.'),
      ...labels,
      scope: scope.describe('"personal" for what is true of the user in every project. The default is "project".'),
      project,
      section: line(200, 'The heading of MEMORY.md that its entry goes under.').optional(),
    },
    (agent, args, client) => agent.save(client, args),
  ),
  memory_update: tool(
    'writes',
    'Change a note: replace old_text with new_text, or append, or give all of its text. Leave each ********(N) where it is.',
    {
      path,
      old_text: prose('Words that occur once in the file.').optional(),
      new_text: prose('What takes their place.').optional(),
      append: prose('Lines to add at the end.').optional(),
      text: prose('The whole new body, once you have read all of the old one.').optional(),
      ...labels,
    },
    (agent, args, client) => agent.update(client, args),
  ),
  memory_forget: tool(
    'writes',
    'Archive a note that is wrong or out of date, with its index entry. The user can restore it.',
    { path },
    (agent, args, client) => agent.forget(client, args.path),
  ),
  rules_list: tool(
    'reads',
    "List the user's rules for coding agents, for this project and for everywhere.",
    { cursor },
    (agent, args) => agent.rules(args),
  ),
  rules_add: tool(
    'writes',
    'Propose a standing rule for every coding agent. It has no effect until the user approves it.',
    {
      text: line(2000, 'The rule.'),
      when: line(200, 'The situation that it is for, such as "editing SQL".').optional(),
      paths: z.array(z.string().max(200)).max(20).optional().describe('Globs of the files that it is for.'),
      global: z.boolean().optional().describe('For every project.'),
      project,
    },
    (agent, args, client) => agent.proposeRule(client, args),
  ),
  context: tool(
    'reads',
    'Show which instruction and memory files Claude Code loads in this project, which it skips or cuts, and why. Only files inside the project come with their text.',
    { cursor },
    (agent, args) => agent.context(args),
  ),
};
