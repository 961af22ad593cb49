import { realOf } from '../../model/world';
import { BAN } from '../cues';
import { narrows } from '../globs';
import { isOfGeminiExtension } from '../hosts/geminiExtension';
import { conditionOf } from '../hosts/hosts';
import { headerField, headerGlobs } from '../hosts/reading';
import type { Place } from '../place';
import { FOR_REVIEW, hasReviewTitle } from '../reviewTitle';
import { isRuleFile } from './found';
import { isSituation } from './labels';

const GLOB_KEYS = ['paths', 'globs', 'applyTo', 'fileMatchPattern'];
const CONDITIONAL = 'it has a condition that the list cannot keep, such as loading only on request or in reviews';

/** Why nothing may leave a file, whatever it holds, as words to follow "since". */
export function barOn({ world, root }: Place, path: string, text: string): string | undefined {
  const { paths } = world;
  const { loads, only, except, description = '' } = conditionOf(world, path, text);
  if (loads === 'described' || loads === 'manual' || only || except) return CONDITIONAL;
  if (hasReviewTitle(text)) return FOR_REVIEW;
  if (isOfGeminiExtension(world, path)) return 'it is part of a Gemini CLI extension, and meant for its users';
  if (!isRuleFile(root, path)) return undefined;
  const name = paths.basename(path);
  if (realOf(world, path) !== paths.join(realOf(world, paths.dirname(path)), name)) return 'it is a symlink';
  // Such a scope is for an agent that gets the file by a link or a copy, or is one that its author believes in.
  const hasOtherScope = GLOB_KEYS.map((key) => headerGlobs(text, key)).some(
    (globs) => globs.length > 0 && narrows(globs),
  );
  const isMeantAlways = headerField(text, 'alwaysApply') === 'true' || headerField(text, 'trigger') === 'always_on';
  if (loads === 'always' && hasOtherScope && !isMeantAlways) return CONDITIONAL;
  // The only label of a list of bans may be its file's name, or its description.
  const isLabel = BAN.test(`${name.replace(/[-_.]/g, ' ')} ${description}`) || isSituation(description);
  return isLabel ? CONDITIONAL : undefined;
}
