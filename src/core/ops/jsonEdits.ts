import { applyEdits, type JSONPath, modify } from 'jsonc-parser';
import { parseJson } from '../model/jsonFile';
import type { Draft } from '../plan/draft';
import { indentUnit } from '../plan/jsonMembers';
import { Refusal } from '../refusal';
import { bomOf, eolOf, withoutBom } from '../text/lines';

/** Sets one value, in the file's own indentation. An index of -1 appends to a list. */
export function setJson(draft: Draft, path: string, keys: JSONPath, value: unknown): void {
  const source = draft.read(path) ?? '';
  const text = withoutBom(source).trim() === '' ? '{\n}\n' : withoutBom(source);
  const { error } = parseJson(draft.world, text);
  if (error) throw new Refusal('bad-input', `${path} was not changed, because ${error.cause}. Mend that first.`);
  const indent = indentUnit(text);
  // The library would spread an object that is written on one line over several.
  const formattingOptions = text.trim().includes('\n')
    ? { insertSpaces: !indent.includes('\t'), tabSize: indent.length, eol: eolOf(text) }
    : undefined;
  draft.write(path, bomOf(source) + applyEdits(text, modify(text, keys, value, { formattingOptions })));
}
