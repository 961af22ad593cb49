/** Parsed, a value takes up to a hundred times the room of its text. */
export const MAX_JSON_VALUES = 1_000_000;

/** Undefined for a text that is no JSON, or has too many values. */
export function parseBoundedJson(text: string): unknown {
  try {
    return hasTooManyValues(text) ? undefined : JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Counts brackets and commas outside strings, which bounds nesting too. A library's scanner would build each string. */
export function hasTooManyValues(json: string): boolean {
  if (json.length <= MAX_JSON_VALUES) return false;
  let [values, inString] = [0, false];
  for (let at = 0; at < json.length && values <= MAX_JSON_VALUES; at++) {
    const character = json[at];
    if (character === '\\') at++;
    else if (character === '"') inString = !inString;
    else if (!inString && (character === ',' || character === '[' || character === '{')) values++;
  }
  return values > MAX_JSON_VALUES;
}
