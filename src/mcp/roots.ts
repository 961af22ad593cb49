import { fileURLToPath } from 'node:url';
import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  type InputRequiredResult,
  inputRequired,
  inputResponse,
  type McpServer,
  type Root,
  type ServerContext,
} from '@modelcontextprotocol/server';

const ANSWER_MILLISECONDS = 2000;
const QUESTION = 'roots';

/**
 * Asks a client which folders it has open. It asks at each call, since not every client says when they change, and a
 * call can overtake that word.
 */
export class Roots {
  private hasAnswered = false;
  private isMute = false;

  constructor(private readonly mcp: McpServer) {
    mcp.server.setNotificationHandler('notifications/roots/list_changed', () => {
      this.isMute = false;
    });
  }

  /** Since the protocol of 2026, a server asks by answering the call with a question, and is then called again. */
  questionFor({ mcpReq }: ServerContext): InputRequiredResult | undefined {
    const envelope: Record<string, unknown> = mcpReq.envelope ?? {};
    const offered = (envelope[CLIENT_CAPABILITIES_META_KEY] as ClientCapabilities | undefined)?.roots;
    if (!offered || mcpReq.inputResponses !== undefined) return undefined;
    return inputRequired({ inputRequests: { [QUESTION]: inputRequired.listRoots() } });
  }

  /** Empty if the client has none open, or does not say. */
  async folders({ mcpReq }: ServerContext): Promise<string[]> {
    const response = inputResponse(mcpReq.inputResponses, QUESTION);
    const roots = response.kind === 'roots' ? response.roots : await this.ask();
    return roots.flatMap(({ uri }) => pathOf(uri) ?? []);
  }

  private async ask(): Promise<readonly Root[]> {
    const { server } = this.mcp;
    if (this.isMute || !server.getClientCapabilities()?.roots) return [];
    try {
      const { roots } = await server.listRoots(undefined, { timeout: ANSWER_MILLISECONDS });
      this.hasAnswered = true;
      return roots;
    } catch {
      // A client that offers roots and never gives any would otherwise hold up every call.
      this.isMute = !this.hasAnswered;
      return [];
    }
  }
}

/** Undefined for an address that names no path of this machine. */
function pathOf(uri: string): string | undefined {
  try {
    return fileURLToPath(uri);
  } catch {
    return undefined;
  }
}
