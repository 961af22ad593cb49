import { BAN } from '../cues';
import { announcesRules } from './labels';
import { isSequel, kindOf, pointerIn } from './lineKinds';

/** The share of a list's items that have to be rules. */
export const MOSTLY = 0.6;
/** A fence, a table, a comment, a tag or a heading. */
const HOLDS_STRUCTURE = /^\s*(?:```|~~~|\||<\/?[A-Za-z]|#+ )|<!--/m;

export interface List {
  readonly items: readonly string[];
  readonly isNumbered: boolean;
  /** The headings and the lead-in that it stands under, the nearest last. */
  readonly above: readonly string[];
  /** Its section has no other text. */
  readonly isAlone: boolean;
  /** Its file is mostly other text than rules. */
  readonly isDocument: boolean;
}

/** Which items are rules. None is, in a list of steps or of mostly other things. */
export function rulesAmong({ items, isNumbered, above, isAlone, isDocument }: List): boolean[] {
  const nearest = above.at(-1) ?? '';
  const isAbsolute = (item: string): boolean => BAN.test(item) || /\b(?:always|must|prefer)\b/i.test(item);
  const isProcedure = isNumbered && !announcesRules(nearest) && !items.every(isAbsolute);
  if (isProcedure || items.some(isLabel)) return items.map(() => false);
  if (BAN.test(nearest) && announcesRules(nearest)) return items.map(() => true);
  const kinds = items.map(kindOf);
  const isAnnounced = announcesRules(nearest);
  const isLikely =
    (isAlone && above.length === 0) || kinds.filter((kind) => kind === 'rule').length * 2 >= items.length;
  const trustsUnclear = isAnnounced || (isLikely && !isDocument);
  const isRule = kinds.map(
    (kind) => kind === 'rule' || (kind === 'unclear' && trustsUnclear) || (kind === 'setting' && isAnnounced),
  );
  // In a plain list of rules, "Errors are JSON" is one too.
  const isMostly = isRule.filter(Boolean).length >= MOSTLY * items.length;
  const isPlain = above.length === 0 && !isDocument && isMostly && standingAmong(items).every(Boolean);
  return isPlain ? kinds.map((kind) => kind !== 'row') : isRule;
}

/** Which items neither lean on another nor are leaned on, and hold only prose. */
export function standingAmong(items: readonly string[]): boolean[] {
  const pointers = items.map((item) => pointerIn(item) ?? (isSequel(item) ? 'back' : undefined));
  if (pointers.includes('all')) return items.map(() => false);
  return items.map(
    (item, at) =>
      !(pointers[at] || pointers[at + 1] === 'back' || pointers[at - 1] === 'on' || HOLDS_STRUCTURE.test(item)),
  );
}

/** An item such as "Never:" labels the items after it, though they are not indented. */
function isLabel(item: string): boolean {
  if (item.includes('\n')) return false;
  const isBold = /^\W{0,4}(\*\*|__)[^*_.]+\1$/.test(item) && kindOf(item) !== 'rule';
  const isLoneWord =
    BAN.test(item) && /^[^\p{L}\p{N}`]*(?:[a-z'’]+|do not)\W*$/iu.test(item) && !/^[❌🚫⛔]/u.test(item);
  return item === '' || isBold || isLoneWord || /[:：][*_]*$/.test(item);
}
