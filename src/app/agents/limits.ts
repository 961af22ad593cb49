import { MAX_FILE_BYTES } from '../../core/model/world';
import { isLarger } from '../../core/plan/size';
import { NOTHING_WRITTEN, Refusal } from '../../core/refusal';

/** For what an agent writes. A larger file could be neither read nor edited again. */
export function withinLimit(text: string): string {
  if (!isLarger(text, MAX_FILE_BYTES)) return text;
  throw new Refusal('bad-input', `A file of memory holds at most 4 MiB. Use several.${NOTHING_WRITTEN}`);
}
