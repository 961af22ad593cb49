import type { Context } from '../core/model/context';
import { instructionsAt } from '../core/ops/instructionFiles';
import { INSTRUCTION_LEVELS } from '../protocol/changes';
import type { Choices } from '../protocol/messages';
import { autoMemoryReport, CHECK_SUMMARIES } from './reports';

export function choicesFor(context: Context): Choices {
  const instructions = INSTRUCTION_LEVELS.map((level) => {
    const path = instructionsAt(context, level);
    return { level, path, label: context.label(path), exists: context.world.files.stat(path) !== undefined };
  });
  return {
    autoMemory: autoMemoryReport(context),
    instructions,

    checks: CHECK_SUMMARIES,
  };
}
