// The JSON that Python writes, which has bare words for a figure that could not be worked out.

/** A whole string is matched too, so that the same words within one are passed over. */
const STRING_OR_NON_FINITE = /"[^"\\]*(?:\\.[^"\\]*)*"|NaN|-?Infinity/g;

/** Gives null for NaN and Infinity. */
export function parsePythonJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return JSON.parse(json.replace(STRING_OR_NON_FINITE, (found) => (found.startsWith('"') ? found : 'null')));
  }
}
