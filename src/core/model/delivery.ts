import { head } from '../text/figures';
import { keepUnits } from './budget';
import type { Instruction } from './loader';
import { defuseTags, escapeHookTags } from './reservedTags';
import type { Session } from './session';
import type { Kind } from './slots';

/** A file as the model gets it, less the heading and any notice that Claude Code adds. */
export interface Delivery {
  readonly path: string;
  readonly kind: Kind;
  readonly text: string;
  readonly truncated: boolean;
  /** The file that imports it. */
  readonly parent?: string;
}

const MAX_HOOK_UNITS = 100_000;
const HOOK_PREVIEW_UNITS = 2000;

export function deliverAtLaunch(file: Instruction): Delivery {
  return delivery(file, file.body.text.trim(), false);
}

export function deliverOnDemand(session: Session, file: Instruction): Delivery {
  const kept = keepUnits(file.body.text, onDemandLimit(session));
  return delivery(file, defuseTags(kept), kept.length < file.body.text.length);
}

/** The AGENTS.md files of one Read travel as one text. If that is too long, only its start arrives. */
export function deliverAsHookOutput(files: readonly Instruction[]): Delivery[] {
  const heading = ({ path }: Instruction): string => `Contents of ${path}:\n\n`;
  const output = files.map((file) => heading(file) + file.body.text).join('\n\n');
  let room = output.length > MAX_HOOK_UNITS ? previewLength(output) : output.length;
  return files.map((file) => {
    const kept = head(file.body.text, Math.max(0, room - heading(file).length));
    room -= heading(file).length + file.body.text.length + 2;
    return delivery(file, escapeHookTags(kept), kept.length < file.body.text.length);
  });
}

function previewLength(output: string): number {
  const lineEnd = output.lastIndexOf('\n', HOOK_PREVIEW_UNITS - 1);
  return lineEnd > HOOK_PREVIEW_UNITS / 2 ? lineEnd : HOOK_PREVIEW_UNITS;
}

/** The limit follows the model's context window. */
function onDemandLimit({ flags, settings }: Session): number {
  const model = String(flags.model ?? settings.variable('ANTHROPIC_MODEL').value ?? settings.get(['model'])?.value);
  if (!/claude-(?:3|[a-z]+-4(?:-[0-6]\b|-\d{8}|$))/.test(model)) return 150_000;
  return model.endsWith('[1m]') ? 200_000 : 40_000;
}

function delivery({ path, kind, parent }: Instruction, text: string, truncated: boolean): Delivery {
  return { path, kind, text, truncated, parent: parent?.path };
}
