import { agentsIn, namesAgentFolder, namesOwnTool } from '../agentNames';

const COMPACTION = /\b(?:auto-?compact|compact(?:ion|ing)\b|compact instructions\b)/i;
/** A database or a log is compacted too. */
const OF_CONVERSATION = /\b(?:conversation|context|summar|preserve|session)/i;
/** Several agents have such modes, each with a meaning of its own. */
const AGENTS_MODE = /\b(?:Auto|Plan|Act|Ask|Agent|Max|YOLO|Architect) [Mm]ode\b/;

/** Whether some rules are for the agent whose file has them, and would be idle or wrong for another. */
export function isForOneAgent(labels: readonly string[], items: readonly string[]): boolean {
  const text = [...labels, ...items].join('\n');
  if (namesOwnTool(text) || AGENTS_MODE.test(text) || (COMPACTION.test(text) && OF_CONVERSATION.test(text)))
    return true;
  // A name or a folder in one line may be in passing, but not in most lines of a section.
  const naming = items.filter((item) => agentsIn(item).length === 1 || namesAgentFolder(item));
  return labels.length > 0 && naming.length * 2 > items.length;
}
