import { resolve } from 'node:path';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { Command } from 'commander';
import { projectsAmong } from '../app/agents/workingFolder';
import { lookOnce } from '../app/lens';
import { orRefusal, Refusal } from '../app/snapshot';
import { MCP_COMMAND } from '../protocol/agents';
import { createServer } from './server';

const REFUSED = 2;
const TOO_LONG = 'The client has sent a message of more than 10 MiB, so the connection is closed.';

const command = new Command('memlens mcp').description(MCP_COMMAND.description);
for (const [flags, about] of MCP_COMMAND.options) command.option(flags, about);
command
  .exitOverride(({ exitCode }) => process.exit(exitCode && REFUSED))
  .parse(process.argv.slice(3), { from: 'user' });

const {
  project,
  allProjects,
  readOnly = false,
} = command.opts<{ project?: string | false; allProjects?: boolean; readOnly?: boolean }>();
const named = project ? orRefusal(() => lookOnce().requireFolder(resolve(project))) : undefined;
if (named instanceof Refusal) command.error(`memlens: ${named.message}`);
else {
  // Claude Code has a memory even for the home folder, and says so by its variable.
  const start =
    project === undefined
      ? process.env.CLAUDE_PROJECT_DIR || projectsAmong(lookOnce().world, [process.cwd()])[0]
      : named;
  serveStdio(() => createServer({ start, allProjects, readOnly, followsClient: project === undefined }), {
    onerror: ({ message }) => console.error(`memlens: ${/^ReadBuffer exceeded/.test(message) ? TOO_LONG : message}`),
  });
}
