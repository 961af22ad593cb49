// The official MCP client, in front of our built server.
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { cli } from './programs.mjs';

/** `call` gives a tool's structured result, or `{error}` with the text of a refusal. */
export async function withClient({ cwd, env, args = [], name = 'test-client', roots, script = cli, ...options }, use) {
  const client = new Client({ name, version: '1' }, { capabilities: roots ? { roots: {} } : {}, ...options });
  if (roots) client.setRequestHandler('roots/list', () => ({ roots }));
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [script, 'mcp', ...args], cwd, env }),
  );
  const call = async (tool, input = {}) => {
    const { isError, content, structuredContent } = await client.callTool({ name: tool, arguments: input });
    return isError ? { error: content[0].text } : structuredContent;
  };
  try {
    return await use({ client, call });
  } finally {
    await client.close();
  }
}
